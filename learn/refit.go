package learn

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

// RefitOptions are those of [Options] that apply when no rule is learned.
type RefitOptions struct {
	Weight     string
	WeightsAre string
	Threads    int
	Note       func(message string)
}

// Refitted is a model with its figures renewed.
type Refitted struct {
	Model   *rule.Model
	Rows    int
	Changes []Change // from the one that matters most
}

// Change is how a rule's figure moved: in a vote its points, and in a list its precision.
type Change struct {
	Rule          int // an index into the rules; their number stands for the default rule
	Before, After float64
}

// Refit renews a model's counts from a table, and a vote's points, each of which keeps its sign.
// Conditions, and the classes of rules, stay as they are.
func Refit(ctx context.Context, model *rule.Model, t *table.Table, with RefitOptions) (*Refitted, error) {
	if model == nil {
		return nil, errors.New("there is no model to refit")
	}
	if model.Definition().Decide == rule.ByBayes {
		return nil, badOption("naive Bayes is nothing but counts; train it again")
	}
	o := Options{From: model, Weight: with.Weight, WeightsAre: with.WeightsAre, Threads: with.Threads, Note: with.Note}
	if err := cmp.Or(o.checkCounts(), o.checkWeights()); err != nil {
		return nil, err
	}
	j, err := jobFor(ctx, t, o)
	if err != nil {
		return nil, err
	}
	// Rows are put in order by these columns, so that sums do not depend on the table's order.
	for _, f := range j.kept.Columns {
		j.columns = append(j.columns, j.table.Columns[slices.Index(j.table.Names(), f.Name)])
	}
	j.weigh()
	data, err := j.encode(ctx, j.labels.Rows)
	if err != nil {
		return nil, err
	}
	def := j.kept.Definition
	if def.Decide == rule.ByPoints {
		given, err := j.voteTask(data, j.firstAttempt())
		if err != nil {
			return nil, err
		}
		if err := refitPoints(ctx, &def, given); err != nil {
			return nil, err
		}
	}
	renewed, err := j.renew(ctx, def, data)
	if err != nil {
		return nil, err
	}
	j.reviewKept(renewed)
	return &Refitted{renewed, data.Rows, changes(model.Definition(), renewed.Definition())}, nil
}

// changes ranks the rules by how far they moved, times the rows that this touches.
func changes(before, after rule.Definition) []Change {
	withDefault := func(def rule.Definition) []rule.Rule { return append(def.Rules, def.Default) }
	was, now := withDefault(before), withDefault(after)
	var all []Change
	effect := make([]float64, len(now))
	for i, r := range now {
		c := Change{Rule: i}
		var rows float64
		c.Before, _ = shareOf(before, r.Class, was[i].Counts)
		c.After, rows = shareOf(after, r.Class, r.Counts)
		if after.Decide == rule.ByPoints {
			c.Before, c.After = float64(was[i].Points), float64(r.Points)
		}
		if moved := math.Abs(c.After - c.Before); moved > 0 {
			all, effect[i] = append(all, c), moved*rows
		}
	}
	slices.SortStableFunc(all, func(a, b Change) int { return cmp.Compare(effect[b.Rule], effect[a.Rule]) })
	return all
}
