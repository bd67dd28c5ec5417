package foil

import (
	"cmp"
	"slices"

	"github.com/ifthen-ml/ifthen/internal/bitset"
	"github.com/ifthen-ml/ifthen/quality"
)

// Budgets are in tuples visited.
const (
	callOverhead    = 40
	expansionBudget = 1_000_000 // for the determinate literals of one frame
	lookBudget      = 150_000   // for the frames below one frame, beyond its own branches
	stuckBudget     = 3_000_000 // the same, when nothing gains within the first

	lookDepth  = 2 // branches in a row
	stuckDepth = 4
	maxBody    = 16
)

// move is a way to refine a clause: a test, with the literals that lead to it.
type move struct {
	test
	frame  *frame
	live   bitset.Set // in that frame, before the test
	body   body
	counts counts
	score  float64
}

// step is the search for the best move.
type step struct {
	*search
	theory []body
	body   body
	room   int // for literals
	now    counts
	best   move
	// finish is the move that covers the most positives and no negative.
	finish move
}

// gain returns the FOIL gain of narrowing the clause to some examples, or 0 if it is at most floor.
func (st *step) gain(c counts, floor float64) float64 {
	p, r, p0, r0 := float64(c.p), float64(c.p+c.n), float64(st.now.p), float64(st.now.p+st.now.n)
	if c.p == 0 || c.p*st.now.n <= c.n*st.now.p || !quality.FOILGainMayExceed(p, r, p0, r0, floor) {
		return 0
	}
	return quality.FOILGain(p, r, p0, r0)
}

// promising reports whether a move within p positives could beat the best.
func (st *step) promising(p int) bool {
	return st.gain(counts{p: p}, 0) > max(0, st.best.score)
}

// offer scores a test by its gain, less a price for each literal after the first.
func (st *step) offer(f *frame, live bitset.Set, t test, c counts) {
	finishes := c.n == 0 && c.p > 0 && c.p >= st.finish.counts.p
	gain := st.gain(c, max(0, st.best.score))
	if !finishes && (gain <= 0 || st.best.frame != nil && gain <= st.best.score) {
		return
	}
	m := move{test: t, frame: f, live: live, body: st.body.with(t.literal), counts: c}
	if len(m.body) == len(st.body) || !st.fits(m.body, st.room) {
		return
	}
	extra := float64(len(m.body) - len(st.body) - 1)
	switch {
	case t.operator == atLeast || t.operator == atMost:
		extra++
	case t.operator == recur:
		extra -= 0.25
	case t.negated:
		extra += 0.25
	}
	m.score = st.gain(c, 0) - extra*st.literalBits/2
	if st.best.frame == nil || m.score > st.best.score {
		st.best = m
	}
	if finishes && (c.p > st.finish.counts.p || m.score > st.finish.score) {
		st.finish = m
	}
}

// visit offers every test of a frame.
func (st *step) visit(f *frame, live bitset.Set) {
	for _, t := range f.tests {
		st.offer(f, live, t, f.count(live, t.holds))
	}
	for _, c := range f.columns[f.fresh:] {
		if len(c.ranked) > 0 && st.promising(f.count(live, c.present).p) {
			st.thresholds(f, c, live)
		}
	}
	if f.parent == nil || f.parent.parent == nil {
		st.recursions(f, live)
	}
}

// look visits a frame and those below it, level by level. It skips a branch whose positives are
// too few to beat the best move, and builds no more frames once the budget is spent.
func (st *step) look(top *frame, live bitset.Set, depth, budget int) {
	type lead struct {
		*branch
		from *frame
		live bitset.Set
		p    int
	}
	var leads []lead
	enter := func(f *frame, live bitset.Set) {
		st.visit(f, live)
		for _, b := range f.branches {
			leads = append(leads, lead{b, f, live, f.count(live, b.holds).p})
		}
	}
	st.expand(top)
	enter(top, live)
	for level := range depth {
		current := leads
		leads = nil
		slices.SortStableFunc(current, func(a, b lead) int { return cmp.Or(a.size-b.size, b.p-a.p, a.tuples-b.tuples) })
		for _, l := range current {
			if st.stopped() {
				return
			}
			if !st.promising(l.p) || len(st.body.with(l.literal)) >= st.room {
				continue
			}
			// The head's own branches are the way to everything else.
			allowed := budget
			if level == 0 && l.size == 1 && len(st.body) == 0 {
				allowed = 30 * stuckBudget
			}
			if l.child == nil && top.spent+4*l.tuples > allowed {
				continue
			}
			before := st.work
			child := st.descend(l.from, l.branch)
			top.spent += st.work - before
			if child != nil {
				enter(child, child.inherit(l.live))
			}
		}
	}
}

