// Package eval measures models: one model on a table, and learners by cross-validation.
//
// Every row that has a class is scored. One whose class the model does not know counts as wrong,
// so a figure is never flattered by leaving rows out.
package eval

import (
	"context"
	"errors"
	"fmt"

	"github.com/ifthen-ml/ifthen/quality"
	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

// Result is how a model did on some rows.
type Result struct {
	Confusion
	Rows       int // the rows scored, whatever their weights
	Unlabelled int // the rows left out because they have no class
	// Rules holds the rows that each rule decided, and last those left to the default rule.
	Rules []quality.Counts
}

// Evaluate scores a model on a table, which must have the model's target column. Weight names a
// column of row weights, or is empty.
func Evaluate(ctx context.Context, model *rule.Model, t *table.Table, weight string) (*Result, error) {
	predictions, err := model.Predict(ctx, t)
	if err != nil {
		return nil, err
	}
	tally := NewTally(model, weight)
	if err := tally.Add(t, predictions); err != nil {
		return nil, err
	}
	return tally.Result()
}

// Recorded returns how a model did on its training rows, from the counts that it carries. With
// no need of the data, it costs nothing. It reports false for a model without counts. Counts do
// not tell rows from weights, so Rows and Unlabelled are left at zero.
func Recorded(model *rule.Model) (*Result, bool) {
	def := model.Definition()
	if def.Decide != rule.FirstMatch {
		return nil, false
	}
	tally := NewTally(model, "")
	for i, r := range append(def.Rules, def.Default) {
		if r.Counts == nil {
			return nil, false
		}
		for actual, rows := range r.Counts {
			tally.result.Cells[actual][tally.ruleClass[i]] += rows
			tally.result.Rules[i].Add(actual == tally.ruleClass[i], rows)
		}
	}
	result, err := tally.Result()
	return result, err == nil
}

// problem returns an error about a table, led by its name.
func problem(tableName, format string, args ...any) error {
	message := fmt.Sprintf(format, args...)
	if tableName != "" {
		message = tableName + ": " + message
	}
	return errors.New(message)
}
