// Package learn turns a table into a model.
//
// The same rows, options and seed give the same model, whatever the order of the rows and the
// number of threads.
package learn

import (
	"context"
	"fmt"
	"slices"

	"github.com/ifthen-ml/ifthen/internal/search"
	"github.com/ifthen-ml/ifthen/learn/internal/declist"
	"github.com/ifthen-ml/ifthen/learn/internal/task"
	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

// Train learns a model that predicts the target column of t from the others.
func Train(ctx context.Context, t *table.Table, o Options) (*rule.Model, error) {
	learner, err := o.learner()
	if err != nil {
		return nil, err
	}
	labels, err := Examples(t, o)
	if err != nil {
		return nil, err
	}
	labels.report(o)
	columns, err := predictors(t, labels, o)
	if err != nil {
		return nil, err
	}
	target := labels.Target.Field
	weights, scale := labels.evidence()
	data, err := search.Encode(ctx, search.Input{
		Columns: columns, Target: labels.Target, Weights: weights, Rows: labels.Rows, Threads: o.Threads,
	})
	if err != nil {
		return nil, err
	}

	var def rule.Definition
	if len(data.Classes) == 1 {
		o.note("every row has the class %q, so the model can only repeat it", data.Classes[0])
		def = new(declist.List).Definition(data)
	} else if def, err = learner.fit(ctx, o.task(data)); err != nil {
		return nil, err
	}
	describe(&def, target, t.Missing, data)
	restoreCounts(&def, scale)
	model, err := rule.New(def)
	if err != nil {
		return nil, fmt.Errorf("%s made a model that does not hold together: %w", learner.Name, err)
	}
	return model, nil
}

func (o Options) task(data *search.Data) *task.Task {
	t := &task.Task{
		Data: data, Seed: o.Seed, Progress: o.Progress,
		Limits: task.NewLimits(o.MaxRules, o.MaxLength, o.MaxConditions),
	}
	if t.Progress == nil {
		t.Progress = func(float64, string) {}
	}
	return t
}

func (o Options) note(format string, args ...any) {
	if o.Note != nil {
		o.Note(fmt.Sprintf(format, args...))
	}
}

// describe writes the head of a model: how to read the columns that its rules test.
func describe(def *rule.Definition, target table.Field, missing []string, data *search.Data) {
	def.Target = target
	def.Target.Values = data.Classes
	def.Missing = missing
	tested := map[string]bool{}
	for _, r := range def.Rules {
		for _, c := range r.Conditions {
			tested[c.Column] = true
		}
	}
	for _, f := range data.Features {
		if tested[f.Column.Name] {
			def.Columns = append(def.Columns, f.Field())
		}
	}
}

// predictors returns the columns to learn from.
func predictors(t *table.Table, labels *Labels, o Options) ([]*table.Column, error) {
	skipped := map[string]bool{labels.Target.Name: true}
	names := slices.Clone(o.Ignore)
	if o.Weight != "" {
		names = append(names, o.Weight)
	}
	for _, name := range names {
		c, err := t.Column(name)
		if err != nil {
			return nil, err
		}
		skipped[c.Name] = true
	}
	var columns []*table.Column
	for _, c := range t.Columns {
		if skipped[c.Name] {
			continue
		}
		if why := LeftOut(c); why != "" {
			o.note("left out the column %q: %s (--category or --number keeps it)", c.Name, why)
			continue
		}
		columns = append(columns, c)
	}
	if len(columns) == 0 {
		return nil, problem(t, "there is no column to learn from beside the target %q", labels.Target.Name)
	}
	return columns, nil
}

// problem returns an error about a table, led by its name.
func problem(t *table.Table, format string, args ...any) error {
	if t.Name == "" {
		return fmt.Errorf(format, args...)
	}
	return fmt.Errorf("%s: %w", t.Name, fmt.Errorf(format, args...))
}
