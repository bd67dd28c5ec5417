package quality

import "math"

// Proportion is a share that was observed among some rows. Under weights, Rows is the number
// given by [EffectiveRows].
type Proportion struct{ Share, Rows float64 }

// EffectiveRows is Kish's (Σw)² / Σw²: how many rows of equal weight are as good a sample as
// those whose weights have this sum, and this sum of squares.
func EffectiveRows(sum, squares float64) float64 {
	if squares == 0 {
		return 0
	}
	return sum * (sum / squares)
}

// Wilson returns the 95% Wilson score interval of the share.
func (p Proportion) Wilson() (low, high float64) {
	const z = 1.959963984540054
	pull := z * z / p.Rows
	centre := p.Share + pull/2
	reach := math.Sqrt(pull*p.Share*(1-p.Share) + pull*pull/4)
	return max(0, min((centre-reach)/(1+pull), p.Share)), min(1, max((centre+reach)/(1+pull), p.Share))
}

// PValue is the chance of a difference as large as that between a and b, if both are samples of
// one share. It is the two-sided G-test with Yates's correction, which unlike the z-test is not
// misled by one miss among a few rows. It is 1 if either has no rows.
func PValue(a, b Proportion) float64 {
	if !(a.Rows > 0 && b.Rows > 0) {
		return 1
	}
	pooled := (a.Share*a.Rows + b.Share*b.Rows) / (a.Rows + b.Rows)
	excess := (a.Share - pooled) * a.Rows
	excess = math.Copysign(max(math.Abs(excess)-0.5, 0), excess)
	if excess == 0 {
		return 1
	}
	cell := func(expected, excess float64) float64 {
		return (expected + excess) * math.Log1p(excess/expected)
	}
	halfG := cell(a.Rows*pooled, excess) + cell(a.Rows*(1-pooled), -excess) +
		cell(b.Rows*pooled, -excess) + cell(b.Rows*(1-pooled), excess)
	return math.Erfc(math.Sqrt(max(halfG, 0)))
}
