package check

import "slices"

// span is the points from low up to, but not including, high.
type span struct{ low, high int }

// set is points of a variable, as rising spans that do not touch. A bound is one span however many
// thresholds a column has, which a bitset would not be. A set is never changed once made.
type set []span

func between(low, high int) set {
	if low >= high {
		return nil
	}
	return set{{low, high}}
}

func setOf(points ...int) (s set) {
	for _, p := range slices.Sorted(slices.Values(points)) {
		if last := len(s) - 1; last >= 0 && p <= s[last].high {
			s[last].high = p + 1
		} else {
			s = append(s, span{p, p + 1})
		}
	}
	return s
}

func (s set) has(point int) bool {
	return slices.ContainsFunc(s, func(x span) bool { return x.low <= point && point < x.high })
}

func (s set) and(t set) (both set) {
	for len(s) > 0 && len(t) > 0 {
		if low, high := max(s[0].low, t[0].low), min(s[0].high, t[0].high); low < high {
			both = append(both, span{low, high})
		}
		if s[0].high < t[0].high {
			s = s[1:]
		} else {
			t = t[1:]
		}
	}
	return both
}

func (s set) meets(t set) bool {
	for len(s) > 0 && len(t) > 0 {
		switch {
		case s[0].high <= t[0].low:
			s = s[1:]
		case t[0].high <= s[0].low:
			t = t[1:]
		default:
			return true
		}
	}
	return false
}

// not returns the other points below size.
func (s set) not(size int) (others set) {
	low := 0
	for _, x := range s {
		others, low = append(others, between(low, x.low)...), x.high
	}
	return append(others, between(low, size)...)
}
