package learn

import (
	"slices"
	"strings"

	"github.com/ifthen-ml/ifthen/internal/suggest"
	"github.com/ifthen-ml/ifthen/learn/internal/auto"
	"github.com/ifthen-ml/ifthen/learn/internal/ripper"
	"github.com/ifthen-ml/ifthen/learn/internal/task"
)

// DefaultLearner is used when Options names none.
const DefaultLearner = "auto"

// Learner is a way to learn a model.
type Learner struct {
	Name    string
	Summary string

	fit task.Fit
	can ability
}

// ability is what a learner can honour, beside limits, goals and costs, which all do.
type ability uint8

const (
	makesLists ability = 1 << iota // so it can follow a person's list
	makesVotes                     // and can add to a person's vote
	takesShape                     // Style, Detail and Monotone
)

var learners = []Learner{
	{"auto", "a short decision list, or a vote by points where that is clearly better", auto.Fit, makesLists | makesVotes | takesShape},
	{"ripper", "a decision list, pruned and then optimised for a short description", ripper.Ripper, makesLists},
	{"irep", "a decision list, each rule pruned once on held-out rows", ripper.IREP, makesLists},
}

// Learners lists the learners.
func Learners() []Learner { return slices.Clone(learners) }

// learner returns the learner that the options name.
func (o Options) learner() (Learner, error) {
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

// check refuses the options that a learner would have to ignore.
func (l Learner) check(o Options) error {
	for _, option := range []struct {
		name  string
		given bool
		needs ability
	}{
		{"--style", o.Style != "", takesShape},
		{"--detail", o.Detail != "", takesShape},
		{"--monotone", len(o.Monotone) > 0, takesShape},
		{"--from with a list", o.keptStyle() == task.List, makesLists},
		{"--from with a vote", o.keptStyle() == task.Vote, makesVotes},
	} {
		if option.given && l.can&option.needs == 0 {
			return badOption("%s cannot honour %s; leave it out, or use --learner %s", l.Name, option.name, DefaultLearner)
		}
	}
	return nil
}
