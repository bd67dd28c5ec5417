package rule

import (
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/ifthen-ml/ifthen/internal/suggest"
)

// WithThreshold returns a model that says class exactly when its probability is at least p, and
// otherwise the likeliest other class. A list has its rules relabelled, and a vote its Lean set, so
// the result prints as it runs. A vote of more than two classes is refused: no fixed lean gives it
// one threshold, since a class's probability depends on the points of all its rivals.
func (m *Model) WithThreshold(class string, p float64) (*Model, error) {
	def := m.Definition()
	classes := def.Target.Values
	positive := slices.Index(classes, class)
	switch {
	case positive < 0:
		return nil, fmt.Errorf("unknown class %s; %s", excerpt(class), suggest.Hint(class, classes))
	case !(p >= 0 && p <= 1):
		return nil, fmt.Errorf("a threshold is a probability from 0 to 1, not %v", p)
	case len(classes) == 1:
		return nil, errors.New("the model has one class, so a threshold has nothing to choose")
	case m.vote != nil && len(classes) > 2:
		return nil, fmt.Errorf("a threshold needs a list, or a vote of two classes, and this vote has %d; "+
			"learn a model of %s against the rest", len(classes), excerpt(class))
	case m.vote != nil:
		def.Lean = m.vote.leanFor(positive, p)
		return New(def)
	}
	rules := def.withDefault()
	var probabilities []float64
	for i := range rules {
		o := &m.outcomes[i]
		probabilities = o.probabilities(len(classes), probabilities)
		if rules[i].Class = class; probabilities[positive] < p {
			rules[i].Class = classes[bestBut(probabilities, positive, o.class)]
		}
	}
	def.setRules(rules)
	return New(def)
}

// leanFor finds the least lead that reaches p. It searches with the arithmetic of prediction, since
// a logarithm could round the other way on the boundary.
func (v *vote) leanFor(positive int, p float64) []int {
	const least = 1 - mostPoints
	lead := least + sort.Search(mostPoints-least, func(i int) bool {
		points := make([]float64, 2)
		points[positive] = float64(least + i)
		return v.probabilities(points)[positive] >= p
	})
	lean := make([]int, 2)
	// The second class loses a tie, so it needs one point more.
	if needed := positive - lead; needed > 0 {
		lean[positive] = needed
	} else {
		lean[1-positive] = -needed
	}
	return lean
}

// bestBut returns the class with the highest score, leaving one out, or noClass if there is no
// other. Of equals it gives the preferred one, or else the first.
func bestBut[T int | float64](scores []T, leftOut, preferred int) int {
	best := noClass
	for class, score := range scores {
		if class != leftOut && (best == noClass || score > scores[best] || score == scores[best] && class == preferred) {
			best = class
		}
	}
	return best
}
