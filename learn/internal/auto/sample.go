package auto

import (
	"math"

	"github.com/ifthen-ml/ifthen/internal/bitset"
	"github.com/ifthen-ml/ifthen/internal/search"
)

// A sample is the rows on which rules are proposed, each with its gradient and curvature.
//
// A row whose gradient is smaller than the cutoff is kept with a chance in proportion, and scaled
// up to it. Sums stay unbiased, and rows that the model has settled cost nothing.
type sample struct {
	rows  bitset.Set
	sums  []search.Sum
	total search.Sum

	fresh        bool    // whether it matches the log odds
	shift        float64 // the logit's when it was drawn
	cutoff, unit float64
	draws        uint32
}

const (
	// unsampledRows is the size up to which every row is kept.
	unsampledRows = 3000
	// Sampling adds about twice the cutoff to the variance of a sum, as a share. So a higher price,
	// which only large gains can pay, allows a thinner sample.
	cutoffPerNat = 0.02
	// mostDrift is how far the base score may move before gradients are taken anew.
	mostDrift = 0.2
)

// prepare sets up sampling for rules whose conditions have about the given price.
func (l *logit) prepare(sums []search.Sum, price float64) {
	total, count := l.data.Weigh(l.rows, l.rows), float64(l.rows.Count())
	l.sample = sample{rows: l.data.None(), sums: sums}
	if count > unsampledRows {
		l.sample.cutoff = min(1, cutoffPerNat*price) * total / count
	}
	l.sample.unit = search.ScaleFor(total + l.sample.cutoff*count)
}

// refresh draws the sample anew if it is out of date.
func (l *logit) refresh() {
	s := &l.sample
	if s.fresh && math.Abs(l.shift-s.shift) < mostDrift {
		return
	}
	s.fresh, s.shift, s.total, s.draws = true, l.shift, 0, s.draws+0x6a09e667
	clear(s.sums)
	l.list = l.rows.List(l.list)
	l.resample(l.rows)
}

// resample renews the gradients of some rows, which must also be in l.list.
func (l *logit) resample(rows bitset.Set) {
	s := &l.sample
	s.rows.AndNot(s.rows, rows)
	start, end := l.data.ClassSpan(l.class)
	cutoff, total := s.cutoff*s.unit, s.total
	for _, row := range l.list {
		total -= s.sums[row]
		p, weight := l.chance(float64(l.z[row])+s.shift), l.data.Weight(int(row))*s.unit
		wrong, sign := p, int32(-1)
		if int(row) >= start && int(row) < end {
			wrong, sign = 1-p, 1
		}
		// Rows are in random order, so steps of the golden ratio make an even draw.
		size, draw := wrong*weight, float64(row*0x9e3779b9+s.draws)/(1<<32)
		var kept uint64
		if size >= cutoff*draw {
			kept = 1
		}
		size = math.Float64frombits(max(math.Float64bits(size), math.Float64bits(cutoff)))
		s.sums[row] = search.Pack(sign*int32(size+0.5), int32(size*(1-wrong))+1) * search.Sum(kept)
		total += s.sums[row]
		s.rows[row>>6] |= kept << (row & 63)
	}
	s.total = total
}

// scorer returns the scorer of rules whose weights have the given sign.
func (l *logit) scorer(sign float64) newton {
	s := &l.sample
	mass := max(s.total.Mass(), 1)
	return newton{sign: sign, slope: s.total.Gain() / mass, mass: mass, l2: l.l2 * s.unit, unit: s.unit}
}

// newton scores a rule by the second-order estimate of its gain, G² / 2(H + λ), with G and H
// reduced by what a refit of the base score would take.
type newton struct {
	sign        float64
	slope, mass float64 // of all rows: gradient over curvature, and curvature
	l2, unit    float64
}

func (n newton) Best(sums []search.Sum, floor float64) (index int, score float64) {
	index = -1
	bar, perMass := 2*n.unit*floor, 1/n.mass
	for i, sum := range sums {
		h := sum.Mass()
		g := sum.Gain() - n.slope*h
		if h = h*(1-h*perMass) + n.l2; g*g > bar*h && g*n.sign > 0 {
			index, bar = i, g*g/h
		}
	}
	return index, bar / (2 * n.unit)
}
