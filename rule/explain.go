package rule

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ifthen-ml/ifthen/internal/bitset"
	"github.com/ifthen-ml/ifthen/table"
)

// mostMisses keeps an explanation to one screen.
const mostMisses = 5

// Explanation says why a row got its class, and not another. Class, RunnerUp, Scores and Values
// hold for any kind of model; the rest is filled in where the way to decide has such a thing.
type Explanation struct {
	Class    string
	RunnerUp string  // empty if the model has one class
	Scores   []Score // for every class: Class, RunnerUp, and then the others, likeliest first
	Values   []Value // of the columns that the reasons test

	Fired     []Reason // the rule that decided, or all that fired in a vote
	Overruled []Reason // in a list, up to five later rules for other classes that the row meets too
	// Missed holds up to five rules that did not fire, nearest first. In a vote, they would have
	// helped the runner-up. In a list, they come before the deciding rule or give another class.
	Missed []Reason
	Lacked int // in a vote, the points that the runner-up needed to pass Class
}

// Score is how one class stood. Its points are zero unless the model is a vote.
type Score struct {
	Class       string
	Probability float64
	Start       int
	FromRules   int
	Lean        int
}

// Total returns the points that count for the decision.
func (s Score) Total() int { return s.Start + s.FromRules + s.Lean }

// Value is a row's cell, as the model read it.
type Value struct {
	Column  string
	Kind    table.Kind
	Text    string  // empty if the value is missing
	Number  float64 // for a number or a date that is not missing
	Missing bool
	Unseen  bool // the model lists the column's categories, and not this one
}

// Reason is the part that one rule played.
type Reason struct {
	Rule   int // as for [Model.RuleText]
	Class  string
	Points int
	Failed []Failure // the conditions that the row does not meet
	// Instead is the class that the row would have got if this rule had fired, with every other
	// rule as it was. It is empty if that changes nothing.
	Instead string
}

// Failure is a condition that does not hold.
type Failure struct {
	Condition Condition
	Text      string // as the model file writes it
	Actual    Value
}

// Explain gives the reasons for the class of one row of a table, counted from 0.
func (m *Model) Explain(ctx context.Context, t *table.Table, row int) (*Explanation, error) {
	b, err := m.program.bind(t, rowsOf(t))
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	// A table without columns has no length, and serves a model without conditions.
	if row < 0 || row >= b.rows && len(t.Columns) > 0 {
		return nil, fmt.Errorf("there is no row %d among %d, counting from 0", row, b.rows)
	}
	x := &explainer{Model: m, seen: b.row(row, nil)}
	for i, in := range b.list {
		x.cells = append(x.cells, valueOf(in, b.columns[i].Column, row, x.seen[i]))
	}
	if m.vote != nil {
		x.explainVote()
	} else {
		x.explainList()
	}
	x.collectValues()
	return &x.result, nil
}

func valueOf(in *input, c *table.Column, row int, seen float64) Value {
	v := Value{Column: in.Name, Kind: in.Kind, Missing: c.IsMissing(row)}
	switch {
	case v.Missing:
	case in.Kind.Ordered():
		v.Text, v.Number = formatOrdered(in.Kind, seen), seen
	default:
		v.Text, v.Unseen = c.Text(row), seen == otherCode && in.listsValues()
	}
	return v
}

// explainer works on one row, given for each input both as tests see it and as people do.
type explainer struct {
	*Model
	seen   []float64
	cells  []Value
	result Explanation
}

func (x *explainer) explainVote() {
	v, e := x.vote, &x.result
	fired := bitset.New(len(v.ballots))
	x.program.markFiring(fired, x.seen)
	scores, totals := x.scores(x.probabilities(0, fired, nil)), addUp(v, fired, []int{})
	for class := range scores {
		s := &scores[class]
		s.Start, s.FromRules = v.start[class], totals[class]-v.start[class]
		if v.lean != nil {
			s.Lean = v.lean[class]
		}
		totals[class] = s.Total()
	}
	class := winner(totals, nil)
	rival := bestBut(totals, class, noClass)
	x.rank(scores, class, rival)
	if rival != noClass {
		if e.Lacked = totals[class] - totals[rival]; rival > class {
			e.Lacked++ // it would lose a tie
		}
	}
	for rule, b := range v.ballots {
		if fired.Has(rule) {
			e.Fired = append(e.Fired, x.reason(rule))
		} else if b.class == rival && b.points > 0 || b.class == class && b.points < 0 {
			r := x.reason(rule)
			totals[b.class] += b.points
			if instead := winner(totals, nil); instead != class {
				r.Instead = x.def.Target.Values[instead]
			}
			totals[b.class] -= b.points
			e.Missed = append(e.Missed, r)
		}
	}
	e.Missed = nearest(e.Missed, func(a, b Reason) int {
		return cmp.Or(len(a.Failed)-len(b.Failed), max(b.Points, -b.Points)-max(a.Points, -a.Points))
	})
}

