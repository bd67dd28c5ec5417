package quality

import "math"

// Coverage is (p + n) / (P + N).
func Coverage(c Counts) float64 { return c.Covered() / c.Total() }

// Support is p / (P + N).
func Support(c Counts) float64 { return c.P / c.Total() }

// Precision is p / (p + n), also known as confidence or rule accuracy.
func Precision(c Counts) float64 { return c.P / c.Covered() }

// Error is n / (p + n), or 1 − precision.
func Error(c Counts) float64 { return c.N / c.Covered() }

// Informativity is −log₂ precision: the bits still needed to tell that a covered row has the class.
func Informativity(c Counts) float64 { return math.Log2(c.Covered() / c.P) }

// Recall is p / P.
func Recall(c Counts) float64 { return c.P / c.TotalP }

// Specificity is (N − n) / N.
func Specificity(c Counts) float64 { return (c.TotalN - c.N) / c.TotalN }

// FalsePositiveRate is n / N.
func FalsePositiveRate(c Counts) float64 { return c.N / c.TotalN }

// F1 is the harmonic mean of precision and recall. It is computed as 2p / (p + n + P), so that it
// is 0, not NaN, for a class that is present and never predicted.
func F1(c Counts) float64 { return fMeasure(c, 1) }

func fMeasure(c Counts, beta float64) float64 {
	return (1 + beta*beta) * c.P / (c.Covered() + beta*beta*c.TotalP)
}

// Lift is precision / prior: 1 for a rule that says nothing of its class.
func Lift(c Counts) float64 { return Precision(c) / c.Prior() }

// RelativeAccuracy is precision − prior.
func RelativeAccuracy(c Counts) float64 { return Precision(c) - c.Prior() }

// WRAcc is the weighted relative accuracy, coverage · (precision − prior). It is 0 for a rule
// that covers nothing.
func WRAcc(c Counts) float64 { return (c.P - c.Covered()*c.Prior()) / c.Total() }

// Laplace is (p + 1) / (p + n + k), for k classes.
func Laplace(c Counts) float64 { return (c.P + 1) / (c.Covered() + float64(c.Classes)) }

func mEstimate(c Counts, m float64) float64 { return (c.P + m*c.Prior()) / (c.Covered() + m) }

// AccuracyGain is precision − the parent's precision.
func AccuracyGain(c Counts) float64 {
	p0, r0 := c.Parent()
	return Precision(c) - p0/r0
}

// WeightedAccuracyGain is the accuracy gain times the share of its parent's rows that the rule
// keeps. It is 0 for a rule that covers nothing.
func WeightedAccuracyGain(c Counts) float64 {
	p0, r0 := c.Parent()
	return (c.P - c.Covered()*(p0/r0)) / r0
}

// PruningValue is RIPPER's (p − n) / (p + n).
func PruningValue(c Counts) float64 { return (c.P - c.N) / c.Covered() }
