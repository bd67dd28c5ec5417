package learn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ifthen-ml/ifthen/internal/suggest"
	"github.com/ifthen-ml/ifthen/learn/internal/ripper"
	"github.com/ifthen-ml/ifthen/learn/internal/task"
)

// DefaultLearner is used when Options names none.
const DefaultLearner = "ripper"

// Learner is a way to learn a model.
type Learner struct {
	Name    string
	Summary string

	fit task.Fit
}

var learners = []Learner{
	{"ripper", "a decision list, pruned and then optimised for a short description", ripper.Ripper},
	{"irep", "a decision list, each rule pruned once on held-out rows", ripper.IREP},
}

// Learners lists the learners.
func Learners() []Learner { return slices.Clone(learners) }

// OptionError is a mistake in the options that no data could put right.
type OptionError struct{ Message string }

func (e *OptionError) Error() string { return e.Message }

func badOption(format string, args ...any) error {
	return &OptionError{fmt.Sprintf(format, args...)}
}

// Validate checks what can be checked without the data. Any error is an [*OptionError].
func (o Options) Validate() error {
	_, err := o.learner()
	return err
}

// learner returns the learner that the options name, if it can honour them.
func (o Options) learner() (Learner, error) {
	for _, setting := range []struct {
		flag  string
		value int
	}{{"threads", o.Threads}, {"max-rules", o.MaxRules}, {"max-length", o.MaxLength}, {"max-conditions", o.MaxConditions}} {
		if setting.value < 0 {
			return Learner{}, badOption("--%s cannot be negative", setting.flag)
		}
	}
	name := o.Learner
	if name == "" {
		name = DefaultLearner
	}
	var names []string
	for _, l := range learners {
		if strings.EqualFold(l.Name, name) {
			return l, nil
		}
		names = append(names, l.Name)
	}
	return Learner{}, badOption("there is no learner %q; %s", name, suggest.Hint(name, names))
}
