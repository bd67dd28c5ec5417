package ripper

import (
	"context"
	"math/rand/v2"

	"github.com/ifthen-ml/ifthen/internal/bitset"
	"github.com/ifthen-ml/ifthen/internal/search"
	"github.com/ifthen-ml/ifthen/learn/internal/task"
)

// A member is one rule of a class's set.
type member struct {
	tests []search.Test
	fires bitset.Set // among the class's rows
}

// class is the state of learning one class against the rest. Its memory serves each class in turn.
type class struct {
	stopped   func() error
	report    func(done float64)
	data      *search.Data
	searcher  *search.Searcher
	random    *rand.Rand
	maxLength int
	possible  float64 // the number of conditions to choose from

	label                int
	positives, negatives float64
	rules                []member

	// Each of these sets lies within the one before, and has a histogram of the same name.
	rows    bitset.Set // those that no earlier class's rule took
	open    bitset.Set // those that no rule of this class covers yet
	growing bitset.Set // two thirds of them
	covered bitset.Set // those under the rule being grown
	sums    struct{ rows, open, growing, covered *search.Histogram }

	pruning bitset.Set // the other third
	scratch bitset.Set
	before  []bitset.Set
	list    []uint32
}

func newClass(ctx context.Context, t *task.Task) *class {
	d := t.Data
	c := &class{
		stopped: ctx.Err, data: d, searcher: d.NewSearcher(), random: t.Random(),
		maxLength: t.Limits.Length, possible: possibleConditions(d),
		rows: d.All(), open: d.None(), growing: d.None(), covered: d.None(), pruning: d.None(), scratch: d.None(),
	}
	c.searcher.Negation = true
	c.sums.rows, c.sums.open = d.NewHistogram(), d.NewHistogram()
	c.sums.growing, c.sums.covered = d.NewHistogram(), d.NewHistogram()
	return c
}

// begin turns to a class, and reports whether there is anything to tell it from.
func (c *class) begin(label int) bool {
	c.label, c.rules = label, nil
	if c.positives, c.negatives = c.count(c.rows); c.positives == 0 || c.negatives == 0 {
		return false
	}
	c.searcher.CountClass(label)
	c.searcher.Fill(c.sums.rows, c.rows)
	return true
}

func (c *class) reopen() {
	copy(c.open, c.rows)
	c.data.Copy(c.sums.open, c.sums.rows)
}

func (c *class) unfinished() bool { return c.sums.open.Total.Gain() > 0 && c.stopped() == nil }

func (c *class) member(tests []search.Test) member {
	return member{tests, c.searcher.Cover(c.data.None(), c.rows, tests)}
}

func (c *class) add(m member) {
	c.rules = append(c.rules, m)
	c.searcher.Shrink(c.sums.open, c.sums.open, c.open, c.scratch.AndNot(c.open, m.fires))
	copy(c.open, c.scratch)
}

// count returns the weight of the positive rows in a set, and of the others.
func (c *class) count(rows bitset.Set) (p, n float64) {
	p = c.data.WeighClass(rows, c.label)
	return p, max(c.data.Weigh(rows, rows)-p, 0)
}

// split sets one of every three open rows aside for pruning. Rows are grouped by class, so each
// class is split in that proportion.
func (c *class) split() {
	c.list = c.open.List(c.list)
	clear(c.pruning)
	var draws uint64
	for i := 0; i < len(c.list); i += 3 {
		if i%12 == 0 {
			draws = c.random.Uint64()
		}
		if chosen := i + int((draws&0xffff)*3>>16); chosen < len(c.list) {
			c.pruning.Add(int(c.list[chosen]))
		}
		draws >>= 16
	}
	c.searcher.Shrink(c.sums.growing, c.sums.open, c.open, c.growing.AndNot(c.open, c.pruning))
}
