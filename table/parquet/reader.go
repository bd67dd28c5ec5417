package parquet

import (
	"errors"
	"io"
	"math"
	"slices"

	pq "github.com/parquet-go/parquet-go"

	"github.com/ifthen-ml/ifthen/table"
	"github.com/ifthen-ml/ifthen/table/source"
)

// reader gives one column a page at a time.
type reader struct {
	file   *pq.File
	column *pq.Column
	groups []pq.RowGroup // those not yet begun
	pages  pq.Pages
	unread int64 // rows of the group in hand

	dictionary     pq.Dictionary
	entries, plain values // of the dictionary, and of a page that has none

	numbers []float64
	codes   []int32
}

func (r *reader) next() (chunk source.Chunk, err error) {
	defer catch(&err)
	page, err := r.nextPage()
	if err != nil {
		return chunk, err
	}
	defer pq.Release(page)
	from, present := &r.plain, int(page.NumValues()-page.NumNulls())
	if dictionary := page.Dictionary(); dictionary == nil {
		from.decode(r.column.Type(), page, present)
		if from.kind.Ordered() {
			return source.Chunk{Kind: from.kind, Numbers: spread(&from.numbers, page, math.NaN())}, nil
		}
		r.codes = r.codes[:0]
		for code := range from.texts {
			r.codes = append(r.codes, int32(code))
		}
	} else {
		if from = &r.entries; dictionary != r.dictionary {
			r.dictionary = dictionary
			from.decode(r.column.Type(), dictionary.Page(), dictionary.Len())
		}
		data := page.Data()
		codes := data.Int32()[:present]
		if from.kind.Ordered() {
			r.numbers = slices.Grow(r.numbers[:0], present)[:present]
			for i, code := range codes {
				r.numbers[i] = from.numbers[code]
			}
			return source.Chunk{Kind: from.kind, Numbers: spread(&r.numbers, page, math.NaN())}, nil
		}
		if slices.ContainsFunc(codes, func(code int32) bool { return uint(code) >= uint(len(from.texts)) }) {
			return chunk, errors.New("a page refers to a value that its dictionary lacks")
		}
		r.codes = append(r.codes[:0], codes...)
	}
	return source.Chunk{Kind: table.Category, Texts: from.texts, Codes: spread(&r.codes, page, table.MissingCode)}, nil
}

func (r *reader) nextPage() (pq.Page, error) {
	for r.unread == 0 {
		if r.pages != nil {
			_ = r.pages.Close() // it only gives buffers back
		}
		if r.pages = nil; len(r.groups) == 0 {
			return nil, io.EOF
		}
		all := r.file.Metadata().RowGroups
		chunk := &all[len(all)-len(r.groups)].Columns[r.column.Index()].MetaData
		if err := checkPages(r.file, chunk, r.column.Compression().CompressionCodec(), r.groups[0].NumRows()); err != nil {
			return nil, err
		}
		r.pages, r.unread = r.groups[0].ColumnChunks()[r.column.Index()].Pages(), r.groups[0].NumRows()
		r.groups = r.groups[1:]
	}
	page, err := r.pages.ReadPage()
	if err != nil {
		return nil, err
	}
	if r.unread -= page.NumValues(); r.unread < 0 {
		return nil, errors.New("it has more rows than the file says")
	}
	return page, nil
}

// spread makes room among a page's values for its nulls.
func spread[T any](values *[]T, page pq.Page, null T) []T {
	if page.NumNulls() == 0 {
		return (*values)[:page.NumValues()]
	}
	levels, from := page.DefinitionLevels(), len(*values)
	rows := slices.Grow(*values, len(levels)-from)[:len(levels)]
	for row := len(levels) - 1; row >= 0; row-- {
		if levels[row] == 0 {
			rows[row] = null
		} else {
			from--
			rows[row] = rows[from]
		}
	}
	*values = rows
	return rows
}
