package eval_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ifthen-ml/ifthen/eval"
	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/table"
)

func TestCorrectedPairedTest(t *testing.T) {
	folds := func(accuracies ...float64) *eval.Validation {
		v := new(eval.Validation)
		for _, accuracy := range accuracies {
			v.Folds = append(v.Folds, eval.FoldResult{Rows: 8, Trained: 16, Accuracy: accuracy})
		}
		return v
	}
	even := folds(0.5, 0.5, 0.5)
	// The gaps have mean 1/4 and deviation 1/8. With two degrees of freedom, p = 1 − t/√(2 + t²).
	wantT := 2 / math.Sqrt(1.0/3+0.5)
	d := folds(0.625, 0.75, 0.875).Against(even)
	if d.Mean != 0.25 || math.Abs(d.T-wantT) > 1e-12 || math.Abs(d.PValue-(1-wantT/math.Sqrt(2+wantT*wantT))) > 1e-12 {
		t.Errorf("got %+v", d)
	}
	if d := even.Against(even); d.PValue != 1 {
		t.Errorf("against itself: %+v", d)
	}
	if d := folds(0.25, 0.25, 0.25).Against(even); d.PValue != 0 || !math.IsInf(d.T, -1) {
		t.Errorf("with the same gap in every fold: %+v", d)
	}
}

func TestADoubtfulTargetIsNotedOnceThoughNoFoldWouldNotice(t *testing.T) {
	labels := slices.Repeat([]string{"yes", "no"}, 150)
	labels[0] = "yess"
	data := must(table.New(table.Numbers("x", slices.Repeat([]float64{1, 2, 3}, 100)), table.Categories("class", labels)))
	var notes []string
	o := learn.Options{Learner: "ripper", Note: func(note string) { notes = append(notes, note) }}
	must(eval.CrossValidate(t.Context(), data, o, eval.Plan{Folds: 3}))
	if len(notes) != 1 || !strings.HasPrefix(notes[0], `only one row has the class "yess"`) {
		t.Errorf("notes: %q", notes)
	}
}
