package export

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

// This file works out how exported code must read each column.

// codeInput is a column, and the variable that holds its value.
type codeInput struct {
	table.Field
	ID     string
	Reader string // number, date or category

	Before, After string // the unit, as it may stand on each side of a number
	Order         string // of day and month

	// Keys name the functions by which a text may equal one of Known, in the order to try them.
	Keys  []string
	Known []string

	vocabulary []string // the listed values, or else those that the model mentions
}

// codePair is a comparison of two columns. Rules see it as a category of two values.
type codePair struct {
	ID          string
	Left, Right *codeInput
	Key         string // the function by which two different texts may be equal, if any
}

const pairSame, pairDifferent = "same", "different"

var dateOrders = map[table.DateOrder]string{table.YearFirst: "year", table.DayFirst: "day", table.MonthFirst: "month"}

func (l *listing) addInputs() {
	taken, mentioned := map[string]bool{}, mentionedValues(l.def)
	for _, f := range l.def.Columns {
		in := newCodeInput(f, mentioned[f.Name])
		in.ID = l.freeIdentifier(f.Name, taken)
		l.Inputs = append(l.Inputs, in)
		l.need(in.Reader)
		l.need(in.Keys...)
		if len(in.Keys) > 0 {
			l.need("known")
		}
		if in.Before != "" {
			l.need("unit")
		}
		if in.Format.DecimalComma {
			l.need("comma")
		}
	}
	for _, r := range l.def.Rules {
		for _, c := range r.Conditions {
			if c.Other != "" && l.pair(c) == nil {
				p := newCodePair(l.input(c.Column), l.input(c.Other))
				p.ID = l.freeIdentifier(c.Column+" vs "+c.Other, taken)
				l.Pairs = append(l.Pairs, p)
				l.need(p.Key)
			}
		}
	}
	if l.Needs["number"] || l.Needs["quantity"] {
		l.need("digits")
	}
}

func (l *listing) need(names ...string) {
	for _, name := range names {
		l.Needs[name] = true
	}
}

func mentionedValues(def rule.Definition) map[string][]string {
	values := map[string][]string{}
	for _, r := range def.Rules {
		for _, c := range r.Conditions {
			values[c.Column] = append(values[c.Column], c.Values...)
		}
	}
	var visit func(*rule.Node)
	visit = func(n *rule.Node) {
		for _, b := range n.Branches {
			values[b.Condition.Column] = append(values[b.Condition.Column], b.Condition.Values...)
			visit(b.Node)
		}
	}
	if def.Tree != nil {
		visit(def.Tree)
	}
	if def.Bayes != nil {
		for _, f := range def.Bayes.Factors {
			values[f.Column] = f.Values
		}
	}
	return values
}

func newCodeInput(f table.Field, mentioned []string) *codeInput {
	in := &codeInput{Field: f, Reader: f.Kind.String()}
	switch f.Kind {
	case table.Number:
		// The parser itself says where this unit may stand, and whether it needs a space.
		for _, space := range []string{" ", ""} {
			if _, err := f.Parse(f.Format.Unit + space + "1"); err == nil && f.Format.Unit != "" {
				in.Before = f.Format.Unit + space
			}
			if _, err := f.Parse("1" + space + f.Format.Unit); err == nil && f.Format.Unit != "" {
				in.After = space + f.Format.Unit
			}
		}
	case table.Date:
		in.Order = dateOrders[f.Format.DateOrder]
	default:
		in.Reader = "category"
		in.setKeys(mentioned)
	}
	return in
}

// setKeys follows [table.Matcher]. A category without keys needs only trimming.
func (in *codeInput) setKeys(mentioned []string) {
	if in.vocabulary = in.Values; len(in.Values) == 0 {
		in.vocabulary = slices.Compact(slices.Sorted(slices.Values(mentioned)))
	}
	if in.Kind == table.Boolean && len(in.Values) > 0 {
		in.Keys = append(in.Keys, "truth")
	}
	if in.Format.AnyCase && len(in.vocabulary) > 0 {
		in.Keys = append(in.Keys, "lower")
	}
	if slices.ContainsFunc(in.Values, readsAsNumber) {
		in.Keys = append(in.Keys, "quantity")
	}
	if len(in.Keys) > 0 {
		in.Known = in.vocabulary
	}
}

func readsAsNumber(text string) bool {
	_, err := table.Field{Kind: table.Number}.Parse(text)
	return err == nil
}

func newCodePair(left, right *codeInput) *codePair {
	p := &codePair{Left: left, Right: right}
	if left.Kind == table.Boolean {
		p.Key = "truth"
	} else if left.Format.AnyCase || right.Format.AnyCase {
		p.Key = "fold"
	}
	return p
}

func (l *listing) input(name string) *codeInput {
	return l.Inputs[slices.IndexFunc(l.Inputs, func(in *codeInput) bool { return in.Name == name })]
}

func (l *listing) pair(c rule.Condition) *codePair {
	for _, p := range l.Pairs {
		if p.Left.Name == c.Column && p.Right.Name == c.Other {
			return p
		}
	}
	return nil
}

// identifierWords keeps only ASCII letters and digits, on which all languages agree.
func identifierWords(name string) []string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	if len(words) == 0 || words[0][0] <= '9' {
		words = slices.Insert(words, 0, "column")
	}
	return words
}

const mostFeatureWords = 3

// freeIdentifier names a variable after a column.
func (l *listing) freeIdentifier(name string, taken map[string]bool) string {
	words := identifierWords(name)
	if l.def.Relations.IsFeature(name) {
		words = words[:min(len(words), mostFeatureWords)]
	}
	id := l.lang.identifier(words)
	for n := 2; taken[id]; n++ {
		id = l.lang.identifier(append(slices.Clip(words), strconv.Itoa(n)))
	}
	taken[id] = true
	return id
}

// Placeholders returns the texts that are missing among numbers and dates, if the model tests any.
func (l *listing) Placeholders() []string {
	if l.Needs["number"] || l.Needs["date"] {
		return table.Placeholders()
	}
	return nil
}

// MissingNumbers returns the markers, such as -999, that a number may equal however it is spelled.
func (l *listing) MissingNumbers() (numbers []float64) {
	for _, marker := range l.Missing {
		if number, err := strconv.ParseFloat(marker, 64); err == nil && strings.Trim(marker, "0123456789+-.eE") == "" {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
