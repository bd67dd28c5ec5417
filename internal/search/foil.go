package search

import "github.com/ifthen-ml/ifthen/quality"

// FOILGain scores the refinements of the rule whose sum it is. Sums must count a class, as after
// [Searcher.CountClass], and the floor must not be negative.
type FOILGain Sum

// Best implements [Scorer].
func (parent FOILGain) Best(sums []Sum, floor float64) (index int, score float64) {
	p0, r0 := Sum(parent).Gain(), Sum(parent).Mass()
	index, score = -1, floor
	for i, sum := range sums {
		if p, r := sum.Gain(), sum.Mass(); quality.FOILGainMayExceed(p, r, p0, r0, score) {
			if gain := quality.FOILGain(p, r, p0, r0); gain > score {
				index, score = i, gain
			}
		}
	}
	return index, score
}
