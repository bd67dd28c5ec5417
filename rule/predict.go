package rule

import (
	"context"

	"github.com/ifthen-ml/ifthen/internal/bitset"
	"github.com/ifthen-ml/ifthen/table"
)

// Predictions holds a model's answer for each row of a table.
type Predictions struct {
	// Unseen lists the categories that the model does not know, by column and then by value.
	Unseen []Unseen

	model    *Model
	deciders []int32
}

// Predict classifies each row. Columns are matched by name and read with the model's types; those
// that no rule tests, the target among them, are never consulted.
func (m *Model) Predict(ctx context.Context, t *table.Table) (*Predictions, error) {
	return m.PredictRows(ctx, t, rowsOf(t))
}

// PredictRows is [Model.Predict] for a table of a stated length. A table without columns has no
// length of its own, and is all that a model without conditions needs.
func (m *Model) PredictRows(ctx context.Context, t *table.Table, rows int) (*Predictions, error) {
	b, err := m.program.bind(t, rows)
	if err != nil {
		return nil, err
	}
	deciders, err := b.firstMatches(ctx)
	if err != nil {
		return nil, err
	}
	return &Predictions{Unseen: b.unseen, model: m, deciders: deciders}, nil
}

// Coverage returns for each rule, the default aside, the rows that meet its conditions, whatever
// the rules before it do. Row i is bit i%64 of word i/64.
func (m *Model) Coverage(ctx context.Context, t *table.Table) ([][]uint64, error) {
	b, err := m.program.bind(t, rowsOf(t))
	if err != nil {
		return nil, err
	}
	masks := make([][]uint64, len(b.rules))
	for rule := range masks {
		masks[rule] = bitset.New(b.rows)
	}
	err = b.eachChunk(ctx, func() {
		for rule, mask := range masks {
			b.fire(mask[b.start/64:][:len(b.all)], b.all, rule)
		}
	})
	if err != nil {
		return nil, err
	}
	return masks, nil
}

// rowsOf leaves it to bind to report a nil.
func rowsOf(t *table.Table) int {
	if t == nil || len(t.Columns) > 0 && t.Columns[0] == nil {
		return 0
	}
	return t.Len()
}

// Len returns the number of rows.
func (p *Predictions) Len() int { return len(p.deciders) }

// Class returns a row's class, as an index into [Model.Classes].
func (p *Predictions) Class(row int) int { return p.model.outcomes[p.deciders[row]].class }

// Label returns the name of a row's class.
func (p *Predictions) Label(row int) string { return p.model.def.Target.Values[p.Class(row)] }

// Probabilities is [Prediction.Probabilities] for a row.
func (p *Predictions) Probabilities(row int, into []float64) []float64 {
	return p.model.prediction(int(p.deciders[row])).Probabilities(into)
}

// Rules is [Prediction.Rules] for a row.
func (p *Predictions) Rules(row int, into []int) []int {
	return p.model.prediction(int(p.deciders[row])).Rules(into)
}

// Prediction is a model's answer for one row.
type Prediction struct {
	Class string

	model   *Model
	decider int
}

func (m *Model) prediction(decider int) Prediction {
	return Prediction{Class: m.def.Target.Values[m.outcomes[decider].class], model: m, decider: decider}
}

// Probabilities returns one for each of [Model.Classes], overwriting into if it has room. They are
// the deciding rule's counts with Laplace's correction; a rule without counts gives its class 1.
func (p Prediction) Probabilities(into []float64) []float64 {
	return p.model.outcomes[p.decider].probabilities(len(p.model.def.Target.Values), into)
}

// Rules returns the indexes of the rules that decided the row, overwriting into if it has room.
// The default rule's index is the number of other rules.
func (p Prediction) Rules(into []int) []int { return append(into[:0], p.decider) }
