package rule_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

func TestExplanationsAreTrue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t)
		m, data := build(t, w.def), w.drawTable(t)
		if _, err := m.Explain(t.Context(), data, data.Len()); err == nil {
			t.Fatalf("explained a row past the end")
		}
		for row := range min(data.Len(), 20) {
			e, err := m.Explain(t.Context(), data, row)
			if err != nil {
				t.Fatalf("%v", err)
			}
			class, rules, _ := decide(w.def, data, row)
			if e.Class != class || len(e.Scores) != len(m.Classes()) || e.Scores[0].Class != class {
				t.Fatalf("row %d: got %+v in\n%s", row, e, m)
			}
			if len(e.Fired) == 0 && rules[0] != len(w.def.Rules) ||
				len(e.Fired) > 0 && !slices.EqualFunc(e.Fired, rules, func(r rule.Reason, i int) bool { return r.Rule == i }) {
				t.Fatalf("row %d: fired %+v, want %v in\n%s", row, e.Fired, rules, m)
			}
			for _, r := range e.Missed {
				checkMiss(t, m, data, row, r)
			}
			if w.def.Decide == rule.ByPoints && len(e.Scores) == 2 {
				for points, want := range map[int]string{e.Lacked - 1: class, e.Lacked: e.RunnerUp} {
					def := m.Definition()
					def.Rules = append(def.Rules, rule.Rule{Class: e.RunnerUp, Points: points})
					if got, _, _ := decide(def, data, row); got != want {
						t.Fatalf("row %d: the runner-up did not lack %d in\n%s", row, e.Lacked, m)
					}
				}
			}
		}
	})
}

// checkMiss makes the rule fire, and sees what the class becomes.
func checkMiss(t tester, m *rule.Model, data *table.Table, row int, r rule.Reason) {
	def := m.Definition()
	before, _, _ := decide(def, data, row)
	failed := slices.DeleteFunc(def.Rules[r.Rule].Conditions, func(c rule.Condition) bool { return meets([]rule.Condition{c}, data, row) })
	def.Rules[r.Rule].Conditions = nil
	after, _, _ := decide(def, data, row)
	if after == before {
		after = ""
	}
	if len(failed) == 0 || len(r.Failed) != len(failed) || r.Instead != after {
		t.Fatalf("row %d: got %+v, want %v and %q in\n%s", row, r, failed, after, m)
	}
}
