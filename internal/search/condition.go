package search

import (
	"math"
	"slices"
	"sort"
	"strconv"
	"time"

	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

// Conditions returns the tests as a model states them. They cover the same training rows.
func (s *Searcher) Conditions(tests []Test) []rule.Condition {
	conditions := make([]rule.Condition, len(tests))
	for i, g := range s.gaps(tests) {
		conditions[i] = s.condition(tests[i], g)
	}
	return conditions
}

var ruleOps = [...]rule.Op{rule.LessEqual, rule.Greater, rule.Equal, rule.NotEqual, rule.IsMissing, rule.IsNotMissing}

func (s *Searcher) condition(t Test, g gap) rule.Condition {
	f := s.data.Features[t.Feature]
	c := rule.Condition{Column: f.Column.Name, Op: ruleOps[t.Op]}
	switch {
	case (t.Op == Is || t.Op == IsNot) && f.Ordered():
		c.Number = f.low[t.Code]
	case t.Op == Is || t.Op == IsNot:
		c.Values = []string{f.Value(t.Code)}
	case t.Op > Above:
	case f.Column.Kind == table.Date:
		// People say "from the first of March", so the date belongs to the later side.
		c.Op, c.Number = [...]rule.Op{rule.Less, rule.GreaterEqual}[t.Op], roundDate(g.below, g.above)
	default:
		c.Number = ShortestDecimal(g.below, g.above)
	}
	return c
}

// A gap is the training values on either side of a threshold.
type gap struct{ below, above float64 }

// gaps returns the gap of each threshold among the tests. Those within one bin share a pass over it.
func (s *Searcher) gaps(tests []Test) []gap {
	gaps, byBin := make([]gap, len(tests)), map[[2]int][]int{}
	for i, t := range tests {
		if f := s.data.Features[t.Feature]; f.splitsBin(t) {
			bin := [2]int{t.Feature, t.Code}
			gaps[i], byBin[bin] = gap{f.low[t.Code], f.high[t.Code]}, append(byBin[bin], i)
		} else if t.Op <= Above {
			gaps[i] = gap{f.high[t.Code-1], f.low[t.Code]}
		}
	}
	for bin, within := range byBin {
		f := s.data.Features[bin[0]]
		slices.SortFunc(within, func(a, b int) int { return compareNumbers(tests[a].Cut, tests[b].Cut) })
		for row := range f.codeRange(s.bin, bin[1], bin[1]).All() {
			value := s.data.number(f, row)
			next := sort.Search(len(within), func(i int) bool { return value <= tests[within[i]].Cut })
			if next < len(within) {
				gaps[within[next]].below = max(gaps[within[next]].below, value)
			}
			if next > 0 {
				gaps[within[next-1]].above = min(gaps[within[next-1]].above, value)
			}
		}
		// Two cuts may have no value between them.
		for i := 1; i < len(within); i++ {
			rising, falling := &gaps[within[i]], &gaps[within[len(within)-1-i]]
			rising.below = max(rising.below, gaps[within[i-1]].below)
			falling.above = min(falling.above, gaps[within[len(within)-i]].above)
		}
	}
	return gaps
}

// ShortestDecimal returns the number with the fewest digits in the middle half of a gap.
func ShortestDecimal(below, above float64) float64 {
	middle, quarter := between(below, above), above/4-below/4
	if math.Abs(middle) <= quarter && above > 0 {
		return 0
	}
	for digits := range 17 {
		rounded, err := strconv.ParseFloat(strconv.FormatFloat(middle, 'e', digits, 64), 64)
		if err == nil && math.Abs(rounded-middle) <= quarter && below <= rounded && rounded < above {
			return rounded
		}
	}
	return middle
}

// roundDate returns the roundest instant in the middle half of a gap. Between two days in a row
// that would be noon, so it takes the later day.
func roundDate(below, above float64) float64 {
	const day = 24 * 60 * 60
	middle, quarter := between(below, above), (above-below)/4
	year, month, _ := time.Unix(int64(middle+quarter), 0).UTC().Date()
	rounded := func(unit float64) float64 { return math.Round(middle/unit) * unit }
	choices := []float64{
		table.Seconds(time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)),
		table.Seconds(time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)),
		rounded(day),
	}
	if math.Mod(above, day) != 0 {
		choices = append(choices, rounded(60*60), rounded(60), rounded(1))
	}
	for _, choice := range choices {
		if math.Abs(choice-middle) <= quarter && choice > below {
			return choice
		}
	}
	return above
}
