package export

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ifthen-ml/ifthen/table"
)

// This file writes the steps that turn raw cells into the values that rules test.

// sqlInput is a column of the model, as the last cleaning step has it.
type sqlInput struct {
	table.Field
	value     string   // a double, or a category in the model's spelling
	key       string   // what another column is compared with
	mentioned []string // the categories that the model names
	paired    bool
}

// cleaner holds the cleaning steps, to which each column adds what it needs.
type cleaner struct {
	*query
	trimmed, split, shaped, iso, parsed, cleaned *sqlStep
}

// clean returns the aliases of the kept columns, and of a flag for the rows that can be read. The
// flag is empty if all can.
func (q *query) clean(keep []string) (kept []string, readable string) {
	c := cleaner{
		query:   q,
		trimmed: q.step("trimmed", "Each cell without padding, or NULL if it marks a missing value."),
		split:   q.step("split", "The parts of numbers and dates."),
		shaped:  q.step("shaped", "The layout of dates, with 9 for a digit."),
		iso:     q.step("iso", "Dates in one layout."),
		parsed:  q.step("parsed", "Numbers, and dates as seconds since 1970 UTC; NULL if a cell is neither."),
		cleaned: q.step("cleaned", "The values that the model tests."),
	}
	c.cleaned.alone = true
	q.findInputs()
	q.from += " AS raw" // SQLite takes an unknown name for a string, unless it is qualified
	if q.spaces != "" && len(q.inputs) > 0 {
		q.from += sqlBreak + "CROSS JOIN (SELECT " + q.spaces + " AS space) AS white"
	}
	for _, name := range keep {
		alias := c.trimmed.add("raw."+q.name(name), q.alias(name, "kept"))
		kept = append(kept, c.cleaned.add(alias, alias))
	}
	var checks []string
	for _, f := range q.def.Columns {
		in := q.inputs[f.Name]
		text := c.trimmed.add(c.cell(f), q.alias(f.Name, "text"))
		if !f.Kind.Ordered() {
			c.category(in, text)
			continue
		}
		value := c.ordered(in, text)
		checks = append(checks, fmt.Sprintf("(%s IS NULL OR abs(%s) < 1e308)", text, value))
	}
	if len(checks) > 0 {
		readable = c.cleaned.add(sqlCase("", sqlWhen(sqlChain(checks, sqlBreak+"  AND "), "1"), "ELSE 0"), q.alias("readable", ""))
	}
	return kept, readable
}

// findInputs gives the model's columns the first choice of aliases, so that rules read as printed.
func (q *query) findInputs() {
	q.inputs = map[string]*sqlInput{}
	folded := map[string]string{}
	for _, f := range q.def.Columns {
		if other, twice := folded[strings.ToLower(f.Name)]; twice && !q.exactNames {
			q.refuse("it takes the columns %q and %q for one", other, f.Name)
		}
		folded[strings.ToLower(f.Name)] = f.Name
		q.inputs[f.Name] = &sqlInput{Field: f, value: q.alias(f.Name, "")}
	}
	mention := func(column string, values []string) {
		in := q.inputs[column]
		for _, value := range values {
			if q.padsSpace && strings.HasSuffix(value, " ") {
				q.refuse("it ignores the space at the end of %q, a value that no trimmed cell can have", value)
			}
			if !slices.Contains(in.mentioned, value) {
				in.mentioned = append(in.mentioned, value)
			}
		}
	}
	for _, r := range q.def.Rules {
		for _, c := range r.Conditions {
			if mention(c.Column, c.Values); c.Other != "" {
				q.inputs[c.Column].paired, q.inputs[c.Other].paired = true, true
			}
		}
	}
	if q.def.Bayes != nil {
		for _, f := range q.def.Bayes.Factors {
			mention(f.Column, f.Values)
		}
	}
}

