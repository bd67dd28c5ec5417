package cli

import (
	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/rule/check"
)

// fromOne numbers rules or rows as every command does. It is never nil, so JSON shows a list.
func fromOne(places []int) []int {
	numbers := make([]int, len(places))
	for i, place := range places {
		numbers[i] = place + 1
	}
	return numbers
}

func checkJSON(r *check.Report) map[string]any {
	verdict := func(v check.Verdict) map[string]any {
		entry := map[string]any{"complete_rows": v.Complete, "any_row": v.Any, "example": v.Example}
		if v.Rules != nil {
			entry["rules"] = fromOne(v.Rules)
		}
		return entry
	}
	unreachable, specific := []map[string]any{}, []map[string]any{}
	for _, c := range r.Unreachable {
		entry := map[string]any{"rule": c.Rule + 1, "behind": nil}
		if c.By != check.Several {
			entry["behind"] = c.By + 1
		}
		unreachable = append(unreachable, entry)
	}
	for _, c := range r.Specific {
		specific = append(specific, map[string]any{"rule": c.Rule + 1, "than": c.By + 1, "same": c.Same})
	}
	return map[string]any{
		"exclusive": verdict(r.Exclusive), "exhaustive": verdict(r.Exhaustive),
		"never_fire": fromOne(r.Never), "unreachable": unreachable, "only_missing_or_unseen": fromOne(r.Incomplete),
		"more_specific": specific, "undecided": fromOne(r.Undecided),
	}
}

func evidenceJSON(model *rule.Model, e *check.Evidence) map[string]any {
	findings := func(all []check.Finding, property, key string, name func(i int) any) ([]map[string]any, bool) {
		entries, holds := []map[string]any{}, true
		for i, f := range all {
			holds = holds && f.Faults == 0
			entries = append(entries, map[string]any{
				key: name(i), property: f.Faults == 0, "rows": f.Rows, "faults": f.Faults, "example_rows": fromOne(f.Examples),
			})
		}
		return entries, holds
	}
	names := model.Classes()
	rules, consistent := findings(e.Rules, "consistent", "rule", func(i int) any { return i + 1 })
	classes, complete := findings(e.Classes, "complete", "class", func(i int) any { return names[i] })
	return map[string]any{
		"rows": e.Rows - e.Unlabelled, "unlabelled_rows": e.Unlabelled,
		"consistent": consistent, "complete": complete, "rules": rules, "classes": classes,
	}
}
