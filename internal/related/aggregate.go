package related

import (
	"math"

	"github.com/ifthen-ml/ifthen/internal/related/feature"
)

// values returns a feature's value for each example, given the view narrowed to its rows.
// False and true are 0 and 1, and a category is its code.
func (v *view) values(f feature.Feature) []float64 {
	values := make([]float64, len(v.examples))
	if f.Kind != feature.Exists && f.Kind != feature.Count && f.Kind != feature.Sum {
		for i := range values {
			values[i] = math.NaN()
		}
	}
	switch f.Kind {
	case feature.Exists, feature.Count:
		for _, s := range v.spans {
			if values[s.example] = float64(s.hi - s.lo); f.Kind == feature.Exists {
				values[s.example] = float64(bit(s.lo < s.hi))
			}
		}
	case feature.Value:
		column := v.column(f.Column)
		for _, s := range v.spans {
			values[s.example] = numberAt(column, v.rows[s.lo])
		}
	case feature.Sum, feature.Mean:
		v.sums(values, v.column(f.Column).Numbers, f.Kind == feature.Mean)
	case feature.Min:
		v.extremes(values, v.column(f.Column).Numbers, -1)
	case feature.Max, feature.Since:
		v.extremes(values, v.column(f.Column).Numbers, 1)
	}
	if f.Kind == feature.Since {
		cutoffs := v.data.set.Cutoffs()
		for i, example := range v.examples {
			values[i] = (cutoffs[example] - values[i]) / feature.Day
		}
	}
	return values
}

// gather copies a span's numbers. In a loop of their own, the reads' cache misses overlap.
func (v *view) gather(into, numbers []float64, lo, hi int32) []float64 {
	into = into[:0]
	for _, row := range v.rows[lo:hi] {
		into = append(into, numbers[row])
	}
	return into
}

func (v *view) sums(values, numbers []float64, mean bool) {
	var total exactSum
	var lo, hi int32
	var batch []float64
	for _, s := range v.spans {
		if s.lo >= hi {
			total.reset()
			lo, hi = s.lo, s.lo
		}
		batch = v.gather(batch, numbers, hi, s.hi)
		total.add(batch)
		batch = v.gather(batch, numbers, lo, s.lo)
		total.remove(batch)
		lo, hi = s.lo, s.hi
		switch {
		case total.count == 0:
		case mean:
			values[s.example] = total.over(float64(total.count))
		default:
			values[s.example] = total.over(1)
		}
	}
}

// extremes finds each span's greatest number, or with a sign of -1 its least.
func (v *view) extremes(values, numbers []float64, sign float64) {
	type leader struct {
		place int32
		value float64
	}
	var leaders []leader // from first on, each is greater than all that follow it in the window
	var first int
	var hi int32
	var batch []float64
	for _, s := range v.spans {
		if s.lo >= hi {
			leaders, first, hi = leaders[:0], 0, s.lo
		}
		batch = v.gather(batch, numbers, hi, s.hi)
		for k, x := range batch {
			if math.IsNaN(x) {
				continue
			}
			for len(leaders) > first && leaders[len(leaders)-1].value <= sign*x {
				leaders = leaders[:len(leaders)-1]
			}
			leaders = append(leaders, leader{hi + int32(k), sign * x})
		}
		hi = s.hi
		for first < len(leaders) && leaders[first].place < s.lo {
			first++
		}
		if first < len(leaders) {
			values[s.example] = sign*leaders[first].value + 0 // adding 0 turns -0 into 0
		}
	}
}
