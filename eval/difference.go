package eval

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Difference is how one learner's accuracy compares with another's on the same folds.
type Difference struct {
	Mean   float64 // over the folds
	T      float64 // infinite if every fold shows the same gap
	PValue float64 // two-sided: the chance of so large a gap between equally good learners
}

// Against compares two validations from one call of [Compare], by the corrected resampled paired
// t-test of Nadeau and Bengio. Folds share most of their training rows, so the plain test finds
// differences that are not there. The correction widens the variance of the mean of k gaps from
// s²/k to s² · (1/k + test rows / training rows), with k − 1 degrees of freedom.
// All is NaN if the numbers of folds differ, or there is only one.
func (v *Validation) Against(other *Validation) Difference {
	k := float64(len(v.Folds))
	if len(other.Folds) != len(v.Folds) || k < 2 {
		return Difference{math.NaN(), math.NaN(), math.NaN()}
	}
	var gaps Validation
	var tested, trained float64
	for i, fold := range v.Folds {
		gaps.Folds = append(gaps.Folds, FoldResult{Accuracy: fold.Accuracy - other.Folds[i].Accuracy})
		tested, trained = tested+float64(fold.Rows), trained+float64(fold.Trained)
	}
	mean, deviation := gaps.Over(func(f FoldResult) float64 { return f.Accuracy })
	if mean == 0 {
		return Difference{PValue: 1}
	}
	t := mean / (deviation * math.Sqrt(1/k+tested/trained))
	if math.IsNaN(t) {
		return Difference{mean, t, t}
	}
	return Difference{mean, t, mathext.RegIncBeta((k-1)/2, 0.5, (k-1)/(k-1+t*t))}
}

// Best returns the place of the most accurate validation; of equals, the first.
func Best(validations []*Validation) (best int) {
	for i, v := range validations {
		if v.Accuracy() > validations[best].Accuracy() {
			best = i
		}
	}
	return best
}
