package pushdown

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ifthen-ml/ifthen/internal/passes"
	"github.com/ifthen-ml/ifthen/table"
	"github.com/ifthen-ml/ifthen/table/source"
)

// The columns that follow a drawn row's own.
const (
	atRate = iota
	atHash
	atFault
)

// collection gathers the rows of a sample. Until the end, codes are in the order of arrival.
type collection struct {
	columns []*table.Column
	codes   []map[string]int32
	stands  []float64
	hashes  []int64
}

// collect reads the rows that were drawn, with the kinds of the head.
func (s *labelled) collect(ctx context.Context, f *source.File, head *table.Table, extra []string, d passes.Draw) (*passes.Sample, error) {
	want, drawn := source.Want{Missing: slices.Concat(head.Missing, d.Missing), Keep: extra}, &collection{}
	for _, c := range head.Columns {
		want.Fields = append(want.Fields, c.Field)
		drawn.columns, drawn.codes = append(drawn.columns, &table.Column{Field: c.Field, Chosen: c.Chosen}), append(drawn.codes, map[string]int32{})
	}
	err := f.Stream(ctx, want, func(b *source.Batch) (func() error, error) {
		return func() error {
			for row := range b.Rows {
				if err := s.check(string(b.Kept(row, atFault))); err != nil {
					return err
				}
			}
			if d.MostRows > 0 && len(drawn.stands)+b.Rows > d.MostRows {
				return passes.ErrTooMany
			}
			return drawn.add(b)
		}, nil
	})
	if err != nil {
		return nil, fmt.Errorf("reading a sample: %w", err) // a row's number is one of the sample's
	}
	return drawn.sample(head), nil
}

func (s *collection) add(b *source.Batch) error {
	for row := range b.Rows {
		hash, err := strconv.ParseInt(string(b.Kept(row, atHash)), 10, 64)
		if err != nil {
			return err
		}
		s.stands, s.hashes = append(s.stands, 1/number(string(b.Kept(row, atRate)))), append(s.hashes, hash)
	}
	for i, c := range b.Table.Columns {
		to, known := s.columns[i], s.codes[i]
		to.Numbers = append(to.Numbers, c.Numbers...)
		codes := []int32{table.MissingCode}
		for _, value := range c.Values {
			if _, met := known[value]; !met {
				known[strings.Clone(value)] = int32(len(known))
			}
			codes = append(codes, known[value])
		}
		for _, code := range c.Codes {
			to.Codes = append(to.Codes, codes[code+1])
		}
	}
	return nil
}

// sample puts the rows in the order of their hashes, a column at a time.
func (s *collection) sample(head *table.Table) *passes.Sample {
	order := make([]int, len(s.hashes))
	for row := range order {
		order[row] = row
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(s.hashes[a], s.hashes[b]) })
	sorted := func(c *table.Column) *table.Column {
		return (&table.Table{Columns: []*table.Column{c}}).Select(order).Columns[0]
	}
	for i, c := range s.columns {
		if !c.Kind.Ordered() {
			settle(c, s.codes[i])
		}
		s.columns[i], s.codes[i] = sorted(c), nil
	}
	return &passes.Sample{
		Table:  &table.Table{Name: head.Name, Missing: head.Missing, Columns: s.columns},
		Stands: sorted(table.Numbers("", s.stands)).Numbers,
	}
}

// settle merges the spellings of a category, and sorts its values.
func settle(c *table.Column, codes map[string]int32) {
	texts := make([]string, len(codes))
	for text, code := range codes {
		texts[code] = text
	}
	spelled := spellings(c.Field, texts)
	for code, text := range texts {
		texts[code] = spelled[text]
	}
	distinct := table.Categories(c.Name, texts)
	for row, code := range c.Codes {
		if code != table.MissingCode {
			c.Codes[row] = distinct.Codes[code]
		}
	}
	c.Values = distinct.Values
}