// cell returns a raw cell as the text that a file would hold, trimmed, or NULL if it is missing.
func (c *cleaner) cell(f table.Field) string {
	raw := "raw." + c.name(f.Name)
	text, typed := fmt.Sprintf(c.asText, raw), fmt.Sprintf(c.isTyped, raw)
	var arms []string
	switch {
	case f.Kind == table.Number && c.isFloat != "":
		text, arms = raw, append(arms, sqlWhen(typed, fmt.Sprintf(c.asDouble, raw)))
	case f.Kind == table.Number && f.Format.DecimalComma:
		text = "CASE WHEN " + typed + " THEN replace(" + text + ", '.', ',') ELSE " + text + " END"
	case f.Kind == table.Date:
		text = fmt.Sprintf(c.dateAsText, raw)
	}
	text = fmt.Sprintf(c.trimSpace, text)
	markers := append([]string{""}, sqlEach(c.def.Missing, table.Trim)...)
	return sqlCase("", append(arms, sqlWhen(c.among(text, markers...), "NULL"), "ELSE "+text)...)
}

// ordered cleans a number or a date, and returns its value before markers such as -999 are dropped.
func (c *cleaner) ordered(in *sqlInput, text string) string {
	in.key = in.value
	if in.Kind == table.Date {
		seconds := c.date(in.Field, text)
		c.cleaned.add(seconds, in.value)
		return seconds
	}
	number := c.number(in.Field, text)
	value := number
	for _, marker := range c.def.Missing {
		if n, ok := sqlPlainNumber(marker); ok {
			value = "nullif(" + value + ", " + c.bound(n) + ")"
		}
	}
	c.cleaned.add(value, in.value)
	return number
}

// sqlPlainNumber reads a number without a unit or thousands marks.
func sqlPlainNumber(text string) (float64, bool) {
	value, err := table.Field{}.Parse(text)
	return value, err == nil && text != "" && strings.Trim(text, "0123456789+-.eE") == ""
}

// category respells a cell as [table.Matcher] does, if it stands for a value that the model names.
func (c *cleaner) category(in *sqlInput, text string) {
	values := in.Values
	if len(values) == 0 {
		values = in.mentioned
	}
	var arms, exact []string
	// Of values with one key the first takes every other spelling, and the rest only their own.
	match := func(keyOf func(value string) (string, bool), test func(key string) string) {
		met := map[string]bool{}
		for _, value := range values {
			key, ok := keyOf(value)
			switch {
			case !ok:
			case met[key]:
				exact = append(exact, value)
			case slices.Contains(in.mentioned, value):
				arms = append(arms, sqlWhen(test(key), c.text(value)))
			}
			met[key] = met[key] || ok
		}
	}
	if in.Kind == table.Boolean {
		match(func(value string) (string, bool) {
			truth, ok := table.BooleanCell(value)
			return strconv.FormatBool(truth), ok
		}, func(truth string) string { return c.isTruth(text, truth) })
	}
	if in.Format.AnyCase {
		match(func(value string) (string, bool) { return strings.ToLower(value), true }, func(lower string) string {
			if c.lowerIs != nil {
				return c.lowerIs(text, lower)
			}
			return c.among(fmt.Sprintf(c.lower, text), lower)
		})
	}
	if len(in.Values) > 0 {
		number := ""
		match(c.quantity, func(key string) string {
			if number == "" {
				number = c.number(in.Field, text)
			}
			return number + " = " + key
		})
	}
	value := text
	if len(arms) > 0 {
		if len(exact) > 0 {
			arms = slices.Insert(arms, 0, sqlWhen(c.among(text, exact...), text))
		}
		value = sqlCase("", append(arms, "ELSE "+text)...)
	}
	in.key = c.cleaned.add(value, in.value)
	switch {
	case in.paired && in.Kind == table.Boolean:
		truth := sqlCase("", sqlWhen(c.isTruth(text, "true"), "'true'"), sqlWhen(c.isTruth(text, "false"), "'false'"), "ELSE "+text)
		in.key = c.cleaned.add(truth, c.alias(in.Name, "truth"))
	case in.paired && value != text:
		in.key = c.cleaned.add(text, text)
	}
}

func (c *cleaner) isTruth(text, truth string) string {
	spellings := map[string][]string{"true": {"true", "yes", "1", "1.0"}, "false": {"false", "no", "0", "0.0"}}
	return c.among("lower("+text+")", spellings[truth]...)
}

// quantity returns the literal of a category that is a number, and not a code such as 00501.
func (c *cleaner) quantity(value string) (string, bool) {
	number, ok := sqlPlainNumber(value)
	if ok {
		_, ok = table.NewMatcher(table.Field{Values: []string{value}}).Match(strconv.FormatFloat(number, 'e', -1, 64))
	}
	return c.bound(number), ok
}
