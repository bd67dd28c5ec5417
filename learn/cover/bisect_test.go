package cover_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ifthen-ml/ifthen/learn/cover"
	"github.com/ifthen-ml/ifthen/quality"
	"github.com/ifthen-ml/ifthen/table"
)

// A measure that is given as a function is tried on every threshold.
func TestBisectionFindsWhatTryingEveryThresholdDoes(t *testing.T) {
	const rows = 400
	random := rand.New(rand.NewPCG(1, 2))
	wide, few, class := make([]float64, rows), make([]float64, rows), make([]string, rows)
	for row := range rows {
		wide[row], few[row] = random.NormFloat64(), float64(random.IntN(12))
		class[row] = fmt.Sprint("k", int(math.Abs(wide[row])+few[row]/6+random.Float64()/2)%3)
		if row%9 == 0 {
			wide[row] = math.NaN()
		}
	}
	data := must(table.New(table.Numbers("wide", wide), table.Numbers("few", few), table.Categories("class", class)))
	for _, name := range []string{"precision", "error", "laplace", "m-estimate", "f-measure", "wracc", "foil-gain", "entropy"} {
		for _, s := range []cover.Settings{{}, cover.Prism(), cover.CN2(), cover.CN2SD()} {
			s.Heuristic = named(name)
			got := rules(train(t, data, s))
			s.Heuristic = must(quality.Find(name))
			if want := rules(train(t, data, s)); got != want {
				t.Errorf("%s in the order %q gives\n%s\nwant\n%s", name, s.Order, got, want)
			}
		}
	}
}

func TestOnlyTheCommonValuesOfALargeCategoryAreTested(t *testing.T) {
	lines := []string{"300 big no", "2 odd no"}
	for shop := range 300 {
		lines = append(lines, fmt.Sprintf("2 s%d yes", shop))
	}
	got := rules(train(t, tableOf("shop class", lines...), cover.Settings{MinCoverage: 5, Order: cover.Unordered, Stop: cover.Consistent}))
	if !strings.Contains(got, "shop != big THEN yes") || strings.Contains(got, "odd") {
		t.Error(got)
	}
}
