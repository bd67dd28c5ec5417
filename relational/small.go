package relational

import (
	"context"
	"slices"

	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

// stateExactFeature serves small, exact tasks, in which one feature tells two classes apart. Auto may
// take that for luck, but a rule with a warning is more use than none. Or it may name the class for
// which the feature fails, where a person would say what holds.
func (r *Result) stateExactFeature(ctx context.Context, labels *learn.Labels, o learn.Options) (err error) {
	was := r.Model.Definition()
	if r.Learner != learn.DefaultLearner || r.HeldOut != nil || o.From != nil || o.Style == "vote" || len(labels.Target.Values) != 2 {
		return nil
	}
	reworded := r.Model.Size() == 1 && was.Decide == rule.FirstMatch && was.Positive == ""
	if len(was.Rules) > 0 && !reworded {
		return nil
	}
	i := slices.IndexFunc(r.Table.Columns, func(c *table.Column) bool {
		_, isFeature := rule.Feature(c.Name)
		return isFeature && (!reworded || c.Name == was.Columns[0].Name) && c.Kind == table.Boolean && separates(c, labels)
	})
	if i < 0 {
		return nil
	}
	feature, first := r.Table.Columns[i], labels.Rows[0]
	holds, fails := labels.Target.Codes[first], 1-labels.Target.Codes[first]
	if truth, _ := table.Truth(feature.Text(first)); !truth {
		holds, fails = fails, holds
	}
	if !reworded {
		r.Remarks = append(r.Remarks, "One feature tells the classes apart exactly, but with so few examples that may be chance.")
	}
	r.Model, err = counted(ctx, rule.Definition{
		Columns: []table.Field{feature.Field}, Missing: was.Missing,
		Rules:   []rule.Rule{ruleOf(feature, labels.Target.Values[holds])},
		Default: rule.Rule{Class: labels.Target.Values[fails]},
	}, r.Table, labels)
	return err
}

// separates reports whether a Boolean has one value for each of two classes.
func separates(c *table.Column, labels *learn.Labels) bool {
	var met [2][2]bool
	for _, row := range labels.Rows {
		if c.IsMissing(row) {
			return false
		}
		met[labels.Target.Codes[row]][c.Codes[row]] = true
	}
	return met == [2][2]bool{{true, false}, {false, true}} || met == [2][2]bool{{false, true}, {true, false}}
}
