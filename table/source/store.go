package source

import "runtime"

// store holds a column's rows in segments that never move, so that workers write straight into
// them. When the file's size foretells the rows, there is one segment and nothing is copied.
type store[T any] struct{ segments [][]T }

// take returns room for the next n rows. A new segment has at least the given capacity.
func (s *store[T]) take(n, capacity int) []T {
	last := len(s.segments) - 1
	if last < 0 || cap(s.segments[last])-len(s.segments[last]) < n {
		s.segments = append(s.segments, make([]T, 0, max(n, capacity)))
		last++
	}
	used := len(s.segments[last])
	s.segments[last] = s.segments[last][:used+n]
	return s.segments[last][used:]
}

// collectAfter is the size of column, in rows, from which joining frees the segments at once.
// Left to its own pace, the collector would let a large table double.
const collectAfter = 1 << 19

func (s *store[T]) join(rows int) []T {
	segments := s.segments
	s.segments = nil
	if len(segments) == 1 {
		return segments[0][:rows:rows]
	}
	joined := make([]T, 0, rows)
	for _, segment := range segments {
		joined = append(joined, segment...)
	}
	if clear(segments); rows >= collectAfter {
		runtime.GC()
	}
	return joined
}
