package large_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/ifthen-ml/ifthen/large"
	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table/source"
)

func evaluateText(t *testing.T, rules, rows string) (*large.Evaluation, int, error) {
	t.Helper()
	model, err := rule.Parse("m", strings.NewReader("ifthen 1\ntarget y: no, yes\ncolumn c: category (a, b)\ndecide first-match\n"+rules+"ELSE no\nEND\n"))
	if err != nil {
		t.Fatal(err)
	}
	file, err := source.OpenReader("rows", strings.NewReader("c,y\n"+rows), source.Options{Header: source.HeaderYes})
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	data := large.File("rows", file, source.Columns{})
	e, err := large.Evaluate(t.Context(), data, model, large.EvaluateOptions{})
	return e, data.Passes(), err
}

const ruleOnA = "IF c = a THEN yes\n"

func TestEvaluateTakesOnePass(t *testing.T) {
	e, passes, err := evaluateText(t, ruleOnA, "a,yes\na,no\nb,no\n,no\nb,\nb,maybe\n")
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(e.Classes, e.Cells, e.Rows, e.Unlabelled, e.Unseen, passes); got != "[no yes maybe] [[2 1] [0 1] [1 0]] 5 1 [] 1" {
		t.Error(got)
	}
}

func TestEvaluateCountsMoreUnseenValuesThanItNames(t *testing.T) {
	const strangers = 10_500
	var rows strings.Builder
	for i := range strangers {
		fmt.Fprintf(&rows, "a,yes\nv%d,no\n", i)
	}
	e, passes, err := evaluateText(t, ruleOnA, rows.String())
	if err != nil {
		t.Fatal(err)
	}
	counted := 0
	for _, u := range e.Unseen {
		counted += u.Rows
	}
	if counted != strangers || passes != 2 {
		t.Errorf("%d unseen rows in %d passes", counted, passes)
	}
}

func TestEvaluateDeclinesAHugeModel(t *testing.T) {
	if _, passes, err := evaluateText(t, strings.Repeat(ruleOnA, 1001), "a,yes\n"); !errors.Is(err, large.ErrNeedsRows) || passes != 0 {
		t.Errorf("%v, after %d passes", err, passes)
	}
}
