package report

import (
	"fmt"
	"slices"

	"github.com/ifthen-ml/ifthen/rule"
)

// This file hands the model to predict.js. Unlike the model's own JSON, it gives each test once and
// leaves out counts of zero, which keeps thousands of rules and hundreds of classes small.

type formModel struct {
	Decide    string       `json:"decide"`
	Classes   []string     `json:"classes"`
	Missing   []string     `json:"missing"`
	Columns   []formColumn `json:"columns"`
	Tests     []formTest   `json:"tests"`
	Rules     []formRule   `json:"rules"` // the default rule is last
	Start     []int        `json:"start,omitempty"`
	Lean      []int        `json:"lean,omitempty"`
	Doubling  int          `json:"doubling,omitempty"`
	Smoothing float64      `json:"smoothing"`
	Positive  int          `json:"positive"`
	Threshold *float64     `json:"threshold,omitempty"`
}

type formColumn struct {
	Label   string   `json:"label"`
	Kind    string   `json:"kind"`
	Unit    string   `json:"unit,omitempty"`
	AnyCase bool     `json:"anyCase,omitempty"`
	Listed  bool     `json:"listed,omitempty"`
	Paired  bool     `json:"paired,omitempty"`
	Values  []string `json:"values,omitempty"` // those listed, or else those that the model mentions
	Labels  []string `json:"labels,omitempty"`

	Factor *formFactor `json:"factor,omitempty"`
}

type formFactor struct {
	Order      int         `json:"order"`
	Values     []string    `json:"values,omitempty"`
	Counts     [][]float64 `json:"counts,omitempty"`
	Means      []float64   `json:"means,omitempty"`
	Deviations []float64   `json:"deviations,omitempty"`
}

type formTest struct {
	Column    int      `json:"column"`
	Op        string   `json:"op"`
	Number    float64  `json:"number"`
	Values    []string `json:"values,omitempty"`
	Other     *int     `json:"other,omitempty"`
	OrMissing bool     `json:"orMissing,omitempty"`
}

type formRule struct {
	Tests  []int           `json:"if"`
	Class  int             `json:"then"`
	Points int             `json:"points,omitempty"`
	Counts map[int]float64 `json:"counts,omitzero"`
}

// Form returns the model for the form that tries a row.
func (p *page) Form() formModel {
	def := p.Def
	m := formModel{
		Decide: def.Decide.String(), Missing: append([]string{}, def.Missing...), Columns: []formColumn{}, Tests: []formTest{},
		Start: def.Start, Lean: def.Lean, Doubling: def.Doubling,
	}
	for _, class := range def.Target.Values {
		m.Classes = append(m.Classes, visible(class))
	}
	if t := def.Threshold; t != nil {
		m.Positive, m.Threshold = p.classes[t.Class], &t.Probability
	}
	columns := map[string]int{}
	for i, f := range def.Columns {
		columns[f.Name] = i
		m.Columns = append(m.Columns, formColumn{
			Label: visible(f.Name), Kind: f.Kind.String(), Unit: f.Format.Unit, AnyCase: f.Format.AnyCase,
			Listed: len(f.Values) > 0, Values: f.Values,
		})
	}
	met := map[string]int{}
	for _, r := range append(slices.Clip(def.Rules), def.Default) {
		entry := formRule{Tests: []int{}, Class: p.classes[r.Class], Points: r.Points}
		if !p.IsPoints() {
			entry.Counts = sparse(r.Counts)
		}
		for _, c := range r.Conditions {
			key := fmt.Sprintf("%#v", c)
			if _, ok := met[key]; !ok {
				met[key] = len(m.Tests)
				m.addTest(c, columns)
			}
			entry.Tests = append(entry.Tests, met[key])
		}
		m.Rules = append(m.Rules, entry)
	}
	if def.Bayes != nil {
		m.Smoothing = def.Bayes.Smoothing
		for i, f := range def.Bayes.Factors {
			column := &m.Columns[columns[f.Column]]
			column.Factor = &formFactor{i, f.Values, f.Counts, f.Means, f.Deviations}
			column.mention(f.Values)
		}
	}
	for i := range m.Columns {
		for _, value := range m.Columns[i].Values {
			m.Columns[i].Labels = append(m.Columns[i].Labels, visible(value))
		}
	}
	return m
}

func (m *formModel) addTest(c rule.Condition, columns map[string]int) {
	t := formTest{Column: columns[c.Column], Op: c.Op.String(), Number: c.Number, Values: c.Values, OrMissing: c.OrMissing}
	if c.Other != "" {
		t.Other = new(columns[c.Other])
		m.Columns[t.Column].Paired, m.Columns[*t.Other].Paired = true, true
	}
	m.Columns[t.Column].mention(c.Values)
	m.Tests = append(m.Tests, t)
}

func (c *formColumn) mention(values []string) {
	for _, value := range values {
		if !c.Listed && !slices.Contains(c.Values, value) {
			c.Values = append(c.Values, value)
		}
	}
}

// sparse keeps counts that are all zero apart from no counts, since they give other probabilities.
func sparse(counts []float64) map[int]float64 {
	if counts == nil {
		return nil
	}
	kept := map[int]float64{}
	for class, n := range counts {
		if n > 0 {
			kept[class] = n
		}
	}
	return kept
}
