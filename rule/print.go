package rule

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ifthen-ml/ifthen/table"
)

const (
	lineWidth          = 100 // lists in the header wrap here
	widestAligned      = 100 // a longer rule does not push the others' counts to the right
	widestLine         = 120 // a longer START line wraps
	listIndent         = "    "
	mostClassesCounted = 5 // with more classes, counts of zero are left out
)

// String returns the model's file.
func (m *Model) String() string {
	var text strings.Builder
	writeHeader(&text, m.def)
	text.WriteString("\n")
	m.decider.write(&text, m)
	text.WriteString("END\n")
	return text.String()
}

func writeHeader(text *strings.Builder, def Definition) {
	fmt.Fprintf(text, "ifthen %d\n", version)
	if t := def.Target; t.Kind == table.Category && t.Format == (table.Format{}) {
		writeList(text, "target "+quoteName(t.Name)+": ", mapped(t.Values, Quote), "")
	} else {
		writeField(text, "target", t)
	}
	for _, g := range def.Groups {
		if opening := "group " + quote(g.Class, endsName) + ": "; len(g.Values) > 0 {
			writeList(text, opening, mapped(g.Values, Quote), "")
		} else {
			text.WriteString(opening + "ELSE  # every other value\n")
		}
	}
	if def.Positive != "" {
		text.WriteString("positive " + Quote(def.Positive) + "\n")
	}
	for _, f := range def.Columns {
		writeField(text, "column", f)
	}
	markers := mapped(def.Missing, quoteMarker)
	if len(markers) == 0 {
		markers = []string{noMarkers}
	}
	writeList(text, "missing ", markers, "")
	fmt.Fprintf(text, "decide %v", def.Decide)
	switch def.Decide {
	case FirstMatch:
	case ByPoints:
		fmt.Fprintf(text, " %s %d  # the class with most points wins; each %[2]d of lead doubles its odds", doublingWord, def.Doubling)
	case ByRules:
		text.WriteString("  # the class with most rules that fire wins")
	case ByCounts:
		text.WriteString("  # the rules that fire add up their counts, and the highest class wins")
	case ByTree:
		text.WriteString("  # a missing value, or one that no branch names, takes the fallback")
	case ByBayes:
		fmt.Fprintf(text, " %s %s  # added to each count in a table", smoothingWord, table.FormatNumber(max(def.Bayes.Smoothing, 0)))
	}
	text.WriteString("\n")
}

func quoteMarker(marker string) string {
	if strings.EqualFold(marker, noMarkers) {
		return `"` + marker + `"`
	}
	return Quote(marker)
}

func writeField(text *strings.Builder, keyword string, f table.Field) {
	words := []string{keyword, quoteName(f.Name) + ":", f.Kind.String()}
	words = append(words, formatWordsOf(f.Format)...)
	if f.Format.Unit != "" {
		words = append(words, fmt.Sprintf("%s %q", unitWord, f.Format.Unit))
	}
	if line := strings.Join(words, " "); len(f.Values) > 0 {
		writeList(text, line+" (", mapped(f.Values, Quote), ")")
	} else {
		text.WriteString(line + "\n")
	}
}

// writeList writes a line that wraps after a comma.
func writeList(text *strings.Builder, opening string, items []string, closing string) {
	text.WriteString(opening + items[0])
	used := width(opening) + width(items[0])
	for _, item := range items[1:] {
		if used += len(", ") + width(item); used < lineWidth {
			text.WriteString(", " + item)
		} else {
			text.WriteString(",\n" + listIndent + item)
			used = len(listIndent) + width(item)
		}
	}
	text.WriteString(closing + "\n")
}

func width(text string) int { return utf8.RuneCountInString(text) }

func writeLines(text *strings.Builder, lines []string) {
	for _, line := range lines {
		text.WriteString(line + "\n")
	}
}

// ruleLines prints the model's rules, the default among them.
func (m *Model) ruleLines(rules []Rule) []string {
	lines := make([]string, len(rules))
	for i := range lines {
		lines[i] = m.RuleText(i)
	}
	return m.withCounts(lines, rules)
}

