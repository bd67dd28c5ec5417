package learn

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/ifthen-ml/ifthen/learn/internal/task"
)

// OptionError is a mistake in the options, and not in the data.
type OptionError struct{ Message string }

func (e *OptionError) Error() string { return e.Message }

func badOption(format string, args ...any) error {
	return &OptionError{fmt.Sprintf(format, args...)}
}

var (
	styles  = map[string]task.Style{"": task.AnyStyle, "list": task.List, "vote": task.Vote}
	details = map[string]task.Detail{"": task.Medium, "low": task.Low, "medium": task.Medium, "high": task.High, "max": task.Max}
)

// Validate checks what can be checked without the data. Any error is an [*OptionError].
func (o Options) Validate() error {
	learner, err := o.learner()
	if err != nil {
		return err
	}
	return cmp.Or(o.checkCounts(), o.checkWeights(), learner.check(o), o.checkShape(), o.checkGoal(), o.checkCost(), o.checkKept())
}

func (o Options) checkCounts() error {
	for _, setting := range []struct {
		flag  string
		value int
	}{{"threads", o.Threads}, {"max-rules", o.MaxRules}, {"max-length", o.MaxLength}, {"max-conditions", o.MaxConditions}} {
		if setting.value < 0 {
			return badOption("--%s cannot be negative", setting.flag)
		}
	}
	return nil
}

func (o Options) checkWeights() error {
	switch {
	case o.WeightsAre == "":
	case o.WeightsAre != "rows" && o.WeightsAre != "importance":
		return badOption("--weights-are cannot be %q; choose rows or importance", o.WeightsAre)
	case o.Weight == "":
		return badOption("--weights-are needs --weight")
	}
	if s := o.Smoothing; s != nil && !(*s >= 0 && *s <= math.MaxFloat32) {
		return badOption("--smoothing must be a number from 0 up, not %v", *s)
	}
	return nil
}

func (o Options) checkShape() error {
	if _, ok := styles[o.Style]; !ok {
		return badOption("--style cannot be %q; choose list or vote", o.Style)
	}
	if _, ok := details[o.Detail]; !ok {
		return badOption("--detail cannot be %q; choose low, medium, high or max", o.Detail)
	}
	for _, name := range sortedKeys(o.Monotone) {
		if direction := o.Monotone[name]; direction != 1 && direction != -1 {
			return badOption("--monotone: the direction of %q must be 1 or -1, not %d", name, direction)
		}
	}
	if len(o.Monotone) > 0 && (o.priced() || o.HasGoal()) && o.style() == task.List {
		return badOption("a goal or a cost changes the classes of a list's rules, which could undo --monotone; use a vote")
	}
	return nil
}

func (o Options) checkGoal() error {
	goals := o.goals()
	for _, g := range goals {
		if !(g.level > 0 && g.level <= 1) {
			return badOption("--%s must be above 0 and at most 1, not %v", g.name, g.level)
		}
	}
	switch {
	case len(goals) == 0:
	case len(goals) > 1:
		return badOption("give --%s or --%s, not both", goals[0].name, goals[1].name)
	case o.priced():
		return badOption("--%s already settles how much to flag, so it cannot go with --cost or --balance", goals[0].name)
	case len(o.positive()) == 0:
		return badOption("--%s needs --positive, to name the class to flag", goals[0].name)
	}
	return nil
}

func (o Options) checkCost() error {
	if o.Balance && len(o.Cost) > 0 {
		return badOption("give --cost or --balance, not both")
	}
	for _, key := range sortedKeys(o.Cost) {
		if price := o.Cost[key]; !(price >= 0) || math.IsInf(price, 0) {
			return badOption("--cost: the price of %q must be a number from 0 up, not %v", key, price)
		}
	}
	return nil
}

// sortedKeys makes the first mistake reported the same on every run.
func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
