package rule

import (
	"slices"
	"strings"
)

// This file prints and reads a list whose rules are Prolog clauses.

const clausesWord = "clauses"

func (r *Relations) hasClauses() bool { return r != nil && r.Clauses }

// ClauseClass returns the class that a clause gives unless THEN follows it: the positive one, or
// else the last.
func (d Definition) ClauseClass() string {
	if d.Positive != "" {
		return d.Positive
	}
	return d.Target.Values[len(d.Target.Values)-1]
}

// clauseText returns a rule as its clause, which wraps if it is wider than a limit. A clause that
// would not read back is written as any other rule.
func (m *Model) clauseText(r Rule, limit int) (string, bool) {
	if !m.def.Relations.hasClauses() {
		return "", false
	}
	clause, _ := Feature(r.Conditions[0].Column)
	text := WrapClause(clause, limit)
	if !reader(readClause).readsBack(text, clause) || !(&lexer{source: text, prolog: true}).atClause() {
		return "", false
	}
	if r.Class != m.def.ClauseClass() {
		text += " THEN " + Quote(r.Class)
	}
	return text, true
}

// WrapClause breaks a Prolog clause between its goals, into lines of about a width.
func WrapClause(clause string, limit int) string {
	if width(clause) <= limit {
		return clause
	}
	var text strings.Builder
	used := 0
	for i, goal := range goalsOf(clause) {
		if bare, spaced := strings.CutPrefix(goal, " "); spaced && (i == 1 || used+width(goal) > limit) {
			text.WriteString("\n" + listIndent)
			goal, used = bare, len(listIndent)
		}
		text.WriteString(goal)
		used += width(goal)
	}
	return text.String()
}

// atClause tells a clause, even one for target/2 or end/1, from a line that starts with a keyword.
func (l *lexer) atClause() bool {
	if !l.prolog || l.err != nil {
		return false
	}
	rest := l.source[l.skipBlanks():]
	if strings.HasPrefix(rest, "'") {
		return true
	}
	word := token{kind: bareWord, text: rest[:wordLength(rest, endsName+".")]}
	rest = rest[len(word.text):]
	if word.isOneOf(slices.Concat(headerWords, clauseWords, voteWords)) {
		return strings.HasPrefix(rest, "(")
	}
	return word.text != "" && !isNumeric(word)
}

// parseClause takes a clause, any class other than its usual one, and its counts.
func (p *parser) parseClause() {
	clause := p.code(readClause, "the clause has no end; add a full stop, and close any quote on its line")
	clause.text = "{" + clause.text + "}"
	p.places.note(clause)
	p.imply(clause, isBoolean)
	r := Rule{Class: p.def.ClauseClass(), Conditions: p.truthTest(clause, p.schema.columns[clause.text], trueText)}
	if !p.atClause() && p.accept("THEN") {
		r = p.parseOutcome(r.Conditions)
	} else if !p.atClause() && p.accept("[") {
		r.Counts = p.parseCounts()
	}
	p.def.Rules = append(p.def.Rules, r)
}
