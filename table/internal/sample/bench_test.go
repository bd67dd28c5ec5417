package sample

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	pq "github.com/parquet-go/parquet-go"
	"github.com/xuri/excelize/v2"

	"github.com/ifthen-ml/ifthen/table/excel"
	"github.com/ifthen-ml/ifthen/table/jsonl"
	"github.com/ifthen-ml/ifthen/table/parquet"
	"github.com/ifthen-ml/ifthen/table/source"
)

var excelRows = flag.Int("excel-rows", 100_000, "the most rows of the workbook")

type row struct {
	A, B, C, D, E, F float64
	N                int64
	X, Y, Z          string `parquet:",dict"`
}

func (r row) cells() []any { return []any{r.A, r.B, r.C, r.D, r.E, r.F, r.N, r.X, r.Y, r.Z} }

func makeRows(n int) []row {
	random := rand.New(rand.NewPCG(1, 2))
	number := func() float64 { return float64(random.IntN(100_000)) / 100 }
	word := func() string { return [...]string{"red", "green", "blue", "yellow"}[random.IntN(4)] }
	rows := make([]row, n)
	for i := range rows {
		rows[i] = row{number(), number(), number(), number(), number(), number(), random.Int64N(1000), word(), word(), word()}
	}
	return rows
}

// text writes a header, and each row in the given format.
func text(header, format string) func([]row) ([]byte, error) {
	return func(rows []row) ([]byte, error) {
		data := []byte(header)
		for _, r := range rows {
			data = fmt.Appendf(data, format+"\n", r.cells()...)
		}
		return data, nil
	}
}

func writeParquet(rows []row) ([]byte, error) {
	var file bytes.Buffer
	err := pq.Write(&file, rows, pq.Compression(&pq.Snappy))
	return file.Bytes(), err
}

func writeExcel(rows []row) ([]byte, error) {
	f := excelize.NewFile()
	defer f.Close()
	w, err := f.NewStreamWriter("Sheet1")
	if err == nil {
		err = w.SetRow("A1", []any{"A", "B", "C", "D", "E", "F", "N", "X", "Y", "Z"})
	}
	for i := 0; err == nil && i < len(rows); i++ {
		err = w.SetRow(fmt.Sprint("A", i+2), rows[i].cells())
	}
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = errors.Join(w.Flush(), f.Write(&file))
	return file.Bytes(), err
}

func open(b *testing.B, data []byte) Opener {
	return func(o source.Options) (*source.File, error) {
		switch start := data[:1024]; {
		case excel.Detect(start):
			return excel.Open(b.Context(), "data", Section(data), "", o)
		case parquet.Detect(start):
			return parquet.Open("data", Section(data), o)
		case jsonl.Detect(start):
			return jsonl.Open(b.Context(), "data", Section(data), o)
		}
		return source.OpenReader("data", bytes.NewReader(data), o)
	}
}

// BenchmarkFormats reads one table, of seven numbers and three categories, from each format.
func BenchmarkFormats(b *testing.B) {
	const names = "A,B,C,D,E,F,N,X,Y,Z\n"
	cells := "%v" + strings.Repeat(",%v", 9)
	arff := "@relation r\n"
	for _, name := range "ABCDEFN" {
		arff += "@attribute " + string(name) + " real\n"
	}
	arff += "@attribute X string\n@attribute Y string\n@attribute Z string\n@data\n"
	for _, format := range []struct {
		name  string
		write func([]row) ([]byte, error)
	}{
		{"csv", text(names, cells)},
		{"quoted", text(names, strings.ReplaceAll(cells, "%v", `"%v"`))},
		{"arff", text(arff, cells)},
		{"sparse", text(arff, "{0 %v,1 %v,2 %v,3 %v,4 %v,5 %v,6 %v,7 %v,8 %v,9 %v}")},
		{"jsonl", text("", `{"A":%v,"B":%v,"C":%v,"D":%v,"E":%v,"F":%v,"N":%v,"X":%q,"Y":%q,"Z":%q}`)},
		{"parquet", writeParquet},
		{"excel", writeExcel},
	} {
		for _, rows := range []int{10_000, 1_000_000} {
			if format.name == "excel" {
				rows = min(rows, *excelRows)
			}
			b.Run(fmt.Sprintf("%s/rows=%d", format.name, rows), func(b *testing.B) {
				data, err := format.write(makeRows(rows))
				if err != nil {
					b.Fatal(err)
				}
				for b.Loop() {
					f, err := open(b, data)(source.Options{})
					if err == nil {
						_, err = f.Read(b.Context(), source.Columns{})
						f.Close()
					}
					if err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
