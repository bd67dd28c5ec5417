package check_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ifthen-ml/ifthen/eval"
	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/rule/check"
	"github.com/ifthen-ml/ifthen/table"
)

func TestRowsKeepTheirPlaceInALongBatch(t *testing.T) {
	const rows = 40_001
	x, class := make([]float64, rows), slices.Repeat([]string{"a"}, rows)
	for row := range x {
		x[row] = float64(row)
	}
	class[39_000] = "b"
	data, err := table.New(table.Numbers("x", x), table.Categories("y", class))
	if err != nil {
		t.Fatal(err)
	}
	model, err := rule.Parse("m", strings.NewReader("ifthen 1\ntarget y: a, b\ncolumn x: number\ndecide first-match\n"+
		"IF x >= 20000 THEN a\nIF x >= 30000 THEN a\nELSE b\nEND\n"))
	if err != nil {
		t.Fatal(err)
	}
	e, _ := check.NewEvidence(model)
	if err := e.Add(t.Context(), data); err != nil {
		t.Fatal(err)
	}
	if f := e.Rules[0]; f.Rows != 20_001 || !slices.Equal(f.Examples, []int{39_000}) || e.Classes[0].Faults != 20_000 {
		t.Errorf("%+v", e)
	}
	if result, err := eval.Evaluate(t.Context(), model, data, ""); err != nil || result.Details[0].Only.P != 10_000 {
		t.Errorf("%+v, %v", result, err)
	}
}
