package export

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ifthen-ml/ifthen/internal/facts"
	"github.com/ifthen-ml/ifthen/internal/logic"
	"github.com/ifthen-ml/ifthen/internal/related/feature"
	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

// This file reads the features of a model of facts or related tables, for SQL and Prolog alike.

// sumDigits is the significant digits to which a sum is rounded, so that 0.1 + 0.2 is 0.3.
const sumDigits = 12

var aggregateKinds = map[facts.Kind]feature.Kind{
	facts.Count: feature.Count, facts.Sum: feature.Sum, facts.Mean: feature.Mean,
	facts.Min: feature.Min, facts.Max: feature.Max, facts.Value: feature.Value,
}

// world is a model whose features have been read. A column is in goals, in paths, or else plain.
type world struct {
	*rule.Relations
	model *rule.Model
	def   rule.Definition
	store *logic.Store

	head  logic.Term // of facts: the target, with the variables 0, 1, ...
	goals map[string]facts.Feature
	paths map[string]feature.Feature
}

func newWorld(m *rule.Model) (*world, error) {
	def := m.Definition()
	w := &world{
		Relations: def.Relations, model: m, def: def, store: logic.NewStore(),
		goals: map[string]facts.Feature{}, paths: map[string]feature.Feature{},
	}
	if w.Head != "" {
		var err error
		if w.head, _, err = w.store.Parse(w.Head, nil); err != nil {
			return nil, fmt.Errorf("the examples line: %w", err)
		}
	}
	for _, f := range def.Columns {
		if err := w.parse(f.Name); err != nil {
			return nil, m.FeatureError(f.Name, err)
		}
	}
	return w, nil
}

func (w *world) parse(column string) error {
	definition, ok := rule.Feature(column)
	switch {
	case !ok && w.Head != "":
		return errors.New("a model of facts tests only features, which stand in braces")
	case !ok:
	default:
		goal, err := facts.ParseFeature(w.store, w.Head, definition)
		if w.Head != "" || w.Clauses || goal.Kind == facts.Own {
			w.goals[column] = goal
			return err
		}
		w.paths[column], err = feature.Parse(w.Relations, definition)
		return err
	}
	return nil
}

// fields returns the columns that the model knows of a table. Those of the examples end with any
// that only the rules name.
func (w *world) fields(name string) (fields []table.Field) {
	for _, t := range w.Tables {
		if t.Name == name {
			fields = slices.Clone(t.Fields)
		}
	}
	if name != w.Table {
		return fields
	}
	for _, f := range w.def.Columns {
		if _, known := feature.Field(w.Relations, name, f.Name); !known && !w.IsFeature(f.Name) {
			fields = append(fields, f)
		}
	}
	return fields
}

// place returns the index of a column among its table's fields.
func (w *world) place(ref rule.Ref) (int, error) {
	i := slices.IndexFunc(w.fields(ref.Table), func(f table.Field) bool { return f.Name == ref.Column })
	if i < 0 {
		return 0, fmt.Errorf("the model does not declare %q; add it to that table's line", ref.String())
	}
	return i, nil
}

// cutoffPath returns the steps from an example up to the row that holds its cutoff.
func (w *world) cutoffPath() (feature.Path, error) {
	paths := map[string]feature.Path{w.Table: nil}
	for queue := []string{w.Table}; len(queue) > 0; queue = queue[1:] {
		if queue[0] == w.Cutoff.Table {
			return paths[queue[0]], nil
		}
		for _, step := range feature.Steps(w.Relations, queue[0]) {
			if _, met := paths[step.To().Table]; step.Up && !met {
				paths[step.To().Table], queue = append(slices.Clip(paths[queue[0]]), step), append(queue, step.To().Table)
			}
		}
	}
	return nil, fmt.Errorf("no key leads from the examples up to the cutoff %q", w.Cutoff.String())
}

// needsCutoff reports whether a feature's value depends on the example's cutoff.
func (w *world) needsCutoff(f feature.Feature) bool {
	return f.Kind == feature.Since || slices.ContainsFunc(f.Path, func(s feature.Step) bool { return len(feature.Dates(w.Relations, s.To().Table)) > 0 })
}

// general returns a call with the variables 0, 1, ...
func (w *world) general(p logic.Predicate) logic.Term {
	args := make([]logic.Term, p.Arity)
	for i := range args {
		args[i] = w.store.Var(i)
	}
	return w.store.Compound(p.Name, args...)
}

// walk visits a term and all within it.
func (w *world) walk(t logic.Term, visit func(logic.Term)) {
	visit(t)
	for _, arg := range w.store.Args(t) {
		w.walk(arg, visit)
	}
}

// calls counts the times that a goal names a predicate.
func (w *world) calls(goal logic.Term, p logic.Predicate) (n int) {
	w.walk(goal, func(t logic.Term) {
		if w.store.Is(t, p.Name, p.Arity) {
			n++
		}
	})
	return n
}

// clauses returns those of a model of clauses, in order.
func (w *world) clauses() (clauses []facts.Feature) {
	for _, r := range w.def.Rules {
		if w.Clauses {
			clauses = append(clauses, w.goals[r.Conditions[0].Column])
		}
	}
	return clauses
}

func (w *world) isRecursive() bool {
	return slices.ContainsFunc(w.clauses(), func(c facts.Feature) bool { return w.calls(c.Goal, w.store.PredicateOf(c.Head)) > 0 })
}
