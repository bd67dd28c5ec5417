package covering

import (
	"math"
	"slices"

	"github.com/ifthen-ml/ifthen/internal/bitset"
	"github.com/ifthen-ml/ifthen/learn/cover"
	"github.com/ifthen-ml/ifthen/learn/internal/declist"
)

// mostTimes is how often weighted covering covers a row before it removes it, and so makes sure to end.
const mostTimes = 5

// add keeps a rule. Under weighted covering a rule can come up again, or look good only because
// other rows have faded; such a rule just lowers the weights further.
func (l *learner) add(r declist.Rule) {
	if l.Covered == cover.Reweight {
		covered := l.base.Counts(l.covers(l.data.All(), r.Tests))
		known := slices.ContainsFunc(l.rules, func(old declist.Rule) bool {
			return old.Class == r.Class && sameTests(old.Tests, r.Tests)
		})
		if known || covered[r.Class]/sum(covered) <= l.sizes[r.Class]/sum(l.sizes) {
			l.lecture.rule("nothing new:", r)
			return
		}
	}
	l.lecture.rule("add", r)
	l.rules = append(l.rules, r)
}

// setAside deals with the rows that a rule covers. Some row always goes or fades.
func (l *learner) setAside(r declist.Rule) {
	covered := l.covers(l.open, r.Tests)
	l.fired.Or(l.fired, covered)
	if l.Covered != cover.RemoveAll {
		covered.And(covered, l.data.ClassRows(r.Class))
	}
	l.lecture.setAside(covered)
	l.open.AndNot(l.open, covered)
	l.moveRoot()
	if l.Covered == cover.Reweight {
		l.reopenLighter(covered)
		l.moveRoot()
	}
}

// moveRoot brings the empty rule up to date with the open rows.
func (l *learner) moveRoot() {
	root, n := l.root, l.newNode()
	l.counter.Recount(root.tally, root.tally, root.rows, n.rows.AndNot(l.open, l.held))
	root.rows, n.rows = n.rows, root.rows
	l.release(n)
}

// reopenLighter puts rows back with less weight.
func (l *learner) reopenLighter(rows bitset.Set) {
	for row := range rows.All() {
		l.times[row]++
		if times := float64(l.times[row]); times < mostTimes {
			factor := 1 / (times + 1)
			if l.Gamma > 0 {
				factor = math.Pow(l.Gamma, times)
			}
			l.data.Weights[row] = l.base.Weight(row) * factor
			l.counter.SetWeight(row, l.data.Weights[row])
			l.open.Add(row)
		}
	}
}

// restoreWeights undoes weighted covering, on a copy of the weights that it may then change.
func (l *learner) restoreWeights() {
	if l.Covered == cover.Reweight {
		l.data = l.base.Reweighted(slices.Repeat([]float64{1}, len(l.sizes)))
		l.counter, l.times = l.data.NewCounter(), make([]uint8, l.data.Rows)
	}
}
