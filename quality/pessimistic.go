package quality

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// DefaultConfidence is C4.5's confidence factor.
const DefaultConfidence = 0.25

// PessimisticError is the binomial upper confidence limit of an error rate: the rate at which so
// few errors among so many rows have the chance confidence. With no errors it is
// 1 − confidence^(1/rows), and with no right rows, or no rows, it is 1. Counts may be fractions.
// It is NaN unless confidence is between 0 and 1.
//
// It inverts the incomplete beta function, which takes microseconds: keep it out of inner loops.
func PessimisticError(errors, rows, confidence float64) float64 {
	a, b := errors+1, rows-errors
	switch {
	case !(confidence > 0 && confidence < 1) || math.IsNaN(b) || math.IsInf(b, 0):
		return math.NaN()
	case b <= 0:
		return 1
	case errors <= 0:
		return -math.Expm1(math.Log(confidence) / rows)
	}
	// The continued fraction loses its digits on huge counts, where these limits of the beta
	// distribution have more.
	const many, huge = 1e4, 1e8
	switch {
	case min(a, b) > many:
		z, n := math.Sqrt2*math.Erfcinv(2*confidence), a+b
		mean := a / n
		return mean + z*math.Sqrt(mean*(1-mean)/(n+1)) + (z*z-1)*(1-2*mean)/(3*(n+2))
	case b > huge:
		return -math.Expm1(-mathext.GammaIncRegCompInv(a, confidence) / (b + errors/2))
	case a > huge:
		return math.Exp(-mathext.GammaIncRegInv(b, confidence) / (a + (b-1)/2))
	}
	return mathext.InvRegIncBeta(a, b, 1-confidence)
}
