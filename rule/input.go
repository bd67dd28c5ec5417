package rule

import (
	"fmt"
	"math"
	"strconv"

	"github.com/ifthen-ml/ifthen/table"
)

// Tests see every column as float64, with NaN for a missing value, so that one kernel serves all
// kinds. A category becomes its index in the input's vocabulary, or otherCode.
const otherCode = -1

// input is a column that the model tests.
type input struct {
	table.Field
	// vocabulary holds the known values or, if the model lists none, those that its rules mention.
	vocabulary []string
	matcher    *table.Matcher
	byNumber   map[float64]int // spares PredictRow from spelling a number
}

type inputs struct {
	list  []*input
	index map[string]int
}

// newInputs returns those of the fields that the rules test.
func newInputs(fields []table.Field, rules []Rule) inputs {
	mentioned := map[string][]string{}
	for _, r := range rules {
		for _, c := range r.Conditions {
			mentioned[c.Column] = append(mentioned[c.Column], c.Values...)
		}
	}
	all := inputs{index: map[string]int{}}
	for _, f := range fields {
		if values, tested := mentioned[f.Name]; tested {
			all.index[f.Name] = len(all.list)
			all.list = append(all.list, newInput(f, values))
		}
	}
	return all
}

func newInput(f table.Field, mentioned []string) *input {
	in := &input{Field: f, vocabulary: f.Values, byNumber: map[float64]int{}}
	if len(f.Values) == 0 || len(f.Values) > mostKnownValues && f.Kind == table.Category {
		in.Values, in.vocabulary = nil, mentioned
	}
	f.Values = in.vocabulary
	in.matcher = table.NewMatcher(f)
	for _, value := range in.vocabulary {
		if number, err := strconv.ParseFloat(value, 64); err == nil && number != 0 || value == "0" {
			in.byNumber[number] = in.code(table.FormatNumber(number))
		}
	}
	return in
}

func (all inputs) named(name string) *input { return all.list[all.index[name]] }

func (all inputs) fields() []table.Field {
	return mapped(all.list, func(in *input) table.Field { return in.Field })
}

// find returns the place of an input among the data's names.
func (all inputs) find(names []string, in *input) (int, error) {
	place, err := table.Find(names, in.Name)
	if err != nil || names[place] == in.Name {
		return place, err
	}
	if _, taken := all.index[names[place]]; taken {
		return 0, fmt.Errorf("no column %q; the model tests it as well as %q", in.Name, names[place])
	}
	return place, nil
}

// respell gives values that are one category one spelling, so that Merge may compare them.
func (all inputs) respell(conditions []Condition) {
	for _, c := range conditions {
		in := all.named(c.Column)
		for i, value := range c.Values {
			c.Values[i] = in.vocabulary[in.code(value)]
		}
	}
}

func (in *input) listsValues() bool { return len(in.Values) > 0 }

// code returns the place of a trimmed text in the vocabulary, or otherCode.
func (in *input) code(text string) int {
	if !in.listsValues() && in.Format.AnyCase {
		if first, ok := in.matcher.Near(text); ok {
			text = first
		}
	}
	// Without a list, 250.0 may well be a category of its own, so it must not pass for 250.
	if code, ok := in.matcher.Match(text); ok && (in.listsValues() || in.vocabulary[code] == text) {
		return int(code)
	}
	return otherCode
}

// Unseen is a category that the data holds but the model does not list.
type Unseen struct {
	Column string `json:"column"`
	Value  string `json:"value"`
	Rows   int    `json:"rows"`
	Near   string `json:"near,omitempty"` // a known value that differs only in letter case
}

// translate returns what tests see for each code of a column, at index code+1, and the column's
// unseen values. It looks up only values that occur, since a batch may share a large dictionary.
func (in *input) translate(c *table.Column) (seenAs []float64, unseen []Unseen) {
	rows := make([]int, len(c.Values)+1)
	for _, code := range c.Codes {
		rows[code+1]++
	}
	seenAs = make([]float64, len(rows))
	seenAs[0] = math.NaN()
	for i, value := range c.Values {
		if rows[i+1] == 0 {
			continue
		}
		code := in.code(value)
		seenAs[i+1] = float64(code)
		if code == otherCode && in.listsValues() {
			near, _ := in.matcher.Near(value)
			unseen = append(unseen, Unseen{Column: in.Name, Value: value, Rows: rows[i+1], Near: near})
		}
	}
	return seenAs, unseen
}
