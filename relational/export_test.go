package relational

import (
	"context"
	"slices"

	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/table"
)

// TrainWithout trains as a fold does, with the classes of some examples withheld.
func (d *Data) TrainWithout(ctx context.Context, withheld []int, o learn.Options) (Result, error) {
	o, err := d.settle(o)
	if err != nil {
		return Result{}, err
	}
	t := without(d.examples(), func(string) bool { return false })
	target := *t.Columns[len(t.Columns)-1]
	target.Codes = slices.Clone(target.Codes)
	for _, row := range withheld {
		target.Codes[row] = table.MissingCode
	}
	t.Columns[len(t.Columns)-1] = &target
	return d.train(ctx, t, o)
}
