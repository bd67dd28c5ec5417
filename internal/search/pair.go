package search

import (
	"fmt"
	"slices"

	"github.com/ifthen-ml/ifthen/rule"
)

// Paired is data that may have a further feature for each two columns of one kind. Its categories
// say whether they are equal, so that A = B is counted and filtered like any other test.
type Paired struct {
	*Data
	Columns int              // the features before this one are the table's own
	others  map[int]*Feature // by feature: B
}

// The codes of a pair's feature. It is missing where either column is.
const (
	same = 1 + iota
	different
)

// mostPairCells bounds the memory of pairs, whose number is the square of the columns'.
const mostPairCells = 1 << 29

// Unpaired returns the data with no pairs.
func (d *Data) Unpaired() Paired { return Paired{Data: d, Columns: len(d.Features)} }

// WithPairs returns the data with every pair of columns that are equal in some row.
func (d *Data) WithPairs() (Paired, error) {
	extended := *d
	extended.Features = nil
	for _, f := range d.Features {
		own := *f // laying out moves its bins
		extended.Features = append(extended.Features, &own)
	}
	p := Paired{&extended, len(d.Features), map[int]*Feature{}}
	for i, a := range d.Features {
		for _, b := range d.Features[i+1:] {
			if a.Column.Kind != b.Column.Kind {
				continue
			}
			codes := d.compare(a, b)
			if !slices.Contains(codes, same) {
				continue
			}
			if len(p.others)*(d.Rows+8*stride) > mostPairCells {
				return p, fmt.Errorf("%d columns make too many pairs to compare on %d rows", len(d.Features), d.Rows)
			}
			p.others[len(p.Features)] = b
			p.Features = append(p.Features, &Feature{
				Column: a.Column, Levels: different, Distinct: different, HasMissing: slices.Contains(codes, 0), codes: codes,
			})
		}
	}
	p.layOut(d.Threads)
	return p, nil
}

// compare returns each row's code for a pair. Categories are equal if their texts are.
func (d *Data) compare(a, b *Feature) []byte {
	equal := func(row int) bool { return d.number(a, row) == d.number(b, row) }
	if !a.Ordered() {
		inB, twin := map[string]int{}, make([]int, a.Levels+1)
		for code := 1; code <= b.Levels; code++ {
			inB[b.Value(code)] = code
		}
		for code := 1; code <= a.Levels; code++ {
			twin[code] = inB[a.Value(code)]
		}
		equal = func(row int) bool { return twin[a.Code(row)] == b.Code(row) }
	}
	codes := make([]byte, d.Rows)
	for row := range codes {
		switch {
		case a.Code(row) == 0 || b.Code(row) == 0:
		case equal(row):
			codes[row] = same
		default:
			codes[row] = different
		}
	}
	return codes
}

// Conditions is [Searcher.Conditions] for tests that may be on pairs. Those must use Is.
func (p Paired) Conditions(s *Searcher, tests []Test) []rule.Condition {
	conditions := make([]rule.Condition, len(tests))
	for i, t := range tests {
		other, isPair := p.others[t.Feature]
		if !isPair {
			conditions[i] = s.Conditions([]Test{t})[0]
			continue
		}
		conditions[i] = rule.Condition{Column: p.Features[t.Feature].Column.Name, Op: rule.Equal, Other: other.Column.Name}
		if t.Code == different {
			conditions[i].Op = rule.NotEqual
		}
	}
	return conditions
}
