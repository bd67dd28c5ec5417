package foil

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/ifthen-ml/ifthen/internal/bitset"
	"github.com/ifthen-ml/ifthen/internal/facts"
	"github.com/ifthen-ml/ifthen/table"
)

var (
	maxRounds    = 40 // of boosting, for each class
	featureShare = 0.3
	maxPlain     = 24
)

const (
	maxClasses = 8  // that get clauses and rounds of their own
	nearEnough = 50 // clauses are kept if they get no more than one in this many of the rarer class wrong
)

// Features returns first-order features, shortest first, for a table learner. They are chosen on
// the labelled examples and computed for all.
func Features(ctx context.Context, t *facts.Task, class []int32, o Options) ([]*table.Column, error) {
	_, columns, err := choose(ctx, t, class, o, false)
	return columns, err
}

// Choose is the default for facts. It returns clauses if they explain two classes exactly or
// nearly so, and otherwise the columns of Features.
func Choose(ctx context.Context, t *facts.Task, class []int32, o Options) (*Theory, []*table.Column, error) {
	return choose(ctx, t, class, o, true)
}

func choose(ctx context.Context, t *facts.Task, class []int32, o Options, clausesWill bool) (*Theory, []*table.Column, error) {
	s, release, err := newSearch(ctx, t, class, o)
	if err != nil {
		return nil, nil, err
	}
	defer release()
	classes := s.classes()
	var clauses []body
	if len(classes) <= 2 {
		if clausesWill {
			s.assumeNegatives()
		}
		learned, tried := s.cover()
		if clausesWill && (s.assumed || s.mistakes(learned) <= s.total.p/5) {
			learned = s.revise(learned)
		}
		if clausesWill && (s.assumed || s.suffices(learned)) {
			theory, err := s.report(learned)
			return theory, nil, err
		}
		clauses, classes = slices.Concat(learned.bodies, tried), []int32{o.Positive}
	} else {
		for _, class := range classes {
			s.aim(class)
			_, tried := s.cover()
			clauses = append(clauses, tried...)
		}
	}
	var chosen []*candidate
	if s.root != nil {
		p := s.newPool()
		p.gather()
		for _, b := range clauses {
			p.addClause(b)
		}
		chosen = p.pick(classes)
	}
	columns, err := s.compute(chosen)
	if clausesWill && err == nil && len(columns) == 0 && len(classes) == 1 {
		return &Theory{Why: s.why(s.stopped())}, nil, nil
	}
	return nil, columns, err
}

// suffices reports whether clauses are a better model than features would give. Only clauses can
// hold a recursion.
func (s *search) suffices(t *theory) bool {
	rarer := min(s.total.p, s.total.n)
	return s.mistakes(t) <= rarer/nearEnough || slices.ContainsFunc(t.bodies, body.recursive) && s.mistakes(t) <= rarer/2
}

// classes returns the most frequent classes.
func (s *search) classes() (classes []int32) {
	sizes := map[int32]int{}
	for _, e := range s.labelled {
		if sizes[s.class[e]]++; sizes[s.class[e]] == 1 {
			classes = append(classes, s.class[e])
		}
	}
	slices.Sort(classes)
	slices.SortStableFunc(classes, func(a, b int32) int { return sizes[b] - sizes[a] })
	return classes[:min(len(classes), maxClasses)]
}

// pick returns the plain values of the examples, which may matter only in combination, and the
// candidates that boosting on single splits finds a use for.
func (p *pool) pick(classes []int32) []*candidate {
	slices.SortStableFunc(p.candidates, func(a, b *candidate) int { return a.size() - b.size() })
	seen := map[uint64]bool{}
	p.candidates = slices.DeleteFunc(p.candidates, func(c *candidate) bool {
		var hash uint64
		for _, split := range c.splits {
			hash = mix(hash, hashOf(split))
		}
		repeats := seen[hash]
		seen[hash] = true
		return repeats
	})
	chosen := map[*candidate]bool{}
	for _, c := range p.candidates {
		if c.kind == facts.Value && len(c.body) <= 1 && len(chosen) < maxPlain {
			chosen[c] = true
		}
	}
	for _, class := range classes {
		p.boost(class, chosen)
	}
	return slices.DeleteFunc(p.candidates, func(c *candidate) bool { return !chosen[c] })
}

// boost fits the odds of a class by Newton steps on one split at a time. A candidate that is not
// yet chosen must pay for its length and for the size of the pool, so one that is irrelevant, or
// that says what a chosen one says, stays out.
func (p *pool) boost(class int32, chosen map[*candidate]bool) {
	all := bitset.Full(p.rows)
	odds, gradient, curvature := make([]float64, p.rows), make([]float64, p.rows), make([]float64, p.rows)
	entry := min(featureShare*math.Log(float64(len(p.candidates)+1)), float64(p.rows)/40)
	const ridge = 1
	for range maxRounds {
		for row, e := range p.root.examples {
			// Whole multiples of a power of two add up exactly, and so in any order.
			chance := math.Round(1<<16/(1+math.Exp(-odds[row]))) / (1 << 16)
			if gradient[row], curvature[row] = -chance, chance*(1-chance); p.class[e] == class {
				gradient[row]++
			}
		}
		g, h := all.SumAnd(all, gradient), all.SumAnd(all, curvature)
		var best *candidate
		var bestSplit bitset.Set
		var bestGain, inside, outside float64
		for _, c := range p.candidates {
			price := entry * (0.6 + 0.2*float64(c.size()))
			if chosen[c] {
				price = 0
			}
			for _, split := range c.splits {
				gIn, hIn := split.SumAnd(all, gradient), split.SumAnd(all, curvature)
				in, out := gIn/(hIn+ridge), (g-gIn)/(h-hIn+ridge)
				if gain := (in*gIn+out*(g-gIn)-g*g/(h+ridge))/2 - price; gain > bestGain {
					best, bestSplit, bestGain, inside, outside = c, split, gain, in, out
				}
			}
		}
		if best == nil {
			return
		}
		chosen[best] = true
		for row := range odds {
			if bestSplit.Has(row) {
				odds[row] += inside
			} else {
				odds[row] += outside
			}
		}
		if bestGain < entry/20 || p.stopped() && len(chosen) > maxPlain {
			return
		}
	}
}

// compute evaluates features on every example, in the way that a saved model will.
func (s *search) compute(chosen []*candidate) (columns []*table.Column, err error) {
	if err := s.caller.Err(); err != nil {
		return nil, err
	}
	s.noteFailures()
	if s.stopped() {
		s.note("time ran out; these are the best features so far")
	}
	for _, c := range chosen {
		feature := s.feature(c.kind, c.of, c.body)
		column, err := s.task.Column(s.caller, feature, s.o.Threads)
		if err != nil {
			return nil, fmt.Errorf("computing %s: %w", feature.Name(s.store), err)
		}
		if !slices.ContainsFunc(columns, func(other *table.Column) bool { return other.Name == column.Name }) {
			columns = append(columns, column)
		}
	}
	return columns, nil
}
