package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/ifthen-ml/ifthen/eval"
	"github.com/ifthen-ml/ifthen/internal/cli/terminal"
	"github.com/ifthen-ml/ifthen/quality"
	"github.com/ifthen-ml/ifthen/rule"
)

const mostRulesShown = 50

// printRuleScores prints how each rule did, or of a large model only the rules that matter most.
func (a *app) printRuleScores(model *rule.Model, r *eval.Result) {
	names := tabledRules(model)
	if len(names) == 0 {
		return
	}
	compared := r.Details[0].Change != nil
	grid := new(terminal.Grid).Columns(terminal.Right, "rule", "rows", "only it", "precision", "95% interval")
	if compared {
		grid.Columns(terminal.Right, "trained ", "share", "trained ")
	}
	grid.Columns(terminal.Left, "")
	shown := rulesShown(r)
	for _, i := range shown {
		if i == len(names) {
			break
		}
		k, d := r.Rules[i], r.Details[i]
		row := []string{names[i].name, amount(k.Covered()), amount(d.Only.Covered()), percent(d.Precision.Share), interval(d.Precision)}
		if c := d.Change; c != nil {
			row = append(row, marked(quality.Precision(c.Trained), c.Precision),
				percent(quality.Coverage(k)), marked(quality.Coverage(c.Trained), c.Coverage))
		} else if compared {
			row = append(row, undefined+" ", percent(quality.Coverage(k)), undefined+" ")
		}
		grid.Row(append(row, names[i].text)...)
	}
	a.section(grid)
	if len(shown) < len(r.Rules) {
		a.line("These are %d of %s, the changed and the largest; --measures and --json have them all.",
			len(shown)-1, counted(len(r.Rules)-1, "rule"))
	}
	if drifted := slices.DeleteFunc(slices.Clone(r.Details), func(d eval.RuleDetail) bool { return !changed(d) }); len(drifted) > 0 {
		a.line("* %s changed since training by more than chance, in precision or in share of rows.", counted(len(drifted), "rule"))
	}
}

// rulesShown returns the places of the rules to print, in order, and last that of the default rule.
func rulesShown(r *eval.Result) []int {
	fallback := len(r.Rules) - 1
	var drifted, steady []int
	for i, d := range r.Details[:fallback] {
		if changed(d) {
			drifted = append(drifted, i)
		} else {
			steady = append(steady, i)
		}
	}
	largest := func(a, b int) int { return cmp.Compare(r.Rules[b].Covered(), r.Rules[a].Covered()) }
	slices.SortStableFunc(drifted, largest)
	slices.SortStableFunc(steady, largest)
	shown := slices.Concat(drifted, steady)
	if len(shown) > mostRulesShown {
		shown = shown[:mostRulesShown/2]
	}
	slices.Sort(shown)
	return append(shown, fallback)
}

func changed(d eval.RuleDetail) bool {
	return d.Change != nil && (d.Change.Precision || d.Change.Coverage)
}

func marked(share float64, changed bool) string {
	if changed {
		return percent(share) + "*"
	}
	return percent(share) + " "
}

func interval(p quality.Proportion) string {
	low, high := p.Wilson()
	if math.IsNaN(low) {
		return undefined
	}
	return fmt.Sprintf("%s-%s", percent(low), percent(high))
}

// ruleScoresJSON is rulesJSON with the details that only rows can give.
func ruleScoresJSON(model *rule.Model, r *eval.Result, f *measureFlags) (rules []map[string]any, fallback map[string]any) {
	rules, fallback = rulesJSON(model, r.Rules, f)
	for i, entry := range append(slices.Clip(rules), fallback) {
		d := r.Details[i]
		low, high := d.Precision.Wilson()
		entry["precision_low"], entry["precision_high"], entry["effective_rows"] = figure(low), figure(high), figure(d.Precision.Rows)
		entry["only_rows"], entry["only_correct"] = d.Only.Covered(), d.Only.P
		if c := d.Change; c != nil {
			entry["training"] = map[string]any{
				"precision": figure(quality.Precision(c.Trained)), "precision_changed": c.Precision,
				"coverage": figure(quality.Coverage(c.Trained)), "coverage_changed": c.Coverage,
			}
		}
	}
	return rules, fallback
}
