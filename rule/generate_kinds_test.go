package rule_test

import (
	"math"
	"slices"

	"pgregory.net/rapid"

	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

// drawAnyWorld is drawWorld for every way to decide.
func drawAnyWorld(t *rapid.T) world {
	return drawWorldOf(t, rule.Decide(rapid.IntRange(0, int(rule.ByBayes)).Draw(t, "decide")))
}

func drawWorldOf(t *rapid.T, decide rule.Decide) world {
	w := drawWorld(t)
	if decide <= rule.ByPoints {
		return w
	}
	d := &w.def
	d.Decide, d.Start, d.Lean = decide, nil, nil
	for i := range d.Rules {
		d.Rules[i].Points = 0
	}
	switch decide {
	case rule.ByTree:
		d.Rules, d.Default, d.Tree = nil, rule.Rule{}, w.drawNode(t, 4)
		return w
	case rule.ByBayes:
		d.Rules, d.Default, d.Bayes = nil, rule.Rule{Counts: w.drawFigures(t, math.Abs)}, w.drawBayes(t)
	default:
	}
	if len(d.Target.Values) > 1 && rapid.IntRange(0, 3).Draw(t, "threshold") == 3 {
		d.Threshold = &rule.Threshold{Class: d.Target.Values[1], Probability: 0.3}
	}
	return w
}

func (w world) drawFigures(t *rapid.T, shape func(float64) float64) []float64 {
	classes := len(w.def.Target.Values)
	return rapid.SliceOfN(rapid.Map(nastyNumber, shape), classes, classes).Draw(t, "figures")
}

func (w world) drawBayes(t *rapid.T) *rule.Bayes {
	b := &rule.Bayes{Smoothing: math.Abs(nastyNumber.Draw(t, "smoothing"))}
	for _, column := range w.def.Columns[rapid.IntRange(0, 1).Draw(t, "unused"):] {
		f := rule.Factor{Column: column.Name, Values: w.categories[column.Name]}
		for range f.Values {
			f.Counts = append(f.Counts, w.drawFigures(t, math.Abs))
		}
		if column.Kind.Ordered() {
			f.Means = w.drawFigures(t, func(n float64) float64 { return n })
			f.Deviations = w.drawFigures(t, func(n float64) float64 { return max(math.Abs(n), 5e-324) })
		}
		b.Factors = append(b.Factors, f)
	}
	return b
}

func (w world) drawNode(t *rapid.T, depth int) *rule.Node {
	if depth == 0 || rapid.IntRange(0, 3).Draw(t, "leaf") == 3 {
		r := w.drawRule(t, 0)
		return &rule.Node{Class: r.Class, Counts: r.Counts}
	}
	f, n := rapid.SampledFrom(w.def.Columns).Draw(t, "column"), &rule.Node{}
	add := func(c rule.Condition) {
		c.Column = f.Name
		n.Branches = append(n.Branches, rule.Branch{Condition: c, Node: w.drawNode(t, depth-1)})
	}
	if f.Kind.Ordered() {
		cut := rapid.SampledFrom(w.numbers).Draw(t, "cut")
		for _, op := range rapid.SampledFrom([][]rule.Op{{rule.LessEqual, rule.Greater}, {rule.GreaterEqual, rule.Less}}).Draw(t, "ops") {
			add(rule.Condition{Op: op, Number: cut})
		}
	} else {
		values := rapid.Permutation(w.categories[f.Name]).Draw(t, "order")
		values = values[rapid.IntRange(0, len(values)-1).Draw(t, "unnamed"):]
		for group := range slices.Chunk(values, rapid.IntRange(1, 2).Draw(t, "group")) {
			add(rule.Condition{Op: []rule.Op{1: rule.Equal, 2: rule.In}[len(group)], Values: group})
		}
	}
	n.Fallback = rapid.IntRange(0, len(n.Branches)-1).Draw(t, "fallback")
	return n
}

// leafOf is the oracle of a tree.
func leafOf(n *rule.Node, data *table.Table, row int) *rule.Node {
	for len(n.Branches) > 0 {
		i := slices.IndexFunc(n.Branches, func(b rule.Branch) bool { return meets([]rule.Condition{b.Condition}, data, row) })
		if i < 0 {
			i = n.Fallback
		}
		n = n.Branches[i].Node
	}
	return n
}
