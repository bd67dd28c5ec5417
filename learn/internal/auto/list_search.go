package auto

import (
	"context"
	"math"
	"slices"

	"github.com/ifthen-ml/ifthen/internal/bitset"
	"github.com/ifthen-ml/ifthen/internal/search"
	"github.com/ifthen-ml/ifthen/learn/internal/declist"
	"github.com/ifthen-ml/ifthen/learn/internal/task"
	"github.com/ifthen-ml/ifthen/learn/internal/trace"
)

// listOpenings is the number of first tests tried for each new rule, at each of two places.
const listOpenings = 2

// A listSearch finds a list. Unlike covering, it may put a rule for any class at any place.
type listSearch struct {
	*list
	stopped  func() error
	log      *trace.Log
	budget   *budget
	explorer *explorer
	unit     float64 // what a nat adds to a histogram
	// hope is, by class, what its last proposal gained. Gains mostly fall, so a class whose hope
	// is below the best on offer is not searched again.
	hope []float64

	active, scratch bitset.Set
	taken           []takenRows
}

// takenRows is what a new rule would take from an entry, and how much of it has the rule's class.
type takenRows struct {
	tally
	own float64
}

// fitList learns a list, unless carryOn ends the search.
func fitList(ctx context.Context, t *task.Task, r recipe, threads int, carryOn func(*list) bool) *list {
	d := t.Favoured()
	b := newBudget(d, r.list, t.Limits)
	l := &listSearch{
		list: newList(d), stopped: ctx.Err, log: t.Trace, budget: b, explorer: newExplorer(d, b, t),
		hope: make([]float64, len(d.Classes)), active: d.None(), scratch: d.None(),
	}
	const mostNats = 32 // for one row
	l.unit, l.explorer.Threads = search.ScaleFor(l.total*mostNats), threads
	l.pool = l.explorer.pool
	l.renewHope()
	bare := l.standing(d)
	if len(t.Drafts) > 0 {
		l.resume(t.Drafts)
		l.revise()
	}
	t.Trace.Say(0, "A list. A condition costs about %.1f nats.", b.mean)
	if !(climb{l, b, r.passes, func() bool { return carryOn(l.list) && (t.Enough == 0 || b.rules < t.Enough) }}).run(ctx) {
		return l.list
	}
	if r.wary {
		l.dropLuckyRules()
	}
	if r.wary && b.rules > 0 && l.standing(d).length >= bare.length {
		t.Trace.Say(1, "together the rules explain no more than chance would: drop them")
		return newList(d)
	}
	l.trim()
	return l.list
}

// dropLuckyRules drops those that do not shorten the description. The search prices an error at the
// whole list's rate, which flatters a rule in a corner where the classes are mixed.
func (l *listSearch) dropLuckyRules() {
	length := l.standing(l.data).length
	for at := len(l.entries) - 2; at >= 0 && l.stopped() == nil; at-- {
		e := l.entries[at]
		l.entries = slices.Delete(l.entries, at, at+1)
		if without := l.standing(l.data).length; without < length {
			tell(l.log, "drop", e.Rule, without-length)
			length = without
		} else {
			l.entries = slices.Insert(l.entries, at, e)
		}
	}
	l.recount(0)
}

func (l *listSearch) renewHope() {
	l.pool.renewHope()
	for class := range l.hope {
		l.hope[class] = math.Inf(1)
	}
}

// An insertion is a rule at its best place, and what it gains beyond its price.
type insertion struct {
	declist.Rule
	tally
	at  int
	net float64
}

// appraise judges a rule exactly, at every place.
func (l *listSearch) appraise(tests []search.Test, class int) insertion {
	best := insertion{Rule: declist.Rule{Tests: tests, Class: class}, net: math.Inf(-1)}
	price := l.budget.price(tests)
	if math.IsInf(price, 1) {
		return best
	}
	l.taken = append(l.taken[:0], make([]takenRows, len(l.entries))...)
	l.rows = l.explorer.cover(l.scratch, l.explorer.all, tests).List(l.rows)
	for _, row := range l.rows {
		from, weight := &l.taken[l.owner[row]], l.data.Weight(int(row))
		from.rows += weight
		if l.right.Has(int(row)) {
			from.right += weight
		}
		if int(l.label[row]) == class {
			from.own += weight
		}
	}
	var own tally
	saved := 0.0
	for at, from := range slices.Backward(l.taken) {
		if from.rows == 0 {
			continue
		}
		e := l.entries[at]
		saved += l.cost(e.tally) - l.cost(tally{max(e.rows-from.rows, 0), max(e.right-from.right, 0)})
		own = tally{own.rows + from.rows, own.right + from.own}
		if net := saved - l.cost(own) - price; net > best.net+1e-9 {
			best.at, best.net, best.tally = at, net, own
		}
	}
	return best
}

