package auto

import (
	"math"

	"github.com/ifthen-ml/ifthen/internal/bitset"
	"github.com/ifthen-ml/ifthen/internal/search"
)

// A logit is one class of a vote against all the others, whose scores stand still meanwhile.
// Changing a rule costs a pass over the rows that it fires on, and no others.
type logit struct {
	*curves
	data  *search.Data
	rows  bitset.Set // those in play
	class int
	l2    float64

	z     []float32 // the log odds of the class in each row, less shift
	shift float64   // so that the base score moves without a pass
	all   bands
	dust  float64

	sample  sample
	in, out side
	part    bands
	list    []uint32
}

func newLogit(d *search.Data, rows bitset.Set, l2 float64) *logit {
	c := sharedCurves()
	return &logit{
		curves: c, data: d, rows: rows, l2: l2, z: make([]float32, d.Rows), dust: 1e-12 * d.Weigh(rows, rows),
		in: side{curves: c}, out: side{curves: c},
	}
}

// turnTo takes up a class whose log odds the caller has written to z.
func (l *logit) turnTo(class int) {
	l.class, l.shift, l.sample.fresh = class, 0, false
	l.gather(&l.all, l.rows)
}

func (l *logit) gather(into *bands, rows bitset.Set) {
	*into = bands{positives: l.data.WeighClass(rows, l.class)}
	l.list = rows.List(l.list)
	for _, row := range l.list {
		into.add(l.z[row], l.data.Weight(int(row)))
	}
}

// split sets the two sides of a rule.
func (l *logit) split(fires bitset.Set) {
	l.gather(&l.part, fires)
	l.in.set(&l.part, l.shift, l.dust)
	others := l.all
	others.subtract(&l.part)
	l.out.set(&others, l.shift, l.dust)
}

// try returns the best step for a new rule, starting from a guess at its weight, and its gain.
func (l *logit) try(fires bitset.Set, guess float64) (step, float64) {
	l.split(fires)
	s := bestStep(&l.in, &l.out, l.l2, 0, step{weight: guess})
	return s, l.in.gain(s.base+s.weight) + l.out.gain(s.base) - l.l2*s.weight*s.weight/2
}

// tryBase returns the best move of the base score alone, and its gain.
func (l *logit) tryBase() (move, gain float64) {
	l.in.groups, l.in.positives = l.in.groups[:0], 0
	l.out.set(&l.all, l.shift, l.dust)
	move = bestStep(&l.in, &l.out, 1, 0, step{}).base
	return move, l.out.gain(move)
}

// adjust moves the weight of a rule in the model to its best, without changing its sign, and
// returns the step taken.
func (l *logit) adjust(fires bitset.Set, weight, sign float64) step {
	l.split(fires)
	s := bestStep(&l.in, &l.out, l.l2, weight, step{})
	if math.Abs(s.weight) < 0.01 {
		return step{}
	}
	if (weight+s.weight)*sign < 0 {
		s = step{-weight, s.base * -weight / s.weight}
	}
	l.sample.fresh = false
	l.moveGathered(s)
	return s
}

// move changes the log odds of the rows that a rule fires on, and the base score.
func (l *logit) move(fires bitset.Set, s step) {
	l.gather(&l.part, fires)
	l.moveGathered(s)
	if l.sample.fresh {
		l.resample(fires)
	}
}

func (l *logit) moveGathered(s step) {
	l.shift += s.base
	l.part.positives = 0
	l.all.subtract(&l.part)
	for _, row := range l.list {
		l.z[row] += float32(s.weight)
		l.all.add(l.z[row], l.data.Weight(int(row)))
	}
}

// loss returns minus the log likelihood of the class against the others.
func (l *logit) loss() float64 {
	loss, positive := 0.0, l.data.ClassRows(l.class)
	for row := range l.rows.All() {
		z := float64(l.z[row]) + l.shift
		if positive.Has(row) {
			z = -z
		}
		loss += l.data.Weight(row) * l.softplus(z)
	}
	return loss
}
