package main

import (
	"bufio"
	"cmp"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
)

// layout describes a generated table. Its class follows three rules on the first columns.
type layout struct {
	rows, numbers, categories int

	classes  int     // if set, each class is a box in the first three numbers
	values   int     // if set, one more category has so many values, a tenth of which mean "yes"
	missing  float64 // the share of empty cells
	rare     bool    // one row in 10,000 is positive, and no label is flipped
	distinct bool    // numbers have every digit, and not one of 1,000 values
	text     bool    // categories are long and quoted, and a column holds 2 KB of free text
}

// shape is a layout at a tenth of its size and in full.
type shape struct {
	name, title string
	sizes       [2]layout
}

// growingRows scales a layout's rows, and its category's values with them.
func growingRows(full layout) [2]layout {
	tenth := full
	tenth.rows, tenth.values = full.rows/10, full.values/10
	return [2]layout{tenth, full}
}

var shapes = []shape{
	{"tiny", "100 rows", growingRows(layout{rows: 100, numbers: 6, categories: 4})},
	{"long", "5M rows", growingRows(layout{rows: 5_000_000, numbers: 4, categories: 2})},
	{"columns", "5,000 columns", [2]layout{
		{rows: 1000, numbers: 400, categories: 100}, {rows: 1000, numbers: 4000, categories: 1000},
	}},
	{"classes", "300 classes", [2]layout{
		{rows: 20_000, numbers: 6, categories: 4, classes: 30}, {rows: 20_000, numbers: 6, categories: 4, classes: 300},
	}},
	{"values", "100,000 values", growingRows(layout{rows: 300_000, numbers: 4, categories: 2, values: 100_000})},
	{"missing", "90% missing", growingRows(layout{rows: 50_000, numbers: 12, categories: 8, missing: 0.9})},
	{"rare", "1 in 10,000", growingRows(layout{rows: 500_000, numbers: 6, categories: 4, rare: true})},
	{"floats", "distinct floats", growingRows(layout{rows: 50_000, numbers: 8, categories: 2, distinct: true})},
	{"text", "long text", growingRows(layout{rows: 20_000, numbers: 4, categories: 2, text: true})},
}

const (
	wideSeed       = 1
	wideNoise      = 0.05
	categoryValues = 8
)

// write saves the table as CSV.
func (l layout) write(path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriterSize(file, 1<<16)
	random := rand.New(rand.NewPCG(wideSeed, 0))
	cells := make([]float64, l.numbers+l.categories)
	line := l.header()
	for row := range l.rows {
		_, _ = w.Write(line) // Flush reports the first error
		for i := range cells {
			cells[i] = random.Float64()
		}
		line = l.appendRow(line[:0], row, cells, random)
	}
	_, _ = w.Write(line)
	return cmp.Or(w.Flush(), file.Close())
}

func (l layout) header() []byte {
	var names []string
	for i := range l.numbers {
		names = append(names, "n"+strconv.Itoa(i))
	}
	for i := range l.categories {
		names = append(names, "c"+strconv.Itoa(i))
	}
	if l.values > 0 {
		names = append(names, "shop")
	}
	if l.text {
		names = append(names, "remarks")
	}
	return []byte(strings.Join(names, ",") + ",class\n")
}

// appendRow spells cells that lie between 0 and 1, and the class that they give.
func (l layout) appendRow(line []byte, row int, cells []float64, random *rand.Rand) []byte {
	for i, cell := range cells {
		switch {
		case l.missing > 0 && random.Float64() < l.missing:
		case i >= l.numbers && l.text:
			line = append(strconv.AppendInt(append(line, `"kind `...), int64(cell*categoryValues), 10), longName...)
		case i >= l.numbers:
			line = append(line, 'v', 'a'+byte(cell*categoryValues))
		case l.distinct:
			line = strconv.AppendFloat(line, cell, 'g', -1, 64)
		default:
			line = strconv.AppendInt(line, int64(cell*1000), 10)
		}
		line = append(line, ',')
	}
	marked := false
	if l.values > 0 {
		value := row // so that every value occurs; the other rows favour the first values
		if row >= l.values {
			value = random.IntN(1 + random.IntN(1+random.IntN(l.values)))
		}
		line, marked = append(strconv.AppendInt(append(line, 's'), int64(value), 10), ','), value%10 == 0
	}
	if l.text {
		line = appendRemarks(line, random)
	}
	return append(append(line, l.class(cells, marked, random)...), '\n')
}

var longName = strings.Repeat(`, with a ""long"" name`, 8) + `"`

func appendRemarks(line []byte, random *rand.Rand) []byte {
	words := []string{"late ", "again, ", `""urgent"" `, "called back\n", "refund ", "naïve ", "parcel ", "no answer; "}
	line = append(line, '"')
	for end := len(line) + 2000; len(line) < end; {
		line = append(line, words[random.IntN(len(words))]...)
	}
	return append(line, `end",`...)
}

func (l layout) class(cells []float64, marked bool, random *rand.Rand) string {
	n, c := cells[:l.numbers], cells[l.numbers:]
	noisy := random.Float64() < wideNoise
	var positive bool
	switch {
	case l.classes > 0 && noisy:
		return "k" + strconv.Itoa(random.IntN(l.classes))
	case l.classes > 0:
		return "k" + strconv.Itoa(int(n[0]*float64(l.classes/30))*30+int(n[1]*6)*5+int(n[2]*5))
	case l.rare:
		positive = n[0] < 0.01 && n[1] >= 0.99
	default:
		positive = noisy != (marked || n[0] > 0.7 && n[1] < 0.5 || n[2] < 0.4 && c[0] < 0.25 || n[3] > 0.6 && n[1] > 0.6 && c[1] > 0.5)
	}
	if positive {
		return "yes"
	}
	return "no"
}
