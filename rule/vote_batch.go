package rule

import (
	"math"
	"math/bits"

	"github.com/ifthen-ml/ifthen/internal/kernel"
)

// This file adds up a vote for a chunk of rows, a class at a time, with no branch on the data. A
// class's standing is its points, shifted past a number that is higher for an earlier class. The
// highest standing then names the winner, ties included.

// contest is a vote laid out for standings.
type contest struct {
	shift   int
	initial []int32 // each class's standing before any rule
	rules   [][]int // by class
}

// newContest returns nil if a standing could overflow.
func newContest(v *vote) *contest {
	classes := len(v.start)
	c := &contest{shift: bits.Len(uint(classes - 1)), rules: make([][]int, classes)}
	reach := make([]float64, classes)
	for rule, b := range v.ballots {
		c.rules[b.class] = append(c.rules[b.class], rule)
		reach[b.class] += math.Abs(float64(b.points))
	}
	for class, points := range v.start {
		if v.lean != nil {
			points += v.lean[class]
		}
		if math.Ldexp(reach[class]+math.Abs(float64(points))+1, c.shift) > math.MaxInt32 {
			return nil
		}
		c.initial = append(c.initial, int32(points<<c.shift|(classes-1-class)))
	}
	return c
}

func (v *vote) decideChunk(b *batch, w *workspace, answers []int32, evidence []uint64) {
	v.markChunk(b, w, evidence)
	c := v.contest
	if c == nil {
		for row := range answers {
			w.scores = addUp(v, evidence[row*v.words:][:v.words], w.scores)
			answers[row] = int32(winner(w.scores, v.lean))
		}
		return
	}
	words := len(b.all)
	w.standings = resized(w.standings, 64*words)
	fill(answers, math.MinInt32)
	for class, rules := range c.rules {
		fill(w.standings, c.initial[class])
		for _, rule := range rules {
			kernel.AddWhere(w.standings, w.byRule[rule*words:][:words], int32(v.ballots[rule].points<<c.shift))
		}
		for row, standing := range w.standings[:len(answers)] {
			answers[row] = max(answers[row], standing)
		}
	}
	last, low := int32(len(c.rules)-1), int32(1)<<c.shift-1
	for row, standing := range answers {
		answers[row] = last - standing&low
	}
}

// fill sets every item by doubling copies, which the runtime does in vectors.
func fill(items []int32, value int32) {
	for done := copy(items, []int32{value}); done < len(items); {
		done += copy(items[done:], items[:done])
	}
}
