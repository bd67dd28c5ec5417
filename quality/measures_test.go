package quality_test

import (
	"math"
	"testing"

	"github.com/ifthen-ml/ifthen/quality"
)

// The contact-lenses table has 5 soft, 4 hard and 15 none.
var lenses = []float64{5, 4, 15}

const hard = 1

func near(got, want float64) bool { return math.Abs(got-want) < 5e-5 }

func TestTextbookRule(t *testing.T) {
	// astigmatism = yes AND tear-prod-rate = normal → hard
	counts := quality.CountsOf(hard, []float64{0, 4, 2}, lenses)
	want := map[string]float64{
		"coverage": 0.25, "support": 0.1667, "precision": 0.6667, "recall": 1,
		"lift": 4, "wracc": 0.125, "laplace": 0.5556,
	}
	for _, m := range quality.Measures() {
		if value, listed := want[m.Name]; !listed || !near(m.Of(counts), value) {
			t.Errorf("%s = %v, want %v", m.Name, m.Of(counts), value)
		}
	}
	if got := quality.F1(counts); !near(got, 0.8) {
		t.Errorf("F1 = %v, want 0.8", got)
	}
}

func TestEmptyRule(t *testing.T) {
	c := quality.CountsOf(hard, lenses, lenses)
	if !near(quality.Precision(c), 4.0/24) || !near(quality.Laplace(c), 5.0/27) || !near(quality.Lift(c), 1) {
		t.Errorf("precision %v, Laplace %v, lift %v", quality.Precision(c), quality.Laplace(c), quality.Lift(c))
	}
}

func TestRuleThatCoversNothing(t *testing.T) {
	c := quality.CountsOf(hard, []float64{0, 0, 0}, lenses)
	if !math.IsNaN(quality.Precision(c)) || quality.WRAcc(c) != 0 || quality.F1(c) != 0 {
		t.Errorf("precision %v, WRAcc %v, F1 %v; want NaN, 0, 0", quality.Precision(c), quality.WRAcc(c), quality.F1(c))
	}
}
