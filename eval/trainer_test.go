package eval_test

import (
	"context"
	"testing"

	"github.com/ifthen-ml/ifthen/eval"
	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/table"
)

// A trainer that copies the classes into a column would score 100% if it could see those of the test rows.
func TestTrainerNeverSeesWithheldClasses(t *testing.T) {
	const rows = 40
	position, class := make([]float64, rows), make([]bool, rows)
	for i := range rows {
		position[i], class[i] = float64(i), i%2 == 0
	}
	base := &table.Table{Columns: []*table.Column{table.Numbers("position", position), table.Booleans("class", class)}}
	for name, c := range map[string]struct {
		derive func(seen *table.Column, row int) bool
		want   float64
	}{
		"honest":  {func(_ *table.Column, row int) bool { return row%2 == 0 }, 1},
		"peeking": {func(seen *table.Column, row int) bool { return seen.Text(row) == "true" }, 0.5},
	} {
		train := func(ctx context.Context, t *table.Table, o learn.Options) (learn.Result, *table.Table, error) {
			values := make([]bool, rows)
			for row := range values {
				values[row] = c.derive(t.Columns[1], row)
			}
			derived := &table.Table{Columns: []*table.Column{table.Booleans("derived", values), t.Columns[1]}}
			result, err := learn.Run(ctx, derived, o)
			return result, derived, err
		}
		v, err := eval.CrossValidate(t.Context(), base, learn.Options{}, eval.Plan{Folds: 4, Train: train})
		if err != nil {
			t.Fatal(err)
		}
		if v.Accuracy() != c.want {
			t.Errorf("%s: accuracy %v, want %v", name, v.Accuracy(), c.want)
		}
	}
}