// withCounts ends each line with the counts of its rule, one below the other.
func (m *Model) withCounts(lines []string, rules []Rule) []string {
	column := 0
	for _, line := range lines {
		if width(line) <= widestAligned {
			column = max(column, width(line))
		}
	}
	for i, line := range lines {
		if rules[i].Counts != nil {
			lines[i] = fmt.Sprintf("%-*s  [%s]", column, line, strings.Join(m.countParts(rules[i]), ", "))
		}
	}
	return lines
}

func (m *Model) countParts(r Rule) []string {
	var parts []string
	for i, class := range m.def.Target.Values {
		if r.Counts[i] > 0 || class == r.Class || len(r.Counts) <= mostClassesCounted {
			parts = append(parts, Quote(class)+" "+table.FormatNumber(max(r.Counts[i], 0))) // not -0
		}
	}
	return parts
}

// RuleText returns rule i on one line, without its counts. The default rule follows the others; in
// a vote by points it is the START line, and in naive Bayes it is PRIOR.
func (m *Model) RuleText(i int) string {
	if i == len(m.rules()) {
		return m.defaultText()
	}
	r := m.rules()[i]
	outcome := Quote(r.Class)
	if m.def.Decide == ByPoints {
		outcome = pointsText(r.Class, r.Points)
	}
	return "IF " + Text(r.Conditions, m.kindOf) + " THEN " + outcome
}

func (m *Model) defaultText() string {
	switch m.def.Decide {
	case ByPoints:
		return startWord + " " + strings.Join(m.pointParts(m.def.Start), ", ")
	case ByBayes:
		return priorWord
	default:
		return "ELSE " + Quote(m.def.Default.Class)
	}
}

func (m *Model) kindOf(column string) table.Kind { return m.program.named(column).Kind }

// LeanText returns the LEAN or THRESHOLD line, which moves the model's decisions but not its
// probabilities, or the empty text if it has none.
func (m *Model) LeanText() string {
	switch {
	case m.def.Threshold != nil:
		return thresholdText(m.def.Threshold)
	case m.def.Lean != nil:
		return leanWord + " " + strings.Join(m.pointParts(m.def.Lean), ", ")
	}
	return ""
}

// pointParts lists the classes that have points, or else the first.
func (m *Model) pointParts(points []int) []string {
	var parts []string
	for i, class := range m.def.Target.Values {
		if points[i] != 0 || i == 0 && !anyPoints(points) {
			parts = append(parts, pointsText(class, points[i]))
		}
	}
	return parts
}

// pointsText quotes a class that starts with a sign, so that a reader does not take it for points.
func pointsText(class string, points int) string {
	if strings.IndexAny(class, "+-") == 0 {
		return fmt.Sprintf("%q %+d", class, points)
	}
	return fmt.Sprintf("%s %+d", Quote(class), points)
}

// Text returns conditions as a model's file has them.
func Text(conditions []Condition, kindOf func(column string) table.Kind) string {
	if len(conditions) == 0 {
		return always
	}
	var parts []string
	for i := 0; i < len(conditions); i++ {
		c, lower := conditions[i], ""
		kind := kindOf(c.Column)
		if i+1 < len(conditions) && isRange(c, conditions[i+1]) {
			lower = formatOrdered(kind, c.Number) + " " + c.Op.mirrored().String() + " "
			i++
		}
		parts = append(parts, orMissing(c, lower+testText(kind, conditions[i])))
	}
	return strings.Join(parts, " AND ")
}

func isRange(lower, upper Condition) bool {
	return lower.Column == upper.Column && lower.Op.boundsBelow() && upper.Op.boundsAbove() && lower.OrMissing == upper.OrMissing
}

func conditionText(kind table.Kind, c Condition) string { return orMissing(c, testText(kind, c)) }

func orMissing(c Condition, text string) string {
	if c.OrMissing {
		return "(" + text + " OR MISSING)"
	}
	return text
}

func testText(kind table.Kind, c Condition) string {
	words := []string{quoteName(c.Column), strings.ToUpper(c.Op.String())}
	switch {
	case c.Op.testsMissing():
	case c.Other != "":
		words = append(words, columnWord, quoteName(c.Other))
	case kind.Ordered():
		words = append(words, formatOrdered(kind, c.Number))
	case c.Op.listsValues():
		words = append(words, "("+strings.Join(mapped(c.Values, Quote), ", ")+")")
	default:
		words = slices.Concat(words, mapped(c.Values, Quote))
	}
	return strings.Join(words, " ")
}
