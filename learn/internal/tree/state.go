package tree

import (
	"github.com/ifthen-ml/ifthen/internal/bitset"
	"github.com/ifthen-ml/ifthen/internal/search"
	"github.com/ifthen-ml/ifthen/rule"
)

// stater puts what was learned as a model has it. Placing a threshold takes a pass over its column,
// so it places each one once.
type stater struct {
	data     *search.Data
	searcher *search.Searcher
	known    map[search.Test]rule.Condition
}

func newStater(d *search.Data) *stater {
	return &stater{d, d.NewSearcher(), map[search.Test]rule.Condition{}}
}

var upperSide = map[rule.Op]rule.Op{rule.LessEqual: rule.Greater, rule.Less: rule.GreaterEqual}

func (s *stater) condition(t search.Test) rule.Condition {
	if t.Op == search.Above {
		t.Op = search.AtMost
		c := s.condition(t)
		c.Op = upperSide[c.Op]
		return c
	}
	c, ok := s.known[t]
	if !ok {
		c = s.searcher.Conditions([]search.Test{t})[0]
		s.known[t] = c
	}
	return c
}

func (s *stater) tree(n *node) *rule.Node {
	if n.isLeaf() {
		return &rule.Node{Class: s.data.Classes[n.class], Counts: n.counts}
	}
	stated := &rule.Node{Fallback: n.heaviest()}
	for _, b := range n.branches {
		stated.Branches = append(stated.Branches, rule.Branch{Condition: s.condition(b.test), Node: s.tree(b)})
	}
	return stated
}

// list states rules whose counts are known already, which spares a pass over the rows for each test.
func (s *stater) list(rules []draft, counts [][]float64, fallback int, open bitset.Set) rule.Definition {
	d := s.data
	def := rule.Definition{Decide: rule.FirstMatch, Default: rule.Rule{Class: d.Classes[fallback], Counts: d.Counts(open)}}
	for i, r := range rules {
		stated := rule.Rule{Class: d.Classes[r.Class], Counts: counts[i]}
		for _, t := range r.Tests {
			stated.Conditions = append(stated.Conditions, s.condition(t))
		}
		def.Rules = append(def.Rules, stated)
	}
	return def
}
