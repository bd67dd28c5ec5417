package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ifthen-ml/ifthen/eval"
	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/relational"
	"github.com/ifthen-ml/ifthen/table"
)

// examples are what train and cv learn from: one table, or related data.
type examples struct {
	table   *table.Table     // nil if it is past the budget
	past    *oneTable        // nil unless it is; then it must be closed
	related *relational.Data // nil for one table
	options learn.Options
}

// readExamples reads DATA, and completes the options for learning from it.
func (a *app) readExamples(ctx context.Context, path string, f *learnFlags) (e *examples, err error) {
	e = &examples{options: f.options}
	o := &e.options
	if err := a.loadFrom(path, f, o); err != nil {
		return nil, err
	}
	f.read.related.seed, f.read.related.budget = o.Seed, &f.budget
	switch e.related, err = a.openInTime(ctx, path, f, o); {
	case err != nil:
		return nil, err
	case e.related != nil:
		e.table, o.Target = e.related.Classes(), e.related.Target()
	case !o.Deadline.IsZero():
		return nil, usagef("--timeout is for %s, which learns from facts or related tables, and %s is read as one table",
			learn.ClauseLearner, displayName(path))
	default:
		t, err := a.readBeside(ctx, path, f, o)
		if err != nil {
			return nil, err
		}
		if e.table, o.Target = t.whole, f.roles.target; t.whole == nil {
			e.past = t
		}
	}
	if f.roles.guessed {
		a.notef("the target is %q, the last column; --target names another", f.roles.target)
	}
	o.Weight, o.Threads = f.roles.weight, f.read.options.Threads
	o.Note, o.Progress = a.note, a.Status.Progress
	if e.past != nil {
		return e, nil
	}
	o.Positive = classesOf(f.aims.positive, e.table, o.Target)
	if *o, err = o.Settle(e.table); err != nil {
		return nil, err
	}
	a.Status.Progress(0, "learning")
	return e, nil
}

// openInTime is openRelated under --timeout. Until the data is read there is no best so far, so
// reading may run a little over before it is an error.
func (a *app) openInTime(ctx context.Context, path string, f *learnFlags, o *learn.Options) (*relational.Data, error) {
	const allowance = time.Second
	if !o.Deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, o.Deadline.Add(allowance))
		defer cancel()
	}
	related, err := a.openRelated(ctx, path, &f.read, f.roles.target, o.From)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		err = fmt.Errorf("--timeout %s ran out while %s was still being read, so nothing was learned", &f.timeout, path)
	}
	return related, err
}

// validate checks that the learner of the options can take these examples.
func (e *examples) validate(o learn.Options) error {
	if e.related != nil {
		return e.related.Validate(o)
	}
	return o.Validate()
}

func (e *examples) train(ctx context.Context, o learn.Options) (relational.Result, error) {
	if e.related != nil {
		return e.related.Train(ctx, o)
	}
	result, err := learn.Run(ctx, e.table, o)
	return relational.Result{Result: result, Learner: cmp.Or(o.Learner, learn.DefaultLearner), Table: e.table}, err
}

func (e *examples) compare(ctx context.Context, plan eval.Plan, learners []string) ([]*eval.Validation, error) {
	if e.related != nil {
		return e.related.Compare(ctx, e.options, plan, learners)
	}
	return eval.Compare(ctx, e.table, e.options, plan, learners)
}

func (e *examples) frontier(ctx context.Context, plan eval.Plan) ([]eval.Rung, error) {
	if e.related != nil {
		return e.related.Frontier(ctx, e.options, plan)
	}
	return eval.Frontier(ctx, e.table, e.options, plan)
}
