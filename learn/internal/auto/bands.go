package auto

import "math"

// bands groups rows by their log odds. A few dozen bands then stand for any number of rows, so
// fitting a weight takes one pass over the rows, however many steps it needs.
type bands struct {
	of        [bandCount]band
	positives float64
}

// A band holds the weight of its rows, and the weighted sum of their log odds.
type band struct{ rows, sum float64 }

const (
	bandCount    = 192
	bandsToANat  = 4
	middleOfBand = bandCount / 2
)

func (b *bands) add(z float32, weight float64) {
	to := &b.of[min(max(int(z*bandsToANat+middleOfBand), 0), bandCount-1)]
	to.rows += weight
	to.sum += weight * float64(z)
}

func (b *bands) subtract(other *bands) {
	b.positives -= other.positives
	for i, band := range &other.of {
		b.of[i].rows -= band.rows
		b.of[i].sum -= band.sum
	}
}

// A side is the rows that a rule fires on, or the others.
type side struct {
	*curves
	groups    []group
	positives float64
}

type group struct{ rows, z float64 }

// set makes the side hold the rows of b, with their log odds moved by shift. Bands lighter than
// dust are what rounding left of a subtraction.
func (s *side) set(b *bands, shift, dust float64) {
	s.groups, s.positives = s.groups[:0], b.positives
	for _, band := range &b.of {
		if band.rows > dust {
			s.groups = append(s.groups, group{band.rows, band.sum/band.rows + shift})
		}
	}
}

// slope returns the gradient and curvature of the log likelihood after a move of the log odds.
func (s *side) slope(move float64) (g, h float64) {
	g = s.positives
	for _, group := range s.groups {
		p := s.chance(group.z + move)
		g -= group.rows * p
		h += group.rows * p * (1 - p)
	}
	return g, h
}

// gain returns the rise in log likelihood from a move of the log odds.
func (s *side) gain(move float64) float64 {
	gain := s.positives * move
	for _, group := range s.groups {
		gain -= group.rows * (s.softplus(group.z+move) - s.softplus(group.z))
	}
	return gain
}

// A step moves a rule's weight and the base score.
type step struct{ weight, base float64 }

// bestStep maximises the log likelihood less l2·w²/2, where w is the weight held plus the step's.
// It uses Newton's method from the step given, damped so that it cannot overshoot far.
func bestStep(in, out *side, l2, held float64, s step) step {
	for range 40 {
		gIn, hIn := in.slope(s.base + s.weight)
		gOut, hOut := out.slope(s.base)
		gWeight, gBase := gIn-l2*(held+s.weight), gIn+gOut
		hOut += 1e-9
		det := hIn*hOut + l2*(hIn+hOut)
		weight, base := ((hIn+hOut)*gWeight-hIn*gBase)/det, ((hIn+l2)*gBase-hIn*gWeight)/det
		size := max(math.Abs(weight+base), math.Abs(base))
		s.weight += weight / (1 + size/2)
		s.base += base / (1 + size/2)
		if size < 0.03 {
			break
		}
	}
	return s
}
