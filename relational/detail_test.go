package relational

import (
	"math/rand/v2"
	"testing"

	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

func TestLookCloserGivesAVoteOnlyWhereAListFallsShort(t *testing.T) {
	for _, c := range []struct {
		name  string
		noise float64
		style string
		want  rule.Decide
	}{
		{"exact", 0, "", rule.FirstMatch},
		{"noisy", 0.1, "", rule.ByPoints},
		{"a list was asked for", 0.1, "list", rule.FirstMatch},
	} {
		r := rand.New(rand.NewPCG(1, 1))
		x, class := make([]float64, 300), make([]bool, 300)
		for i := range x {
			x[i] = r.Float64()
			class[i] = x[i] > 0.8 != (r.Float64() < c.noise)
		}
		result := Result{Learner: learn.DefaultLearner, Table: &table.Table{Columns: []*table.Column{table.Numbers("x", x), table.Booleans("class", class)}}}
		o := learn.Options{Positive: []string{"true"}, Style: c.style}
		labels, err := learn.Examples(result.Table, o)
		if err != nil {
			t.Fatal(err)
		}
		if result.Result, err = learn.Run(t.Context(), result.Table, o); err != nil {
			t.Fatal(err)
		}
		if err := result.lookCloser(t.Context(), labels, o); err != nil || result.Model.Decide() != c.want {
			t.Errorf("%s: got %v, %v", c.name, result.Model.Decide(), err)
		}
	}
}
