package rule

import (
	"context"
	"slices"

	"github.com/ifthen-ml/ifthen/internal/bitset"
	"github.com/ifthen-ml/ifthen/table"
)

// Predictions holds a model's answer for each row of a table. To bound its memory, a vote of more
// than 256 rules may read the table again, so leave that unchanged while the answers are in use.
type Predictions struct {
	// Unseen lists the categories that the model does not know, by column and then by value.
	Unseen []Unseen

	model   *Model
	answers []int32  // for each row: in a list the rule that decided, in a vote the class
	kept    []uint64 // in a vote, a set of the rules that fired for each of the first rows
	batch   *batch   // to test the other rows again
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
	p := &Predictions{Unseen: b.unseen, model: m}
	if m.vote == nil {
		p.answers, err = b.firstMatches(ctx)
	} else if p.answers, p.kept, err = b.votes(ctx, m.vote); len(p.kept) < rows*m.vote.words {
		p.batch = b
	}
	if err != nil {
		return nil, err
	}
	return p, nil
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
func (p *Predictions) Len() int { return len(p.answers) }

// Class returns a row's class, as an index into [Model.Classes].
func (p *Predictions) Class(row int) int {
	if p.model.vote != nil {
		return int(p.answers[row])
	}
	return p.model.outcomes[p.answers[row]].class
}

// Label returns the name of a row's class.
func (p *Predictions) Label(row int) string { return p.model.def.Target.Values[p.Class(row)] }

// Probabilities is [Prediction.Probabilities] for a row.
func (p *Predictions) Probabilities(row int, into []float64) []float64 {
	var room inlineRules
	return p.model.probabilities(int(p.answers[row]), p.fired(row, &room), into)
}

// Rules is [Prediction.Rules] for a row.
func (p *Predictions) Rules(row int, into []int) []int {
	var room inlineRules
	return p.model.rules(int(p.answers[row]), p.fired(row, &room), into)
}

// Points is [Prediction.Points] for a row.
func (p *Predictions) Points(row int, into []int) []int {
	var room inlineRules
	return p.model.points(p.fired(row, &room), into)
}

// fired returns the rules of a vote that fired on a row. Room must be empty.
func (p *Predictions) fired(row int, room *inlineRules) bitset.Set {
	v := p.model.vote
	if v == nil {
		return nil
	}
	if (row+1)*v.words <= len(p.kept) {
		return p.kept[row*v.words:][:v.words]
	}
	fired := slices.Grow(room[:0], v.words)[:v.words]
	p.batch.markFiring(fired, p.batch.row(row, make([]float64, 0, 64)))
	return fired
}

// inlineRules holds a set of up to 4,096 rules without allocating.
type inlineRules [64]uint64

// Prediction is a model's answer for one row.
type Prediction struct {
	Class string

	model   *Model
	decider int         // in a list
	few     inlineRules // in a vote, the rules that fired
	many    *bitset.Set // or these, if the vote has too many
}

func (m *Model) prediction(decider int) Prediction {
	return Prediction{Class: m.def.Target.Values[m.outcomes[decider].class], model: m, decider: decider}
}

func (p *Prediction) fired() bitset.Set {
	switch {
	case p.model.vote == nil:
		return nil
	case p.many != nil:
		return *p.many
	}
	return p.few[:p.model.vote.words]
}

// Probabilities returns one for each of [Model.Classes], overwriting into if it has room. In a list
// they are the deciding rule's counts with Laplace's correction, and a rule without counts gives its
// class 1. In a vote they are in proportion to 2^(points/Doubling).
func (p Prediction) Probabilities(into []float64) []float64 {
	return p.model.probabilities(p.decider, p.fired(), into)
}

// Rules returns the indexes of the rules that decided the row, overwriting into if it has room: in a
// vote, all that fired. If none did it gives the default rule, whose index is the number of others.
func (p Prediction) Rules(into []int) []int { return p.model.rules(p.decider, p.fired(), into) }

// Points returns for each of [Model.Classes] its Start and the points of its rules that fired,
// overwriting into if it has room. Lean is not included. For a list the result is empty.
func (p Prediction) Points(into []int) []int { return p.model.points(p.fired(), into) }

func (m *Model) probabilities(decider int, fired bitset.Set, into []float64) []float64 {
	if m.vote != nil {
		return m.vote.probabilities(addUp(m.vote, fired, into))
	}
	return m.outcomes[decider].probabilities(len(m.def.Target.Values), into)
}

func (m *Model) rules(decider int, fired bitset.Set, into []int) []int {
	if m.vote != nil {
		return m.vote.rulesIn(fired, into)
	}
	return append(into[:0], decider)
}

func (m *Model) points(fired bitset.Set, into []int) []int {
	if m.vote != nil {
		return addUp(m.vote, fired, into)
	}
	return into[:0]
}
