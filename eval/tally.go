package eval

import (
	"errors"
	"fmt"
	"math"

	"github.com/ifthen-ml/ifthen/quality"
	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

// mostUnknown bounds the classes beyond a model's own, and so the memory of a tally.
const mostUnknown = 5000

// Tally scores a model on rows that arrive in batches. It is not safe for concurrent use, and
// sums of weights depend on the order of the batches in their last digits.
type Tally struct {
	target    table.Field
	missing   []string
	weight    string
	matcher   *table.Matcher
	unknown   map[string]int // where each class that the model lacks is in the result
	ruleClass []int
	rowsSeen  int
	result    Result
}

// NewTally returns an empty tally. Weight names a column of row weights, or is empty.
func NewTally(model *rule.Model, weight string) *Tally {
	def := model.Definition()
	t := &Tally{
		target: def.Target, missing: def.Missing, weight: weight,
		matcher: table.NewMatcher(def.Target), unknown: map[string]int{},
	}
	index := indexOf(def.Target.Values)
	for _, r := range append(def.Rules, def.Default) {
		t.ruleClass = append(t.ruleClass, index[r.Class])
	}
	t.result = Result{Confusion: newConfusion(def.Target.Values), Rules: make([]quality.Counts, len(t.ruleClass))}
	return t
}

// Add scores the model's predictions for a batch, which has the target column and the weights.
// After an error the tally is of no further use.
func (t *Tally) Add(batch *table.Table, predictions *rule.Predictions) error {
	if predictions.Len() != batch.Len() {
		return fmt.Errorf("there are %d predictions for %d rows", predictions.Len(), batch.Len())
	}
	target, err := batch.Column(t.target.Name)
	if err != nil {
		return err
	}
	if target, err = target.As(t.target, t.missing); err != nil {
		return err
	}
	weights, err := t.weights(batch, target)
	if err != nil {
		return err
	}
	const unresolved = -1
	classOf := make([]int, len(target.Values))
	for code := range classOf {
		classOf[code] = unresolved
	}
	r := &t.result
	var fired []int
	for row, code := range target.Codes {
		if code == table.MissingCode {
			r.Unlabelled++
			continue
		}
		if classOf[code] == unresolved {
			if classOf[code], err = t.class(target.Values[code]); err != nil {
				return err
			}
		}
		actual, weight := classOf[code], 1.0
		if weights != nil {
			weight = weights[row]
		}
		r.Rows++
		r.Cells[actual][predictions.Class(row)] += weight
		fired = predictions.Rules(row, fired)
		for _, i := range fired {
			r.Rules[i].Add(actual == t.ruleClass[i], weight)
		}
	}
	t.rowsSeen += batch.Len()
	return nil
}

// class returns the place of a class in the result, and adds one that the model does not know.
func (t *Tally) class(name string) (int, error) {
	if code, ok := t.matcher.Match(name); ok {
		return int(code), nil
	}
	if _, ok := t.unknown[name]; !ok {
		if len(t.unknown) == mostUnknown {
			return 0, fmt.Errorf("the target %q has more than %d values that the model does not know; "+
				"is this the right column?", t.target.Name, mostUnknown)
		}
		t.unknown[name] = len(t.result.Classes)
		t.result.addClass(name)
	}
	return t.unknown[name], nil
}

func (t *Tally) weights(batch *table.Table, target *table.Column) ([]float64, error) {
	if t.weight == "" {
		return nil, nil
	}
	c, err := batch.Column(t.weight)
	if err != nil {
		return nil, err
	}
	if c.Kind != table.Number {
		return nil, problem(batch.Name, "the weights in %q must be numbers, but the column is a %s", c.Name, c.Kind)
	}
	for row, weight := range c.Numbers {
		if (weight < 0 || math.IsNaN(weight)) && !target.IsMissing(row) {
			return nil, problem(batch.Name, "row %d has a missing or negative weight in %q; make it 0 to leave the row out",
				t.rowsSeen+row+1, c.Name)
		}
	}
	return c.Numbers, nil
}

// Result returns the score, which shares memory with the tally. Having nothing to score is an error.
func (t *Tally) Result() (*Result, error) {
	r := &t.result
	actual := r.Actual()
	total := sum(actual)
	switch {
	case total > 0:
	case r.Rows > 0:
		return nil, errors.New("every row has a weight of 0")
	case r.Unlabelled > 0:
		return nil, fmt.Errorf("the target %q is missing in every row, so there is nothing to score", t.target.Name)
	default:
		return nil, errors.New("there are no rows to score")
	}
	for i, class := range t.ruleClass {
		r.Rules[i].SetTotals(actual[class], total, r.Known)
	}
	return r, nil
}
