package eval

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/table"
)

// Rung is one setting of a learner's size, and how it did. With neither field set, it is the
// options as they were given.
type Rung struct {
	MaxConditions int
	Detail        string
	*Validation
}

// Frontier cross-validates one learner at several sizes, on the same folds: with MaxConditions of
// 1, 2, 4 and so on below the mean size that the options give, with the options themselves, and
// for the learner auto at each level of detail. The rungs are in order of size.
func Frontier(ctx context.Context, t *table.Table, o learn.Options, plan Plan) ([]Rung, error) {
	o.Learner = cmp.Or(o.Learner, learn.DefaultLearner)
	r, err := newRun(ctx, t, o, plan)
	if err != nil {
		return nil, err
	}
	o = r.options
	given, err := r.validate(ctx, o, r.meter(0, 1, o.Learner))
	if err != nil {
		return nil, err
	}
	rungs := make([]Rung, bits.Len(uint(max(math.Ceil(given.Size())-1, 0))))
	for i := range rungs {
		rungs[i].MaxConditions = 1 << i
	}
	if o.From != nil { // its rules count toward a limit
		rungs = slices.DeleteFunc(rungs, func(r Rung) bool { return r.MaxConditions < o.From.Size() })
	}
	isAuto, detail := strings.EqualFold(o.Learner, "auto"), o.Detail
	if plan.Train == nil { // a trainer may choose another
		detail = cmp.Or(detail, "medium")
	}
	if isAuto {
		for _, level := range []string{"low", "medium", "high", "max"} {
			rungs = append(rungs, Rung{Detail: level})
		}
	}
	if !isAuto || detail == "" {
		rungs = append(rungs, Rung{})
	}
	for i := range rungs {
		rung, sized := &rungs[i], o
		sized.MaxConditions, sized.Detail = cmp.Or(rung.MaxConditions, o.MaxConditions), cmp.Or(rung.Detail, o.Detail)
		if rung.MaxConditions == 0 && cmp.Or(rung.Detail, detail) == detail {
			rung.Validation = given
		} else if rung.Validation, err = r.validate(ctx, sized, r.meter(i, len(rungs), "other sizes")); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(rungs, func(a, b Rung) int { return cmp.Compare(a.Size(), b.Size()) })
	return rungs, nil
}
