// Package rule holds models made of IF-THEN rules: their conditions, their text form and their
// predictions.
//
// What is printed is what runs: parsing a model's text gives a model with the same text and the
// same prediction for every row. A test on a missing value is false, except IS MISSING, and an
// unseen category equals none of the known ones. Nothing here prints, or panics on data.
package rule

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ifthen-ml/ifthen/table"
)

// Model is a checked and compiled [Definition]. It never changes, and is safe for concurrent use.
type Model struct {
	def      Definition
	program  *program
	outcomes []outcome // of each rule, and then of the default
	vote     *vote     // nil in a list
	labels   labels
}

// New checks a definition and compiles a copy of it. The copy is tidied: each rule's conditions
// pass through [Merge], values take their known spelling, columns that no rule tests are dropped,
// and so are a column's known values if there are more than 1,000. In a vote, New works out the
// default rule's class, and fills in Start and Doubling.
func New(def Definition) (*Model, error) {
	def = def.clone()
	s, err := schemaOf(def)
	if err != nil {
		return nil, err
	}
	if err := def.resolvePoints(); err != nil {
		return nil, err
	}
	rules := def.withDefault()
	for i := range rules {
		if err := s.resolveRule(&rules[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", def.ruleName(i), err)
		}
	}
	inputs := newInputs(s.fields, rules)
	for i := range rules {
		inputs.respell(rules[i].Conditions)
		rules[i].Conditions = Merge(rules[i].Conditions)
	}
	def.setRules(rules)
	def.Columns = inputs.fields()
	m := &Model{def: def, program: compile(inputs, def), outcomes: outcomesOf(rules, s.classes), labels: newLabels(def, s.classes)}
	if def.Decide == ByPoints {
		m.vote = newVote(def, s.classes)
	}
	return m, nil
}

func schemaOf(def Definition) (*schema, error) {
	if int(def.Decide) >= len(decideNames) {
		return nil, fmt.Errorf("%v is not a way to decide", def.Decide)
	}
	if len(def.Default.Conditions) > 0 {
		return nil, errors.New("the default rule has conditions")
	}
	s := newSchema(def.Missing)
	if err := s.setTarget(def.Target); err != nil {
		return nil, err
	}
	for _, f := range def.Columns {
		if err := s.addColumn(f); err != nil {
			return nil, err
		}
	}
	return s, s.checkClasses(def)
}

// Definition returns a copy of the model as plain data.
func (m *Model) Definition() Definition { return m.def.clone() }

// Classes returns the target's values, in the order of counts and probabilities.
func (m *Model) Classes() []string { return slices.Clone(m.def.Target.Values) }

// Size returns the [Size] of all the rules' conditions together.
func (m *Model) Size() int {
	size := 0
	for _, r := range m.def.Rules {
		size += Size(r.Conditions)
	}
	return size
}

// withDefault returns the rules, and then the default rule.
func (d Definition) withDefault() []Rule { return append(slices.Clip(d.Rules), d.Default) }

// setRules undoes withDefault.
func (d *Definition) setRules(rules []Rule) {
	d.Rules, d.Default = rules[:len(rules)-1], rules[len(rules)-1]
}

func (d Definition) ruleName(i int) string {
	if i == len(d.Rules) {
		return "the default rule"
	}
	return fmt.Sprintf("rule %d", i+1)
}

func (d Definition) clone() Definition {
	d.Target = cloneField(d.Target)
	d.Columns = mapped(d.Columns, cloneField)
	d.Missing = slices.Clone(d.Missing)
	d.Rules = mapped(d.Rules, Rule.clone)
	d.Default = d.Default.clone()
	d.Start, d.Lean = slices.Clone(d.Start), slices.Clone(d.Lean)
	d.Groups = slices.Clone(d.Groups)
	for i, g := range d.Groups {
		d.Groups[i].Values = slices.Clone(g.Values)
	}
	return d
}

func (r Rule) clone() Rule {
	r.Conditions = mapped(r.Conditions, Condition.clone)
	r.Counts = slices.Clone(r.Counts)
	return r
}

func (c Condition) clone() Condition {
	c.Values = slices.Clone(c.Values)
	return c
}

func cloneField(f table.Field) table.Field {
	f.Values = slices.Clone(f.Values)
	return f
}

// mapped returns the result of f for each item. It is never nil, so JSON shows it as a list.
func mapped[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
