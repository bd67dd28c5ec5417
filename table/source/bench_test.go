package source

import (
	"bytes"
	"encoding/csv"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"
)

const benchNumbers, benchCategories = 20, 11

var benchRows = flag.Int("rows", 100_000, "the rows in BenchmarkCSV")

func benchText(rows int, quote string) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	var text []byte
	for row := -1; row < rows; row++ {
		for column := range benchNumbers + benchCategories {
			text = append(text, quote...)
			switch {
			case row < 0:
				text = fmt.Append(text, "x", column)
			case column < benchNumbers:
				text = strconv.AppendFloat(text, 1000*random.Float64(), 'f', 2, 64)
			default:
				text = append(text, byte('a'+random.IntN(8)))
			}
			text = append(append(text, quote...), ',')
		}
		text[len(text)-1] = '\n'
	}
	return text
}

func BenchmarkCSV(b *testing.B) {
	for _, style := range [][2]string{{"plain", ""}, {"quoted", `"`}} {
		text := benchText(*benchRows, style[1])
		for _, threads := range []int{1, 2} {
			b.Run(fmt.Sprintf("%s/threads=%d", style[0], threads), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					f, err := OpenReader("data", bytes.NewReader(text), Options{Threads: threads})
					if err == nil {
						_, err = f.Read(background, Columns{})
					}
					if err != nil {
						b.Fatal(err)
					}
				}
			})
		}
		for _, keep := range []bool{true, false} {
			b.Run(fmt.Sprintf("%s/standard-library/keep=%t", style[0], keep), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					readWithStandardLibrary(text, keep)
				}
			})
		}
	}
}

// readWithStandardLibrary parses the numbers. With keep it also fills columns, as Read does.
func readWithStandardLibrary(text []byte, keep bool) {
	var numbers [benchNumbers][]float64
	var codes [benchCategories][]int32
	var known [benchCategories]map[string]int32
	for i := range known {
		known[i] = map[string]int32{}
	}
	r := csv.NewReader(bytes.NewReader(text))
	r.ReuseRecord = true
	for record, err := r.Read(); err != io.EOF; record, err = r.Read() {
		for i, cell := range record[:benchNumbers] {
			if value, _ := strconv.ParseFloat(cell, 64); keep {
				numbers[i] = append(numbers[i], value)
			}
		}
		for i := 0; keep && i < benchCategories; i++ {
			code, ok := known[i][record[benchNumbers+i]]
			if !ok {
				code = int32(len(known[i]))
				known[i][record[benchNumbers+i]] = code
			}
			codes[i] = append(codes[i], code)
		}
	}
}

func BenchmarkTiny(b *testing.B) {
	text := "outlook,humidity,play\n" + strings.Repeat("sunny,85,no\nrainy,70,yes\n", 7)
	b.ReportAllocs()
	for b.Loop() {
		setup{}.mustRead(b, text)
	}
}

func BenchmarkFile(b *testing.B) {
	for _, name := range []string{"suite/adult.arff", "suite/letter.arff", "suite/mushroom.arff", "large/flights.csv.gz"} {
		b.Run(name, func(b *testing.B) {
			if _, err := os.Stat(sharedData + "/" + name); err != nil {
				b.Skip("the benchmark data is not beside the repository")
			}
			for b.Loop() {
				if _, err := ReadFile(background, sharedData+"/"+name); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
