package source

import (
	"encoding/csv"
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ifthen-ml/ifthen/table"
)

// TestMain fixes the seed. A -rapid.seed on the command line still overrides it.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

var (
	numberCells = rapid.OneOf(
		rapid.StringMatching(`-?[0-9]{1,9}(\.[0-9]{0,9})?`),
		rapid.StringMatching(`[-+]?[0-9]{0,20}\.[0-9]{1,20}([eE][-+]?[0-9]{1,2})?`),
		rapid.Map(rapid.Float64(), func(v float64) string { return strconv.FormatFloat(v, 'g', -1, 64) }),
		rapid.Just(""),
	)
	textCells = rapid.StringOfN(rapid.RuneFrom([]rune("ab ,;\t\"'\né\\1")), 0, 24, -1)
)

func drawSetup(t *rapid.T) setup {
	return setup{
		blockSize: rapid.SampledFrom([]int{0, 1, 7, 64, 200}).Draw(t, "block size"),
		pipe:      rapid.Bool().Draw(t, "pipe"),
		options:   Options{Threads: rapid.IntRange(1, 2).Draw(t, "threads"), Case: KeepCase},
	}
}

func TestReadEqualsStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSetup(t)
		s.options.Separator = rapid.SampledFrom([]rune(separators)).Draw(t, "separator")
		s.options.Header, s.options.Decimal = HeaderYes, DecimalPoint
		numeric := rapid.SliceOfN(rapid.Bool(), 1, 5).Draw(t, "numeric")
		records := [][]string{{"row"}}
		for i, isNumber := range numeric {
			name := "c" + strconv.Itoa(i)
			if records[0] = append(records[0], name); isNumber {
				s.columns.Number = append(s.columns.Number, name)
			} else {
				s.columns.Category = append(s.columns.Category, name)
			}
		}
		for row := range rapid.IntRange(1, 40).Draw(t, "rows") {
			record := []string{strconv.Itoa(row)}
			for _, isNumber := range numeric {
				record = append(record, map[bool]*rapid.Generator[string]{true: numberCells, false: textCells}[isNumber].Draw(t, "cell"))
			}
			records = append(records, record)
		}
		var text strings.Builder
		w := csv.NewWriter(&text)
		w.Comma, w.UseCRLF = s.options.Separator, rapid.Bool().Draw(t, "CRLF")
		_ = w.WriteAll(records)

		want := oracle(t, text.String(), w.Comma, append([]bool{true}, numeric...))
		if got := s.mustRead(t, text.String()); dump(got) != dump(want) {
			t.Fatalf("%q gave\n%swant\n%s", text.String(), dump(got), dump(want))
		}
		checkStream(t, s, text.String(), want, want)
	})
}

func oracle(t failer, text string, separator rune, numeric []bool) *table.Table {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma = separator
	records, err := r.ReadAll()
	if err != nil {
		t.Fatalf("encoding/csv: %v", err)
	}
	result := &table.Table{}
	for i, name := range records[0] {
		var cells []string
		var numbers []float64
		for _, record := range records[1:] {
			value, err := strconv.ParseFloat(record[i], 64)
			if err != nil {
				value = math.NaN()
			}
			cells, numbers = append(cells, record[i]), append(numbers, value)
		}
		column := table.Categories(name, cells)
		if numeric[i] {
			column = table.Numbers(name, numbers)
		}
		result.Columns = append(result.Columns, column)
	}
	return result
}

func TestRowOrderDoesNotMatter(t *testing.T) {
	cells := rapid.SampledFrom([]string{
		"", "NA", "7", "1.5", "1,5", "1.234", "1,234", "1234.567", "1.2e3", "007", "12345678901234567",
		"5%", "x", "yes", "Yes", "2024-01-02", "01/02/2024", "13/02/2024", "02/13/2024",
	})
	rapid.Check(t, func(t *rapid.T) {
		var rows []string
		for range rapid.IntRange(1, 3).Draw(t, "runs") {
			row := "r;" + cells.Draw(t, "a") + ";" + cells.Draw(t, "b") + "\n"
			rows = append(rows, strings.Repeat(row, rapid.SampledFrom([]int{1, 2, 70}).Draw(t, "length")))
		}
		summary := func(runs []string) string {
			s := drawSetup(t)
			s.options.Header, s.options.Separator = HeaderYes, ';'
			got, err := s.read("r;a;b\n" + strings.Join(runs, ""))
			if err != nil {
				return "an error"
			}
			spelled := spellRows(got, got)
			slices.Sort(spelled)
			return fmt.Sprint(got.Columns[1].Field, got.Columns[2].Field, spelled)
		}
		if a, b := summary(rows), summary(rapid.Permutation(rows).Draw(t, "order")); a != b {
			t.Fatalf("one order gave %s, and another %s", a, b)
		}
	})
}
