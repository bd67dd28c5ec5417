package rule

import (
	"context"
	"slices"
)

// This file decides as a decision list does: the first rule that fires settles the row.

// outcome is what a rule says about the rows that it decides.
type outcome struct {
	class  int
	counts []float64
	prior  float64 // added to each count
	unit   float64 // divides the counts, so that their sum cannot overflow
	total  float64 // of the counts and priors, in units
}

// outcomesOf applies Laplace's correction. Its one row for each class would swamp small weights,
// so the prior is never more than the model's smallest positive count.
func outcomesOf(rules []Rule, classes map[string]int) []outcome {
	prior := 1.0
	for _, r := range rules {
		for _, count := range r.Counts {
			if count > 0 {
				prior = min(prior, count)
			}
		}
	}
	return mapped(rules, func(r Rule) outcome {
		o := outcome{class: classes[r.Class], counts: r.Counts, prior: prior, unit: 1}
		if r.Counts != nil && slices.Max(r.Counts) > 0x1p900 {
			o.unit = 0x1p100
		}
		for class := range r.Counts {
			o.total += o.share(class)
		}
		return o
	})
}

func (o *outcome) share(class int) float64 { return (o.counts[class] + o.prior) / o.unit }

func (o *outcome) probabilities(classes int, into []float64) []float64 {
	into = slices.Grow(into[:0], classes)[:classes]
	if o.counts == nil {
		clear(into)
		into[o.class] = 1
		return into
	}
	for class := range into {
		into[class] = o.share(class) / o.total
	}
	return into
}

// firstMatches returns the rule that decides each row.
func (b *batch) firstMatches(ctx context.Context) ([]int32, error) {
	deciders := make([]int32, b.rows)
	open, fired := b.newSet(), b.newSet()
	err := b.eachChunk(ctx, func() {
		open, fired = open[:len(b.all)], fired[:len(b.all)]
		copy(open, b.all)
		chunk := deciders[b.start:b.end]
		for rule := range b.rules {
			if !b.fire(fired, open, rule) {
				continue
			}
			for row := range fired.All() {
				chunk[row] = int32(rule)
			}
			if isEmpty(open.AndNot(open, fired)) {
				return
			}
		}
		for row := range open.All() {
			chunk[row] = int32(len(b.rules))
		}
	})
	return deciders, err
}

// firstMatch returns the rule that decides one row, given as a value for each input.
func (p *program) firstMatch(values []float64) int {
	for rule := range p.rules {
		if p.fires(rule, values) {
			return rule
		}
	}
	return len(p.rules)
}