func (x *explainer) explainList() {
	e, decider := &x.result, x.program.firstMatch(x.seen)
	class := x.outcomes[decider].class
	e.Fired = []Reason{x.reason(decider)}
	for rule := range x.def.Rules {
		r, isRival := x.reason(rule), x.outcomes[rule].class != class
		if rule < decider && isRival {
			r.Instead = r.Class
		}
		switch {
		case len(r.Failed) > 0 && (rule < decider || isRival):
			e.Missed = append(e.Missed, r)
		case isRival && len(e.Overruled) < mostMisses:
			e.Overruled = append(e.Overruled, r)
		}
	}
	// What would have changed the class comes first, and what could not have decided comes last.
	relevance := func(r Reason) int {
		return slices.Index([]bool{r.Instead != "", r.Rule < decider, true}, true)
	}
	e.Missed = nearest(e.Missed, func(a, b Reason) int {
		return cmp.Or(relevance(a)-relevance(b), len(a.Failed)-len(b.Failed))
	})
	// Without counts all other classes tie, so the one that came nearest is the runner-up.
	preferred := x.outcomes[len(x.def.Rules)].class
	if len(e.Missed) > 0 && e.Missed[0].Instead != "" {
		preferred = x.outcomes[e.Missed[0].Rule].class
	}
	probabilities := x.probabilities(decider, nil, nil)
	x.rank(x.scores(probabilities), class, bestBut(probabilities, class, preferred))
}

func nearest(misses []Reason, compare func(a, b Reason) int) []Reason {
	slices.SortStableFunc(misses, compare)
	return misses[:min(len(misses), mostMisses)]
}

func (x *explainer) reason(rule int) Reason {
	if rule == len(x.def.Rules) {
		return Reason{Rule: rule, Class: x.def.Default.Class}
	}
	source := x.def.Rules[rule]
	r := Reason{Rule: rule, Class: source.Class, Points: source.Points}
	for i, c := range source.Conditions {
		if t := &x.program.tests[x.program.rules[rule][i]]; !t.holds(x.seen[t.input]) {
			actual := x.cells[t.input]
			r.Failed = append(r.Failed, Failure{Condition: c.clone(), Text: conditionText(actual.Kind, c), Actual: actual})
		}
	}
	return r
}

func (x *explainer) scores(probabilities []float64) []Score {
	scores := make([]Score, len(probabilities))
	for class, p := range probabilities {
		scores[class] = Score{Class: x.def.Target.Values[class], Probability: p}
	}
	return scores
}

// rank records the classes in the order of their standing.
func (x *explainer) rank(scores []Score, class, rival int) {
	e := &x.result
	e.Class, e.Scores = scores[class].Class, []Score{scores[class]}
	if rival == noClass {
		return
	}
	e.RunnerUp, e.Scores = scores[rival].Class, append(e.Scores, scores[rival])
	for i, s := range scores {
		if i != class && i != rival {
			e.Scores = append(e.Scores, s)
		}
	}
	slices.SortStableFunc(e.Scores[2:], func(a, b Score) int { return cmp.Compare(b.Probability, a.Probability) })
}

func (x *explainer) collectValues() {
	e, tested := &x.result, make([]bool, len(x.cells))
	for _, r := range slices.Concat(e.Fired, e.Overruled, e.Missed) {
		if r.Rule < len(x.def.Rules) {
			for _, i := range x.program.rules[r.Rule] {
				tested[x.program.tests[i].input] = true
			}
		}
	}
	for i, v := range x.cells {
		if tested[i] {
			e.Values = append(e.Values, v)
		}
	}
}
