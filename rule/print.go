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
	mostClassesCounted = 5   // with more classes, counts of zero are left out
)

// String returns the model's file.
func (m *Model) String() string {
	var text strings.Builder
	writeHeader(&text, m.def)
	text.WriteString("\n")
	m.writeRules(&text)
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
	if def.Decide == ByPoints {
		fmt.Fprintf(text, " %s %d  # the class with most points wins; each %[2]d of lead doubles its odds", doublingWord, def.Doubling)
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
	const indent = "    "
	text.WriteString(opening + items[0])
	used := width(opening) + width(items[0])
	for _, item := range items[1:] {
		if used += len(", ") + width(item); used < lineWidth {
			text.WriteString(", " + item)
		} else {
			text.WriteString(",\n" + indent + item)
			used = len(indent) + width(item)
		}
	}
	text.WriteString(closing + "\n")
}

func width(text string) int { return utf8.RuneCountInString(text) }

func (m *Model) writeRules(text *strings.Builder) {
	rules := m.def.withDefault()
	lines, column := make([]string, len(rules)), 0
	for i := range lines {
		if lines[i] = m.RuleText(i); width(lines[i]) <= widestAligned {
			column = max(column, width(lines[i]))
		}
	}
	for i, line := range lines {
		if rules[i].Counts != nil {
			lines[i] = fmt.Sprintf("%-*s  [%s]", column, line, m.countsText(rules[i]))
		}
	}
	if last := len(lines) - 1; m.vote != nil {
		lines = slices.Concat(lines[last:], lines[:last]) // in the order of adding up
	}
	if m.def.Lean != nil {
		lines = append(lines, m.LeanText()+"  # counts for the decision, not for the probabilities")
	}
	for _, line := range lines {
		text.WriteString(line + "\n")
	}
}

func (m *Model) countsText(r Rule) string {
	var parts []string
	for i, class := range m.def.Target.Values {
		if r.Counts[i] > 0 || class == r.Class || len(r.Counts) <= mostClassesCounted {
			parts = append(parts, Quote(class)+" "+table.FormatNumber(max(r.Counts[i], 0))) // not -0
		}
	}
	return strings.Join(parts, ", ")
}

// RuleText returns rule i on one line, without its counts. The default rule follows the others; in
// a vote, it is the START line.
func (m *Model) RuleText(i int) string {
	if i == len(m.def.Rules) {
		if m.vote != nil {
			return startWord + " " + m.classPointsText(m.def.Start)
		}
		return "ELSE " + Quote(m.def.Default.Class)
	}
	r := m.def.Rules[i]
	outcome := Quote(r.Class)
	if m.vote != nil {
		outcome = pointsText(r.Class, r.Points)
	}
	return "IF " + Text(r.Conditions, func(column string) table.Kind { return m.program.named(column).Kind }) + " THEN " + outcome
}

// LeanText returns the LEAN line of a vote, or the empty text if the model has none.
func (m *Model) LeanText() string {
	if m.def.Lean == nil {
		return ""
	}
	return leanWord + " " + m.classPointsText(m.def.Lean)
}

// classPointsText lists the classes that have points, or else the first.
func (m *Model) classPointsText(points []int) string {
	var parts []string
	for i, class := range m.def.Target.Values {
		if points[i] != 0 || i == 0 && !anyPoints(points) {
			parts = append(parts, pointsText(class, points[i]))
		}
	}
	return strings.Join(parts, ", ")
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
		parts = append(parts, lower+conditionText(kind, conditions[i]))
	}
	return strings.Join(parts, " AND ")
}

func isRange(lower, upper Condition) bool {
	return lower.Column == upper.Column && lower.Op.boundsBelow() && upper.Op.boundsAbove()
}

func conditionText(kind table.Kind, c Condition) string {
	words := []string{quoteName(c.Column), strings.ToUpper(c.Op.String())}
	switch {
	case c.Op.testsMissing():
	case kind.Ordered():
		words = append(words, formatOrdered(kind, c.Number))
	case c.Op.listsValues():
		words = append(words, "("+strings.Join(mapped(c.Values, Quote), ", ")+")")
	default:
		words = slices.Concat(words, mapped(c.Values, Quote))
	}
	return strings.Join(words, " ")
}
