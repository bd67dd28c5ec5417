package check

import (
	"context"
	"slices"
)

// solver looks for a row that meets some rules and not others. That is as hard as SAT, and it is
// solved the same way: narrow what each variable may be, follow what is forced, and branch.
type solver struct {
	*space
	ctx     context.Context
	domains []set // by variable, the points still open
	trail   []change
	points  []int // by column, the row last found

	steps  int // left for the question in hand; below zero, a failure to find proves nothing
	polled int
}

// change is what a variable's domain was before it was narrowed.
type change struct {
	variable int
	before   set
}

// start opens a question about some rows, with a number of steps to spend.
func (s *solver) start(rows []set, steps int) {
	s.domains, s.trail, s.steps = append(s.domains[:0], rows...), s.trail[:0], steps
}

// spend reports whether the search may go on.
func (s *solver) spend(steps int) bool {
	s.steps -= steps
	if s.polled += steps; s.polled > 1<<16 {
		if s.ctx.Err() != nil {
			s.steps = -1
		} else {
			s.polled = 0
		}
	}
	return s.steps >= 0
}

// narrowCost is the steps that narrowing counts for, since it allocates.
const narrowCost = 4

func (s *solver) narrow(variable int, to set) bool {
	s.steps -= narrowCost
	s.trail = append(s.trail, change{variable, s.domains[variable]})
	s.domains[variable] = s.domains[variable].and(to)
	return len(s.domains[variable]) > 0
}

func (s *solver) undo(mark int) {
	for _, c := range slices.Backward(s.trail[mark:]) {
		s.domains[c.variable] = c.before
	}
	s.trail = s.trail[:mark]
}

// assume narrows the search to the rows that meet a rule, and reports whether there are any.
func (s *solver) assume(b body) bool {
	for _, l := range b {
		if !s.narrow(l.variable, l.holds) {
			return false
		}
	}
	return s.settlePairs()
}

// excluded is what status counts for a rule that cannot fire.
const excluded = -1

// status counts the literals of a rule that may yet fail, and returns the first of them.
func (s *solver) status(b body) (open int, first *literal) {
	for i := range b {
		l := &b[i]
		domain := s.domains[l.variable]
		if !domain.meets(l.holds) {
			return excluded, nil
		}
		if domain.meets(l.fails) {
			if open++; open == 1 {
				first = l
			}
		}
	}
	return open, first
}

// avoid reports whether some row still open meets none of the rules, and if so leaves it in points.
// It reorders the rules.
func (s *solver) avoid(rules []body) bool {
	defer s.undo(len(s.trail))
	for s.spend(len(rules) + 1) {
		var branch *literal
		fewest, live, forced := 0, 0, false
		for i, b := range rules {
			switch open, first := s.status(b); open {
			case excluded:
			case 0:
				return false
			case 1:
				s.narrow(first.variable, first.fails)
				forced = true
			default:
				if branch == nil || open < fewest {
					branch, fewest = first, open
				}
				rules[live], rules[i] = b, rules[live]
				live++
			}
		}
		if rules = rules[:live]; forced {
			continue
		}
		if !s.settlePairs() {
			return false
		}
		if branch == nil {
			s.settleOthers()
			return true
		}
		mark := len(s.trail)
		if s.narrow(branch.variable, branch.fails); s.avoid(rules) {
			return true
		}
		s.undo(mark)
		s.narrow(branch.variable, branch.holds)
	}
	return false
}

// isLinked reports whether a variable is a pair, or a column of one.
func (s *solver) isLinked(variable int) bool {
	return variable >= len(s.scales) || len(s.scales[variable].pairs) > 0
}

// settleOthers picks a point for each column outside the pairs, a known value if it can.
func (s *solver) settleOthers() {
	for column := range s.scales {
		if s.isLinked(column) {
			continue
		}
		s.points[column] = s.domains[column][0].low
		if known := s.domains[column].and(s.complete[column]); len(known) > 0 {
			s.points[column] = known[0].low
		}
	}
}

// settlePairs picks points for the compared columns that agree with their pairs, if there are any.
func (s *solver) settlePairs() bool {
	for _, sc := range s.linked {
		// Between two edges of domains all points are alike, so one for each column is enough.
		var candidates []int
		for _, column := range sc.columns {
			for _, x := range s.domains[column] {
				for i := range sc.columns {
					candidates = append(candidates, max(x.low, missing+1)+i, x.high+i)
				}
			}
		}
		slices.Sort(candidates)
		if !s.spend(len(candidates)) || !s.place(sc, 0, append(slices.Compact(candidates), missing)) {
			return false
		}
	}
	return true
}

// place gives points to the columns of a scale, after the first few, which have theirs.
func (s *solver) place(sc *scale, placed int, candidates []int) bool {
	if placed == len(sc.columns) {
		return true
	}
	column := sc.columns[placed]
	for _, point := range candidates {
		s.points[column] = point
		if s.spend(1) && s.domains[column].has(point) && s.agree(sc, sc.columns[:placed+1]) && s.place(sc, placed+1, candidates) {
			return true
		}
	}
	return false
}

func (s *solver) agree(sc *scale, placed []int) bool {
	s.steps -= len(sc.pairs)
	for _, i := range sc.pairs {
		pair := s.pairs[i]
		if !slices.Contains(placed, pair[0]) || !slices.Contains(placed, pair[1]) {
			continue
		}
		state := unequal
		if a, b := s.points[pair[0]], s.points[pair[1]]; a == missing || b == missing {
			state = missing
		} else if a == b {
			state = equal
		}
		if !s.domains[len(s.scales)+i].has(state) {
			return false
		}
	}
	return true
}
