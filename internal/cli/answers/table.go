package answers

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"io"

	"github.com/parquet-go/parquet-go"

	"github.com/ifthen-ml/ifthen/table"
)

const flushBytes = 64 << 10

// WriteTable writes a table as this kind of file, and reports whether any cell was changed so that a
// spreadsheet would not run it. Of the options, it takes Raw and Escape.
func (f File) WriteTable(w io.Writer, t *table.Table, o Options) (guarded bool, err error) {
	if f.gzipped {
		compressor := gzip.NewWriter(w)
		guarded, err = File{syntax: f.syntax}.WriteTable(compressor, t, o)
		return guarded, cmp.Or(err, compressor.Close())
	}
	buffered := bufio.NewWriterSize(w, flushBytes) // it keeps the first error for Flush
	switch o.syntax = f.syntax; f.syntax {
	case parquetSyntax:
		err = writeParquetTable(buffered, t)
	case jsonSyntax:
		writeObjects(buffered, t, `{"rows":[`+"\n", ",\n", "\n]}\n")
	case linesSyntax:
		writeObjects(buffered, t, "", "\n", "\n")
	default:
		guarded = writeDelimited(buffered, t, o)
	}
	return guarded, cmp.Or(err, buffered.Flush())
}

func writeDelimited(w *bufio.Writer, t *table.Table, o Options) (guarded bool) {
	f := &csvFormat{Options: o}
	var b []byte
	writeLine := func(text func(*table.Column) string) {
		b = b[:0]
		for _, c := range t.Columns {
			b = f.cell(b, []byte(text(c)))
		}
		_, _ = w.Write(endLine(b))
	}
	writeLine(func(c *table.Column) string { return c.Name })
	for row := range t.Len() {
		writeLine(func(c *table.Column) string { return c.Text(row) })
	}
	return f.guarded.Load()
}

func writeObjects(w *bufio.Writer, t *table.Table, before, between, after string) {
	names, b := keys(t.Names()), []byte(before)
	for row := range t.Len() {
		if row > 0 {
			b = append(b, between...)
		}
		for i, c := range t.Columns {
			switch b = append(b, names[i]...); {
			case c.IsMissing(row):
				b = append(b, "null"...)
			case c.Kind == table.Number:
				b = append(b, c.Text(row)...)
			default:
				b = appendString(b, []byte(c.Text(row)))
			}
		}
		_, _ = w.Write(append(b, '}'))
		b = b[:0]
	}
	_, _ = w.Write(append(b, after...))
}

func writeParquetTable(w io.Writer, t *table.Table) error {
	root := orderedGroup{Group: parquet.Group{}}
	for _, c := range t.Columns {
		node := parquet.Encoded(parquet.String(), &parquet.RLEDictionary)
		if c.Kind == table.Number {
			node = parquet.Leaf(parquet.DoubleType)
		}
		root.add(c.Name, parquet.Optional(node))
	}
	file, values := root.newFile(w, "rows"), make(parquet.Row, len(t.Columns))
	for row := range t.Len() {
		for i, c := range t.Columns {
			switch {
			case c.IsMissing(row):
				values[i] = parquet.NullValue().Level(0, 0, i)
			case c.Kind == table.Number:
				values[i] = parquet.DoubleValue(c.Numbers[row]).Level(0, 1, i)
			default:
				values[i] = parquet.ByteArrayValue([]byte(c.Text(row))).Level(0, 1, i)
			}
		}
		if _, err := file.WriteRows([]parquet.Row{values}); err != nil {
			return err
		}
	}
	return file.Close()
}
