// Package study lets package large drive the steps of package learn. They are no part of the public
// API, since they must be taken in order and change with the learners.
package study

import (
	"context"

	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

// Study is the steps of learning from a table that is seen only in samples and counts. Result is
// learn.Result, which cannot be named here because learn imports this package.
type Study[Result any] interface {
	// Look takes up a sample, each of whose rows stands for some of the table's. The first sample
	// settles the columns and what weights mean, and is the only one to give notes.
	Look(ctx context.Context, sample *table.Table, stands []float64) error
	// Forget lets go of the sample, so that the next may have its memory.
	Forget()
	// Learn runs the learner on the sample. The model's counts are estimates.
	Learn(ctx context.Context) (Result, error)

	// InRounds reports whether the options allow a model that is Improvable.
	InRounds() bool
	// Improvable reports whether a model of Learn gains by Pool and Choose.
	Improvable(model *rule.Model) bool
	// Pool returns a list of rules worth counting: those of a model, in their order, and then what the
	// sample suggests in their place or beside them. The list is no model to predict with.
	Pool(ctx context.Context, model *rule.Model) (*rule.Model, error)
	// Tally returns the sample as a model's rules see it, in an order that depends on its content alone.
	Tally(ctx context.Context, model *rule.Model) (*Tally, error)
	// Choose returns the model, without counts, that is best for a tally of the last Pool. Prices
	// are those of a table as large as the tally stands for.
	Choose(ctx context.Context, pool *rule.Model, tally *Tally) (*rule.Model, error)
	// RefitPoints returns a vote with its points fitted to a tally of its rules, as learn.Refit fits them.
	RefitPoints(ctx context.Context, vote *rule.Model, tally *Tally) (*rule.Model, error)

	// ByOneColumn reports whether the model is that of the best single column.
	ByOneColumn() bool
	// Columns returns those of the sample that a rule may test.
	Columns() []*table.Column
	// Cost returns what the errors of a list cost, by its counts.
	Cost(list *rule.Model) float64
	// TidyGaussians bounds and rounds a factor's means and deviations as the bayes learner does.
	TidyGaussians(factor *rule.Factor)

	// Decide gives a model with renewed counts the classes that those counts, and the costs, call for.
	// A model that was set to meet a goal, or is monotone only by its classes, stays as it is.
	Decide(model *rule.Model) (*rule.Model, error)
	// Review tells Note of the kept rules that a finished model's counts do not bear out.
	Review(model *rule.Model)
}

// Tally is a table of which only the classes are known, and which rules of a model each line meets.
type Tally struct {
	Classes []int32    // by line: an index into the model's classes
	Weights []float64  // by line: the weight of the rows that it stands for
	Meets   [][]uint64 // by rule, as [rule.Model.Coverage] gives them
	// Estimated says that the lines are a sample, and not all rows.
	Estimated bool
}

var constructor any

// Provide takes learn's constructor. Go has no other way to show a function to one package alone.
func Provide[Options, Result any](begin func(Options) (Study[Result], error)) { constructor = begin }

// Begin checks a learn.Options and starts a study. To refit a model, give it as From.
func Begin[Result, Options any](o Options) (Study[Result], error) {
	return constructor.(func(Options) (Study[Result], error))(o)
}