// propose returns the best new rule for a class. It grows rules by FOIL gain for two places: the
// end, where only the default's rows matter, and the front, where a rule mends errors of the rest.
func (l *listSearch) propose(class int) insertion {
	e, own := l.explorer, l.data.ClassRows(class)
	e.aimAt(class)
	e.CountClass(class)
	best := insertion{net: math.Inf(-1)}
	growAmong := func(rows bitset.Set) {
		e.Fill(e.root, rows)
		for _, opening := range e.openings(rows, search.FOILGain(e.root.Total), listOpenings) {
			e.descend(opening, rows, func(tests []search.Test, last search.Candidate) bool {
				if o := l.appraise(tests, class); o.net > best.net {
					best = o
				}
				return last.Sum.Gain() < last.Sum.Mass()
			}, func(h *search.Histogram, covered bitset.Set) (search.Candidate, bool) {
				return e.Best(h, covered, search.FOILGain(h.Total), 0)
			})
		}
	}
	growAmong(l.reaching(len(l.entries) - 1))
	if len(l.entries) > 1 {
		growAmong(l.active.Or(l.active.AndNot(own, l.right), l.scratch.AndNot(l.right, own)))
	}
	if best.Tests == nil {
		return best
	}
	return l.polish(best)
}

// reaching returns the rows that no entry before the given one takes.
func (l *listSearch) reaching(at int) bitset.Set {
	copy(l.active, l.explorer.all)
	for _, e := range l.entries[:at] {
		l.active.AndNot(l.active, e.fires)
	}
	return l.active
}

// polish changes one test at a time while that helps. Changes are proposed by what each row would
// gain if every rule kept its present rate of error.
func (l *listSearch) polish(best insertion) insertion {
	right, wrong := l.losses(best.tally)
	gains := make([][2][2]float64, len(l.entries)) // by entry, whether that is wrong, whether this is
	for i := best.at; i < len(gains); i++ {
		wasRight, wasWrong := l.losses(l.entries[i].tally)
		gains[i] = [2][2]float64{{wasRight - right, wasRight - wrong}, {wasWrong - right, wasWrong - wrong}}
	}
	rows := l.reaching(best.at)
	l.rows = rows.List(l.rows)
	for _, row := range l.rows {
		was, is := ^l.right[row>>6]>>(row&63)&1, 0
		if int(l.label[row]) != best.Class {
			is = 1
		}
		l.explorer.Sums[row] = search.Pack(int32(gains[l.owner[row]][was][is]*l.data.Weight(int(row))*l.unit), 1)
	}
	const worthwhile = 0.01
	l.explorer.aimAt(best.Class)
	for improved := true; improved; {
		improved = false
		for _, tests := range l.explorer.neighbours(best.Tests, rows, totalGain(l.unit)) {
			if o := l.appraise(tests, best.Class); o.net > best.net+worthwhile {
				best, improved = o, true
			}
		}
	}
	return best
}

// totalGain scores a rule by the sum of its rows' gains. Its value is the amount for one nat.
type totalGain float64

func (unit totalGain) Best(sums []search.Sum, floor float64) (index int, score float64) {
	index, score = -1, floor*float64(unit)
	for i, sum := range sums {
		if sum.Gain() > score {
			index, score = i, sum.Gain()
		}
	}
	return index, score / float64(unit)
}

func (l *listSearch) insert(o insertion) {
	e := &entry{Rule: o.Rule, fires: l.explorer.cover(l.data.None(), l.explorer.all, o.Tests)}
	l.entries = slices.Insert(l.entries, o.at, e)
	l.budget.spend(o.Tests)
	l.recount(o.at)
}

// bestProposal returns the best new rule of any class.
func (l *listSearch) bestProposal() (best insertion) {
	if l.pool != nil {
		return l.pick()
	}
	tried := make([]bool, len(l.hope))
	for l.budget.longest() > 0 && l.stopped() == nil {
		next := -1
		for class, hope := range l.hope {
			if !tried[class] && hope > best.net && (next < 0 || hope > l.hope[next]) {
				next = class
			}
		}
		if next < 0 {
			break
		}
		o := l.propose(next)
		if tried[next], l.hope[next] = true, o.net; o.net > best.net {
			best = o
		}
	}
	return best
}

func (l *listSearch) extend() bool {
	best := l.bestProposal()
	if best.net > 0 {
		tell(l.log, "add", best.Rule, best.net)
		l.insert(best)
	}
	return best.net > 0
}

func (l *listSearch) revise() (changed bool) {
	for _, e := range slices.Backward(slices.Clone(l.entries[:len(l.entries)-1])) {
		if l.stopped() != nil {
			break
		}
		at := slices.Index(l.entries, e)
		l.entries = slices.Delete(l.entries, at, at+1)
		l.budget.refund(e.Tests)
		l.recount(at)
		best := l.polish(l.appraise(e.Tests, e.Class))
		if best.net <= 0 {
			tell(l.log, "drop", e.Rule, best.net)
			changed = true
			continue
		}
		if !sameTests(best.Tests, e.Tests) {
			tell(l.log, "revise to", best.Rule, best.net)
			changed = true
		}
		l.insert(best)
	}
	l.renewHope()
	return changed
}
