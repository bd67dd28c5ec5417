package relational

import (
	"cmp"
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
		named []string
		limit int
		want  rule.Decide
	}{
		{"exact", 0, "", []string{"true"}, 0, rule.FirstMatch},
		{"noisy", 0.1, "", []string{"true"}, 0, rule.ByPoints},
		{"scarce facts", 0.1, "", nil, 0, rule.ByPoints},
		{"scarce facts, within a limit", 0.1, "", nil, 1, rule.ByPoints},
		{"a list was asked for", 0.1, "list", []string{"true"}, 0, rule.FirstMatch},
	} {
		r := rand.New(rand.NewPCG(1, 1))
		x, class := make([]float64, 300), make([]bool, 300)
		for i := range x {
			x[i] = r.Float64()
			class[i] = x[i] > 0.8 != (r.Float64() < c.noise)
		}
		result := Result{Learner: learn.DefaultLearner, Table: &table.Table{Columns: []*table.Column{table.Numbers("x", x), table.Booleans("class", class)}}}
		o := learn.Options{Positive: c.named, Style: c.style, MaxConditions: c.limit}
		labels, err := learn.Examples(result.Table, o)
		if err != nil {
			t.Fatal(err)
		}
		if result.Result, err = learn.Run(t.Context(), result.Table, o); err != nil {
			t.Fatal(err)
		}
		if err := result.lookCloser(t.Context(), labels, o, c.named == nil); err != nil || result.Model.Decide() != c.want {
			t.Errorf("%s: got %v, %v", c.name, result.Model.Decide(), err)
		}
		if size := result.Model.Size(); size > cmp.Or(c.limit, smallVote) {
			t.Errorf("%s: %d conditions", c.name, size)
		}
	}
}
