package source

import (
	"context"
	"errors"
)

// ErrTooLarge is the cause of a Read that stopped at a bound in Columns. The file may still be
// settled and streamed.
var ErrTooLarge = errors.New("the table is larger than the memory allowed for it")

// rowBytes is the memory that a row takes, apart from the texts of categories.
func rowBytes(drafts []*draft) (bytes int64) {
	for _, d := range drafts {
		if bytes += 4; d.Kind.Ordered() {
			bytes += 4
		}
	}
	return bytes
}

// Footprint estimates the memory that the cells of [File.Read] would take, from the first rows and
// the size of the file. The texts of categories come on top; Columns.MostBytes counts those too.
// The size of a pipe, or of records, is not known. Nor is that of a file whose first rows have a
// fault, which reading it will report.
func (f *File) Footprint(ctx context.Context, columns Columns) (bytes int64, known bool) {
	drafts, err := f.drafts(columns)
	if err != nil || f.columnar == nil && f.input.size == 0 {
		return 0, false
	}
	var rows float64
	var p pass
	for _, d := range drafts {
		p.columns = append(p.columns, d.index)
	}
	blocks, err := f.split(ctx, p)
	// Enough that a decompressor's reading ahead is a small part of it.
	const enoughBytes = 16 * readBuffer
	for b := new(block); err == nil && !blocks.done(); {
		if err = errors.Join(ctx.Err(), blocks.next(b)); err != nil || len(b.rows) == 0 {
			continue
		}
		if b.firstRow == 0 {
			f.guess(drafts, b, f.markers())
		}
		if rows += float64(len(b.rows)); f.columnar != nil {
			rows = float64(f.columnar.Rows)
			break
		}
		if f.input.read >= enoughBytes && f.input.read < f.input.size {
			rows *= float64(f.input.size) / float64(f.input.read)
			break
		}
	}
	return int64(min(rows*float64(rowBytes(drafts)), 1<<62)), err == nil
}