// grow returns clauses for the open examples: the one that FOIL gain leads to, and the best that
// was seen on the way to cover no negative, if that is another.
func (s *search) grow(theory []body, open []int32, room int) (found []body) {
	f, live, whole := s.opening(open)
	var b body
	var finish move
	for f != nil && !s.stopped() {
		now := f.count(live, live)
		if now.n == 0 && !whole {
			// The sample is used up; the clause may still cover other negatives.
			var err error
			if open, err = s.proves(append(slices.Clip(theory), b), b, open); err != nil || s.tally(open).n == 0 {
				break
			}
			if f, whole = s.frameOf(append(slices.Clip(theory), b), b, open); f == nil {
				break
			}
			live, now = f.all, f.count(f.all, f.all)
		}
		if now.n == 0 || now.p == 0 {
			break
		}
		st := step{search: s, theory: theory, body: b, room: room, now: now}
		st.look(f, live, lookDepth, max(lookBudget, 60*len(f.examples)))
		if !st.convincing() && (st.best.frame == nil || len(theory)+len(b) == 0) {
			st.look(f, live, stuckDepth, stuckBudget)
		}
		if st.finish.counts.p > finish.counts.p {
			finish = st.finish
		}
		m := st.best
		if m.frame == nil || !st.convincing() && m.counts.p < now.p && now.p > now.n {
			break
		}
		b = m.body
		s.trace("grow", b, m.counts)
		if m.holds == nil {
			m.holds = m.frame.bounded(m.literal)
		}
		// A test that leaves the tuples as they are only narrows the live ones.
		if m.frame == f && !f.branchesAt(m.literal) {
			live = bitset.New(len(f.examples)).And(live, m.holds)
			continue
		}
		if m.counts.n == 0 && whole {
			break
		}
		var kept bool
		if f, kept = s.frameOf(append(slices.Clip(theory), b), b, m.frame.covered(m.live, m.holds)); f != nil {
			live, whole = f.all, whole && kept
		}
	}
	if len(b) > 0 {
		found = append(found, b)
	}
	if finish.frame != nil && !slices.Equal(finish.body, b) {
		found = append(found, finish.body)
	}
	return found
}

// convincing reports whether the best move tells more about the examples than its literals cost.
func (st *step) convincing() bool {
	return st.best.frame != nil && splitBits(st.now, st.best.counts) > st.literalBits*float64(len(st.best.body)-len(st.body))
}

// opening returns the frame in which a clause starts, its tuples of open examples, and whether it
// has all of those.
func (s *search) opening(open []int32) (f *frame, live bitset.Set, whole bool) {
	isOpen := s.setOf(open)
	live = bitset.New(len(s.root.examples))
	for tuple, e := range s.root.examples {
		if isOpen.Has(int(e)) {
			live.Add(tuple)
		}
	}
	if left := s.root.count(live, live).p; s.rootIsWhole || left >= min(s.tally(open).p, s.root.positives.Count()/8+1) {
		return s.root, live, s.rootIsWhole
	}
	if f, whole = s.frameOf(nil, nil, open); f == nil {
		return nil, nil, false
	}
	return f, f.all, whole
}

func (s *search) setOf(examples []int32) bitset.Set {
	set := bitset.New(len(s.swept))
	for _, e := range examples {
		set.Add(int(e))
	}
	return set
}

// fits reports whether a body keeps within the limits, as it would be written.
func (s *search) fits(b body, room int) bool {
	if room >= maxBody && s.task.MaxVars == 0 {
		return len(b) <= room
	}
	w := s.write(b, nil)
	return len(w.goals) <= room && (s.task.MaxVars == 0 || len(w.names) <= s.task.MaxVars)
}
