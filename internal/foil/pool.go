package foil

import (
	"math"
	"slices"

	"github.com/ifthen-ml/ifthen/internal/bitset"
	"github.com/ifthen-ml/ifthen/internal/facts"
	"github.com/ifthen-ml/ifthen/internal/logic"
)

const (
	maxCategories = 32        // more values than this are taken for names
	maxCuts       = 8         // of a number, by which it is judged
	poolBudget    = 1_000_000 // tuples visited for features with conditions
)

// candidate is a feature, and the ways in which it can split the rows: the examples of the root.
type candidate struct {
	kind   facts.Kind
	of     *variable
	body   body
	splits []bitset.Set
}

// size is about how many literals a person must read.
func (c *candidate) size() int {
	if c.kind == facts.Exists || c.kind == facts.Value {
		return len(c.body)
	}
	return len(c.body) + 1
}

// pool gathers candidates.
type pool struct {
	*search
	rows       int
	rowOf      []int32 // by example
	candidates []*candidate
	values     []float64 // scratch, for each row
	sorted     []float64
}

func (s *search) newPool() *pool {
	p := &pool{search: s, rows: len(s.root.examples), rowOf: make([]int32, len(s.swept))}
	for row, e := range s.root.examples {
		p.rowOf[e] = int32(row)
	}
	p.values = make([]float64, p.rows)
	return p
}

// gather adds the features of the frames that the search for clauses has built, nearest first.
func (p *pool) gather() {
	for _, c := range p.root.columns {
		p.addValue(c)
	}
	for _, t := range p.root.tests {
		if !t.negated {
			p.addExists(body{}.with(t.literal), t.holds)
		}
	}
	type place struct {
		*frame
		body body
	}
	places := []place{{frame: p.root}}
	for i := 0; i < len(places); i++ {
		for _, b := range places[i].branches {
			if i == 0 && b.size == 1 && !p.stopped() {
				p.descend(p.root, b)
			}
			if b.child != nil {
				places = append(places, place{b.child, places[i].body.with(b.literal)})
			}
		}
	}
	for _, at := range places[1:] {
		p.addAggregates(at.frame, at.body, at.all, true)
	}
	limit := p.work + poolBudget
	for _, at := range places[1:] {
		for _, t := range at.tests {
			if p.work > limit || p.stopped() {
				return
			}
			// Counting the answers of a branch is left to its own frame.
			b := at.body.with(t.literal)
			p.addExists(b, p.rowsOf(at.covered(t.holds, t.holds)))
			if !at.branchesAt(t.literal) {
				p.addAggregates(at.frame, b, t.holds, t.operator == equal || len(t.args) == 1)
			}
		}
	}
}

func (p *pool) rowsOf(examples []int32) bitset.Set {
	rows := bitset.New(p.rows)
	for _, e := range examples {
		rows.Add(int(p.rowOf[e]))
	}
	return rows
}

func (p *pool) addExists(b body, rows bitset.Set) {
	p.candidates = append(p.candidates, &candidate{kind: facts.Exists, body: b, splits: []bitset.Set{rows}})
}

// addClause adds the body of a clause, and each part of it that shares no variable with the rest.
func (p *pool) addClause(b body) {
	if b.recursive() {
		return
	}
	for _, part := range append(b.parts(), b) {
		if covered, err := p.proves(nil, part, p.root.examples); err == nil {
			p.addExists(part, p.rowsOf(covered))
		}
	}
}

// parts splits a body into groups of literals that are joined by variables other than the head's.
func (b body) parts() (parts []body) {
	for _, l := range b {
		joined := body{}.with(l)
		parts = slices.DeleteFunc(parts, func(part body) bool {
			shares := slices.ContainsFunc(part, func(other *literal) bool { return slices.Contains(joined, other) })
			if shares {
				joined = append(joined, part...)
			}
			return shares
		})
		parts = append(parts, slices.DeleteFunc(slices.Clone(b), func(l *literal) bool { return !slices.Contains(joined, l) }))
	}
	return parts
}

