package search

import (
	"math"
	"strconv"
	"time"

	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

// Conditions returns the tests as a model states them. They cover the same training rows.
func (s *Searcher) Conditions(tests []Test) []rule.Condition {
	conditions := make([]rule.Condition, len(tests))
	for i, t := range tests {
		conditions[i] = s.condition(t)
	}
	return conditions
}

var ruleOps = [...]rule.Op{rule.LessEqual, rule.Greater, rule.Equal, rule.NotEqual, rule.IsMissing, rule.IsNotMissing}

func (s *Searcher) condition(t Test) rule.Condition {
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
		c.Op, c.Number = [...]rule.Op{rule.Less, rule.GreaterEqual}[t.Op], roundDate(s.neighbours(t))
	default:
		c.Number = ShortestDecimal(s.neighbours(t))
	}
	return c
}

// neighbours returns the training values on either side of a threshold.
func (s *Searcher) neighbours(t Test) (below, above float64) {
	f := s.data.Features[t.Feature]
	if !f.splitsBin(t) {
		return f.high[t.Code-1], f.low[t.Code]
	}
	below, above = f.low[t.Code], f.high[t.Code]
	for row := range f.codeRange(s.bin, t.Code, t.Code).All() {
		if value := s.data.number(f, row); value <= t.Cut {
			below = max(below, value)
		} else {
			above = min(above, value)
		}
	}
	return below, above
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
