package eval

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/ifthen-ml/ifthen/internal/parallel"
	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/table"
)

// DefaultFolds is used when a Plan asks for none.
const DefaultFolds = 10

// Plan says how to split a table. The zero value is ten stratified folds.
type Plan struct {
	Folds int
}

// Validation is how a learner did on rows that it had not seen.
type Validation struct {
	Learner   string
	Confusion // pooled over the folds
	Folds     []FoldResult
}

// FoldResult is the model learned for one fold, and how it did there.
type FoldResult struct {
	Rows              int // the rows tested
	Accuracy          float64
	Rules, Conditions int
	Time              time.Duration // spent learning
}

// Over returns the mean and the sample standard deviation of a figure over the folds.
func (v *Validation) Over(figure func(FoldResult) float64) (mean, deviation float64) {
	n := float64(len(v.Folds))
	for _, fold := range v.Folds {
		mean += figure(fold)
	}
	mean /= n
	for _, fold := range v.Folds {
		d := figure(fold) - mean
		deviation += d * d
	}
	return mean, math.Sqrt(deviation / (n - 1))
}

// CrossValidate learns from all folds but one and scores that one, for each in turn. The seed of
// the options also draws the folds. Apart from times, the result does not depend on the threads.
func CrossValidate(ctx context.Context, t *table.Table, o learn.Options, plan Plan) (*Validation, error) {
	validations, err := Compare(ctx, t, o, plan, []string{o.Learner})
	if err != nil {
		return nil, err
	}
	return validations[0], nil
}

// Compare cross-validates several learners on the same folds, with otherwise the same options.
func Compare(ctx context.Context, t *table.Table, o learn.Options, plan Plan, learners []string) ([]*Validation, error) {
	labels, err := learn.Examples(t, o)
	if err != nil {
		return nil, err
	}
	if plan.Folds == 0 {
		plan.Folds = DefaultFolds
	}
	folds, err := Stratified(t, labels, plan.Folds, o.Seed)
	if err != nil {
		return nil, err
	}
	r := &run{table: t, labels: labels, options: o, folds: folds}
	if o.Note != nil {
		r.notePreparation(plan)
	}
	validations := make([]*Validation, len(learners))
	for i, learner := range learners {
		if learner == "" {
			learner = learn.DefaultLearner
		}
		meter := newMeter(len(folds), func(done float64) {
			if o.Progress != nil {
				o.Progress((float64(i)+done)/float64(len(learners)), "cross-validating "+learner)
			}
		})
		meter.report(0)
		if validations[i], err = r.validate(ctx, learner, meter); err != nil {
			return nil, err
		}
	}
	return validations, nil
}

// run is what the learners of one comparison share.
type run struct {
	table   *table.Table
	labels  *learn.Labels
	options learn.Options
	folds   []Fold
}

// notePreparation says once what each fold's training would say, and what is odd about the folds.
func (r *run) notePreparation(plan Plan) {
	note := func(format string, args ...any) { r.options.Note(fmt.Sprintf(format, args...)) }
	target := r.labels.Target
	if rest := r.table.Len() - len(r.labels.Rows); rest > 0 {
		lack := fmt.Sprintf("no value for the target %q", target.Name)
		if r.labels.Weights != nil {
			lack += " or a weight of 0"
		}
		note("left out %d of %d rows, with %s", rest, r.table.Len(), lack)
	}
	for _, c := range r.table.Columns {
		if c.Name == target.Name || c.Name == r.options.Weight || slices.Contains(r.options.Ignore, c.Name) {
			continue
		}
		if why := learn.LeftOut(c); why != "" {
			note("left out the column %q: %s", c.Name, why)
		}
	}
	if len(target.Values) == 1 {
		note("every row has the class %q, so no prediction can be wrong", target.Values[0])
	}
	if len(r.folds) < plan.Folds {
		note("there are only %d rows, so each is a fold of its own", len(r.folds))
	}
}

func (r *run) validate(ctx context.Context, learner string, meter *meter) (*Validation, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)

	v := &Validation{Learner: learner, Confusion: newConfusion(r.labels.Target.Values), Folds: make([]FoldResult, len(r.folds))}
	threads := parallel.Threads(r.options.Threads)
	o := r.options
	o.Learner, o.Target, o.Note, o.Threads = learner, r.labels.Target.Name, nil, max(1, threads/len(r.folds))
	confusions := make([]*Confusion, len(r.folds))
	parallel.For(threads, len(r.folds), func(_, i int) {
		if ctx.Err() != nil {
			return
		}
		o := o
		o.Progress = func(done float64, _ string) { meter.set(i, done) }
		var err error
		if v.Folds[i], confusions[i], err = r.tryFold(ctx, r.folds[i], o); err != nil {
			fail(err)
		}
		meter.set(i, 1)
	})
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	for _, c := range confusions {
		v.pool(c)
	}
	return v, nil
}

func (r *run) tryFold(ctx context.Context, fold Fold, o learn.Options) (FoldResult, *Confusion, error) {
	started := time.Now()
	model, err := learn.Train(ctx, r.withoutClasses(fold.Withheld), o)
	if err != nil {
		return FoldResult{}, nil, err
	}
	spent := time.Since(started)
	result, err := Evaluate(ctx, model, r.withTarget(r.labels.Target).Select(fold.Test), o.Weight)
	if err != nil {
		return FoldResult{}, nil, err
	}
	return FoldResult{
		Rows: result.Rows, Accuracy: result.Accuracy(), Rules: len(model.Definition().Rules), Conditions: model.Size(), Time: spent,
	}, &result.Confusion, nil
}

// withoutClasses hides rows from a learner, which passes over rows that have no class. That copies
// one column for each fold, where selecting the other rows would copy the table.
func (r *run) withoutClasses(rows []int) *table.Table {
	target := *r.labels.Target
	target.Codes = slices.Clone(target.Codes)
	for _, row := range rows {
		target.Codes[row] = table.MissingCode
	}
	return r.withTarget(&target)
}

func (r *run) withTarget(target *table.Column) *table.Table {
	t := *r.table
	t.Columns = slices.Clone(t.Columns)
	t.Columns[slices.Index(t.Names(), target.Name)] = target
	return &t
}

// meter turns the progress of parts that run at once into that of the whole.
type meter struct {
	mu     sync.Mutex
	parts  []float64
	total  float64
	report func(done float64)
}

func newMeter(parts int, report func(done float64)) *meter {
	return &meter{parts: make([]float64, parts), report: report}
}

func (m *meter) set(part int, done float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.total += done - m.parts[part]
	m.parts[part] = done
	m.report(min(m.total/float64(len(m.parts)), 1))
}