// addValue adds a variable that has at most one value for each example.
func (p *pool) addValue(c *column) {
	if c.by == nil && c.sort.key {
		return
	}
	added := &candidate{kind: facts.Value, of: c.variable}
	if c.by != nil {
		added.body = body{}.with(c.by)
	}
	distinct, numeric := newKeys(1, 0), true
	for row := range p.values {
		if p.values[row] = p.number(c.values[row]); c.values[row] != 0 {
			distinct.add(c.values[row:][:1])
			numeric = numeric && !math.IsNaN(p.values[row])
		}
	}
	few := distinct.count <= min(maxCategories, p.rows/2)
	switch {
	case distinct.count < 2:
	case numeric && (few || c.sort.takesThresholds()):
		p.addNumbers(added, p.values)
	case few:
		for _, value := range slices.SortedFunc(slices.Values(distinct.terms), p.store.Compare) {
			added.splits = append(added.splits, rowsWith(c.values, value))
		}
		p.candidates = append(p.candidates, added)
	}
}

func rowsWith(values []logic.Term, wanted logic.Term) bitset.Set {
	rows := bitset.New(len(values))
	for row, value := range values {
		if value == wanted {
			rows.Add(row)
		}
	}
	return rows
}

// addAggregates adds the count of a body's solutions, which are some tuples of a frame, and, if
// asked, the summaries of their numbers.
func (p *pool) addAggregates(f *frame, b body, tuples bitset.Set, summarize bool) {
	clear(p.values)
	several := false
	for tuple := range tuples.All() {
		row := p.rowOf[f.examples[tuple]]
		several = several || p.values[row] > 0
		p.values[row]++
	}
	p.work += tuples.Count() + 4*p.rows
	if several {
		p.addNumbers(&candidate{kind: facts.Count, body: b}, p.values)
	}
	for _, c := range f.columns[f.fresh:] {
		if !summarize || len(c.ranked) == 0 || len(c.ranked) < c.present.Count() {
			continue
		}
		room := make([]float64, 4*p.rows)
		least, most, sum, mean := room[:p.rows], room[p.rows:2*p.rows], room[2*p.rows:3*p.rows], room[3*p.rows:]
		clear(p.values)
		for _, r := range c.ranked {
			if tuples.Has(int(r.tuple)) {
				row := p.rowOf[f.examples[r.tuple]]
				if p.values[row]++; p.values[row] == 1 {
					least[row] = r.value
				}
				most[row], sum[row] = r.value, sum[row]+r.value
			}
		}
		for row, count := range p.values {
			if mean[row] = sum[row] / count; count == 0 {
				least[row], most[row] = math.NaN(), math.NaN()
			}
		}
		kinds := []facts.Kind{facts.Max, facts.Min, facts.Sum, facts.Mean}
		for i, values := range [][]float64{most, least, sum, mean} {
			p.addNumbers(&candidate{kind: kinds[i], of: c.variable, body: b.with(c.by)}, values)
		}
		p.work += len(c.ranked) + 40*p.rows
	}
}

// addNumbers adds a candidate that is split at the quantiles of its values.
func (p *pool) addNumbers(c *candidate, values []float64) {
	p.sorted = slices.DeleteFunc(append(p.sorted[:0], values...), math.IsNaN)
	if len(p.sorted) == 0 {
		return
	}
	slices.Sort(p.sorted)
	cuts := []float64{p.sorted[0]}
	for i := 1; i < maxCuts; i++ {
		cuts = append(cuts, p.sorted[i*len(p.sorted)/maxCuts])
	}
	if distinct := slices.Compact(p.sorted); len(distinct) <= maxCuts {
		cuts = distinct
	}
	for _, cut := range slices.Compact(cuts) {
		above := bitset.New(p.rows)
		for row, value := range values {
			if value > cut {
				above.Add(row)
			}
		}
		if above.Count() > 0 {
			c.splits = append(c.splits, above)
		}
	}
	if len(c.splits) > 0 {
		p.candidates = append(p.candidates, c)
	}
}
