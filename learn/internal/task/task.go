// Package task holds what every family of learners is given.
package task

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/ifthen-ml/ifthen/internal/search"
	"github.com/ifthen-ml/ifthen/rule"
)

// Fit learns the body of a model: its way of deciding, its rules and its default rule.
type Fit func(context.Context, *Task) (rule.Definition, error)

// Task is one run of a learner, on data with at least two classes.
type Task struct {
	Data     *search.Data
	Limits   Limits
	Seed     uint64
	Progress func(done float64, doing string) // never nil
}

// Random returns a new generator for the task's seed.
func (t *Task) Random() *rand.Rand { return rand.New(rand.NewPCG(t.Seed, 0x1f7e)) }

// Limits bound the final model.
type Limits struct{ Rules, Length, Conditions int }

// NewLimits takes zero to mean no limit.
func NewLimits(rules, length, conditions int) Limits {
	orNone := func(limit int) int {
		if limit == 0 {
			return math.MaxInt32
		}
		return limit
	}
	return Limits{orNone(rules), min(orNone(length), orNone(conditions)), orNone(conditions)}
}
