package learn

import (
	"context"
	"errors"
	"slices"

	"github.com/ifthen-ml/ifthen/internal/bitset"
	"github.com/ifthen-ml/ifthen/internal/search"
	"github.com/ifthen-ml/ifthen/learn/internal/auto"
	"github.com/ifthen-ml/ifthen/learn/internal/task"
	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

// Tally is a table of which only the classes are known, and which rules of a model each line meets.
type Tally struct {
	Classes []int32    // by line: an index into the model's classes
	Weights []float64  // by line: the weight of the rows that it stands for
	Meets   [][]uint64 // by rule, as [rule.Model.Coverage] gives them
	// Estimated says that the lines are a sample, and not all rows.
	Estimated bool
}

// Tally returns the sample as a model's rules see it, in an order that depends on its content alone.
func (s *Study) Tally(ctx context.Context, model *rule.Model) (*Tally, error) {
	if s.job == nil {
		return nil, errNoSample
	}
	meets, err := model.Coverage(ctx, s.job.table)
	if err != nil {
		return nil, err
	}
	t, classes := &Tally{Meets: meets, Estimated: true}, model.Classes()
	for i := range meets {
		meets[i] = s.data.FromInput(meets[i])
	}
	for class, name := range s.data.Classes {
		start, end := s.data.ClassSpan(class)
		place := slices.Index(classes, name)
		if place < 0 {
			return nil, problem(s.job.table, "the class %q is new since the first sample; has the table changed?", name)
		}
		for row := start; row < end; row++ {
			t.Classes = append(t.Classes, int32(place))
			t.Weights = append(t.Weights, s.job.labels.Weights[s.data.Source(row)])
		}
	}
	return t, nil
}

// encode returns the lines of a tally outside a set, as data without cells.
func (t *Tally) encode(ctx context.Context, classes []string, unit float64, without bitset.Set, threads int) (*search.Data, error) {
	in := search.Input{Target: &table.Column{Field: table.Field{Values: classes}, Codes: t.Classes}, Threads: threads}
	for line, weight := range t.Weights {
		if in.Weights = append(in.Weights, weight*unit); weight > 0 && (without == nil || !without.Has(line)) {
			in.Rows = append(in.Rows, line)
		}
	}
	return search.Encode(ctx, in)
}

var errClassWithoutRows = errors.New("a class has no rows, and a vote's points are fitted to rows of every class")

// Choose returns the model, without counts, that is best for a tally of the last [Study.Pool]. Prices
// are those of a table as large as the tally stands for.
func (s *Study) Choose(ctx context.Context, pool *rule.Model, tally *Tally) (*rule.Model, error) {
	if s.job == nil || s.drafts == nil {
		return nil, errNoSample
	}
	j, all, kept := s.job, pool.Definition(), s.job.keptRules()
	s.waiting = nil
	classes := all.Target.Values
	var decided bitset.Set
	if j.keptStyle() == task.List {
		decided = union(tally.Meets[:len(kept)], len(tally.Classes))
	}
	unit := s.unit
	// Each rule's sums nearly settle a vote, but say little of what one rule of a list leaves to the next.
	if tally.Estimated && s.drafts[0].Decide == rule.FirstMatch && j.method.can&takesShape != 0 {
		unit = min(unit, 2*j.scale)
	}
	data, err := tally.encode(ctx, classes, unit, decided, j.Threads)
	if err != nil {
		return nil, err
	}
	data.Features = s.data.Features // for their prices
	sizes := make([]float64, len(classes))
	for line, class := range tally.Classes {
		sizes[class] += tally.Weights[line]
	}
	a, _, err := j.pricedAttempt(classes, sizes)
	if err != nil {
		return nil, err
	}
	def := s.drafts[0]
	if def.Decide == rule.ByPoints && len(data.Classes) < len(classes) {
		return nil, errClassWithoutRows
	}
	if len(data.Classes) > 1 && len(all.Rules) > len(kept) {
		if def, err = auto.Fit(ctx, s.choice(data, a, all.Rules, tally)); err != nil {
			return nil, err
		}
	}
	if def.Rules = slices.Concat(kept, def.Rules); def.Decide == rule.ByPoints && j.priced() {
		def.Target.Values = classes
		def.Lean = lean(def, a.favour)
	} else if j.kept != nil {
		def.Lean = s.drafts[0].Lean
	}
	return s.state(def, classes)
}

// choice returns the task of choosing among rules, the first of which are the kept ones.
func (s *Study) choice(data *search.Data, a attempt, rules []rule.Rule, tally *Tally) *task.Task {
	j, first := s.job, s.drafts[0]
	if !slices.ContainsFunc(s.drafts, func(def rule.Definition) bool { return def.Decide != first.Decide }) {
		if a.style = task.List; first.Decide == rule.ByPoints {
			a.style = task.Vote
		}
	}
	t := j.task(data, a)
	t.Drafts, t.Doubling, t.Trace = s.drafts, first.Doubling, nil
	if j.method.can&takesShape == 0 {
		t.Detail = task.High // other learners do not charge for being long to read
	}
	kept := j.keptRules()
	for i, r := range rules {
		if fires := data.FromInput(tally.Meets[i]); i >= len(kept) {
			t.Pool = append(t.Pool, task.Candidate{Rule: r, Fires: fires})
		} else if j.keptStyle() == task.Vote {
			t.Given = append(t.Given, task.Given{Class: slices.Index(data.Classes, r.Class), Points: kept[i].Points, Fires: fires})
		}
	}
	return t
}
