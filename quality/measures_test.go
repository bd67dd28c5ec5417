package quality_test

import (
	"math"
	"math/rand/v2"
	"strings"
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
	counts.ParentP, counts.ParentN = 4, 8
	want := map[string]float64{
		"coverage": 0.25, "support": 0.1667, "precision": 0.6667, "error": 0.3333, "informativity": 0.5850,
		"recall": 1, "specificity": 0.9, "f-measure": 0.8, "lift": 4, "relative-accuracy": 0.5, "wracc": 0.125,
		"accuracy-gain": 0.3333, "weighted-accuracy-gain": 0.1667, "laplace": 0.5556, "m-estimate": 0.5,
		"entropy": 0.9183, "likelihood-ratio": 12.3724, "significance": 0.0137, "foil-gain": 4,
		"pruning-value": 0.3333, "pessimistic-error": 0.5532,
	}
	if got := quality.MEstimate(2).Of(counts); !near(got, 0.5417) {
		t.Errorf("with m = 2, the m-estimate is %v", got)
	}
	if got := quality.FMeasure(2).Of(counts); !near(got, 10.0/11) {
		t.Errorf("F2 = %v", got)
	}
	if got := quality.LikelihoodRatio(counts) * math.Ln2; math.Abs(got-8.576) > 5e-4 {
		t.Errorf("the likelihood ratio in nats is %v", got)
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

func TestWithoutAParentTheGainsAreOverTheEmptyRule(t *testing.T) {
	c := quality.CountsOf(hard, []float64{0, 4, 2}, lenses)
	if !near(quality.AccuracyGain(c), 0.5) || !near(quality.WeightedAccuracyGain(c), 0.125) {
		t.Errorf("gains %v and %v", quality.AccuracyGain(c), quality.WeightedAccuracyGain(c))
	}
}

func TestWithoutClassesTheOthersCountAsOne(t *testing.T) {
	bare := quality.Counts{P: 4, N: 2, TotalP: 4, TotalN: 20, Classes: 2}
	full := quality.CountsOf(0, []float64{4, 2}, []float64{4, 20})
	for _, m := range quality.Measures() {
		if m.Of(bare) != m.Of(full) {
			t.Errorf("%s is %v, want %v", m.Name, m.Of(bare), m.Of(full))
		}
		if allocations := testing.AllocsPerRun(5, func() { m.Of(bare) }); allocations > 0 {
			t.Errorf("%s allocates", m.Name)
		}
	}
}

func TestPessimisticError(t *testing.T) {
	if got := quality.PessimisticError(0, 6, 0.25); !near(got, 0.2063) {
		t.Errorf("for 0 errors in 6: %v", got)
	}
	// By its definition: at the limit, so few errors have the given chance.
	for _, c := range [][2]float64{{1, 16}, {5, 14}, {13, 14}, {900, 5000}, {20_000, 100_000}, {3, 1e9}} {
		rate := quality.PessimisticError(c[0], c[1], 0.25)
		chance, logTerm := 0.0, c[1]*math.Log1p(-rate)
		for k := 0.0; k <= c[0]; k++ {
			chance += math.Exp(logTerm)
			logTerm += math.Log((c[1] - k) / (k + 1) * rate / (1 - rate))
		}
		if !near(chance, 0.25) {
			t.Errorf("%v errors in %v have the chance %v at the rate %v", c[0], c[1], chance, rate)
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		errors, right := math.Pow(10, 24*random.Float64()-12), math.Pow(10, 24*random.Float64()-12)
		rate := quality.PessimisticError(errors, errors+right, 0.25)
		if !(rate >= errors/(errors+right)-1e-9 && rate <= 1) {
			t.Fatalf("for %v wrong and %v right: %v", errors, right, rate)
		}
	}
}

func TestFind(t *testing.T) {
	if m, err := quality.Find("FOIL_gain"); err != nil || m.Name != "foil-gain" {
		t.Errorf("found %q, %v", m.Name, err)
	}
	if _, err := quality.Find("laplase"); err == nil || !strings.Contains(err.Error(), `did you mean "laplace"`) {
		t.Errorf("error %v", err)
	}
}
