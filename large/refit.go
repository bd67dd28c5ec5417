package large

import (
	"context"
	"errors"

	"github.com/ifthen-ml/ifthen/internal/study"
	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/rule"
)

// Refitted is a model with its figures renewed from the whole table.
type Refitted struct {
	learn.Refitted
	Passes int
}

// Refit is [learn.Refit] within a budget, as [Train] has one.
func Refit(ctx context.Context, t *Table, model *rule.Model, with learn.RefitOptions, memory int64) (*Refitted, error) {
	if model == nil {
		return nil, errors.New("there is no model to refit")
	}
	o := learn.Options{From: model, Weight: with.Weight, WeightsAre: with.WeightsAre, Threads: with.Threads, Note: with.Note}
	r, err := startRun(ctx, t, o, memory)
	if err != nil {
		return nil, err
	}
	size := min(r.room, firstRows)
	if r.fits() {
		size = r.room
	} else {
		with.Note = nil // its figures would be the sample's
	}
	sample, err := r.draw(ctx, size, nil)
	if err != nil {
		return nil, err
	}
	// On a sample, this checks the columns and finds any new classes.
	refitted, err := learn.Refit(ctx, model, sample.Table, with)
	if err != nil {
		return nil, err
	}
	if r.fits() {
		return &Refitted{*refitted, r.passesMade()}, nil
	}
	renewed := refitted.Model
	if model.Decide() == rule.ByPoints {
		o.Note = nil
		if r.study, err = study.Begin[learn.Result](o); err != nil {
			return nil, err
		}
		if err := r.study.Look(ctx, sample.Table, sample.Stands); err != nil {
			return nil, err
		}
	}
	if renewed, err = r.renew(ctx, model, renewed); err != nil {
		return nil, err
	}
	changes := learn.Compare(model, renewed, r.options.Note)
	return &Refitted{learn.Refitted{Model: renewed, Rows: int(r.rows), Changes: changes}, r.passesMade()}, nil
}

// renew gives a model that was refitted to a sample the figures of all rows.
func (r *run) renew(ctx context.Context, original, model *rule.Model) (*rule.Model, error) {
	counts, err := r.census(ctx, model, model, isOrdered(model))
	if err != nil {
		return nil, err
	}
	def := withCounts(model, counts)
	if def.Decide == rule.ByPoints {
		// The sample may have left a rule no points, and so no sign.
		for i, each := range original.Definition().Rules {
			def.Rules[i].Points = each.Points
		}
	}
	if model, err = rule.New(def); err != nil {
		return nil, err
	}
	if def.Decide == rule.ByPoints {
		tally, err := r.tally(ctx, model, counts)
		if err != nil {
			return nil, err
		}
		if model, err = r.study.RefitPoints(ctx, model, tally); err != nil {
			return nil, err
		}
	}
	return r.withKnownValues(model)
}
