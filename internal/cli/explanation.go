package cli

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/ifthen-ml/ifthen/internal/cli/answers"
	"github.com/ifthen-ml/ifthen/internal/cli/terminal"
	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

// mostScoresShown keeps a model of many classes to one screen. JSON has them all.
const mostScoresShown = 6

// explanation is the library's, with what it takes to word it.
type explanation struct {
	*rule.Explanation
	model     *rule.Model
	names     []string
	isVote    bool
	row, line int
}

func newExplanation(model *rule.Model, row int) explanation {
	return explanation{model: model, names: answers.RuleNames(model), isVote: model.Definition().Decide == rule.ByPoints, row: row}
}

func (a *app) printExplanation(e explanation) {
	a.line("Row %s (line %s) is %s, with probability %s.", amount(e.row), amount(e.line), rule.Quote(e.Class), percent(e.Scores[0].Probability))
	if len(e.Values) > 0 {
		grid := new(terminal.Grid).Columns(terminal.Left, "column", "value")
		for _, v := range e.Values {
			grid.Row(v.Column, valueText(v))
		}
		a.section(grid)
	}
	switch {
	case !e.isVote:
		a.printReasons(e, "The rule that decided:", e.Fired)
	case len(e.Fired) == 0:
		a.print("\nNo rule fired.\n")
	default:
		a.printReasons(e, "Rules that fired:", e.Fired)
	}
	a.printReasons(e, "Later rules that the row meets too:", e.Overruled)
	a.section(e.scoresGrid())
	if more := len(e.Scores) - mostScoresShown; more > 0 {
		a.line("and %d more", more)
	}
	heading := "Earlier and rival rules that did not fire, nearest first:"
	if e.isVote && len(e.Scores) > 1 {
		a.print("\n")
		a.line("The runner-up, %s, needed %s more.", rule.Quote(e.RunnerUp), counted(e.Lacked, "point"))
		heading = "Rules that would have helped it, nearest first:"
	}
	a.printReasons(e, heading, e.Missed)
}

func (a *app) printReasons(e explanation, heading string, reasons []rule.Reason) {
	if len(reasons) == 0 {
		return
	}
	a.print("\n" + heading + "\n")
	const indent = len("  else")
	for _, r := range reasons {
		a.print(fmt.Sprintf("%*s  %s\n", indent, e.names[r.Rule], highlight(a.screen, e.model.RuleText(r.Rule))))
		for _, f := range r.Failed {
			a.line("%*s    needs %s, but it is %s", indent, "", f.Text, valueText(f.Actual))
		}
		if r.Instead != "" {
			a.line("%*s    had it fired, the class would be %s", indent, "", rule.Quote(r.Instead))
		} else if len(r.Failed) > 0 {
			a.line("%*s    had it fired, the class would still be %s", indent, "", rule.Quote(e.Class))
		}
	}
}

func valueText(v rule.Value) string {
	switch {
	case v.Missing:
		return "missing"
	case v.Unseen:
		return rule.Quote(v.Text) + " (unseen in training)"
	}
	return rule.Quote(v.Text)
}

func (e explanation) scoresGrid() *terminal.Grid {
	leans := slices.ContainsFunc(e.Scores, func(s rule.Score) bool { return s.Lean != 0 })
	pointCells := func(start, rules, lean, total string) []string {
		switch {
		case leans:
			return []string{start, rules, lean, total}
		case e.isVote:
			return []string{start, rules, total}
		}
		return nil
	}
	signed := func(points int) string { return fmt.Sprintf("%+d", points) }
	grid := new(terminal.Grid).Columns(terminal.Left, "class")
	grid.Columns(terminal.Right, append(pointCells("start", "rules", "lean", "total"), "probability")...)
	for _, s := range e.Scores[:min(len(e.Scores), mostScoresShown)] {
		points := pointCells(signed(s.Start), signed(s.FromRules), signed(s.Lean), strconv.Itoa(s.Total()))
		grid.Row(slices.Concat([]string{s.Class}, points, []string{percent(s.Probability)})...)
	}
	return grid
}

func (e explanation) json() map[string]any {
	values, unseen := map[string]any{}, []string{}
	for _, v := range e.Values {
		if values[v.Column] = cellJSON(v); v.Unseen {
			unseen = append(unseen, v.Column)
		}
	}
	probabilities, points := map[string]float64{}, map[string]any{}
	for _, s := range e.Scores {
		probabilities[s.Class] = s.Probability
		points[s.Class] = map[string]int{"start": s.Start, "rules": s.FromRules, "lean": s.Lean, "total": s.Total()}
	}
	result := map[string]any{
		"row": e.row, "line": e.line, "prediction": e.Class, "probabilities": probabilities,
		"values": values, "unseen": unseen, "fired": e.reasonsJSON(e.Fired), "missed": e.reasonsJSON(e.Missed),
	}
	if len(e.Scores) > 1 {
		result["runner_up"] = e.RunnerUp
	}
	if e.isVote {
		result["points"], result["lacked"] = points, e.Lacked
	} else {
		result["overruled"] = e.reasonsJSON(e.Overruled)
	}
	return result
}

func (e explanation) reasonsJSON(reasons []rule.Reason) []map[string]any {
	entries := make([]map[string]any, len(reasons))
	for i, r := range reasons {
		entry := map[string]any{"rule": e.names[r.Rule], "text": e.model.RuleText(r.Rule), "class": r.Class}
		if e.isVote {
			entry["points"] = r.Points
		}
		var failed []map[string]any
		for _, f := range r.Failed {
			failed = append(failed, map[string]any{"column": f.Actual.Column, "condition": f.Text, "actual": cellJSON(f.Actual)})
		}
		if failed != nil {
			entry["failed"] = failed
		}
		if r.Instead != "" {
			entry["instead"] = r.Instead
		}
		entries[i] = entry
	}
	return entries
}

func cellJSON(v rule.Value) any {
	switch {
	case v.Missing:
		return nil
	case v.Kind == table.Number:
		return v.Number
	}
	return v.Text
}
