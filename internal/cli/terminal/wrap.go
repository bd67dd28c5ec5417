package terminal

import "strings"

const (
	narrowestColumn = 36 // text with less room than this goes under its row, not beside it
	underIndent     = 6
	runOnIndent     = 2
)

// hang sets text after the start of a line, in lines of at most width cells.
func hang(start, text string, width int) string {
	indent := Width(start)
	if width-indent < narrowestColumn && indent > underIndent {
		indent = underIndent
		start = strings.TrimRight(start, " ") + "\n" + strings.Repeat(" ", indent)
	}
	var b strings.Builder
	b.WriteString(start)
	for room := width - indent; ; room = width - indent - runOnIndent {
		line, rest := breakLine(text, room)
		if b.WriteString(line); rest == "" {
			return b.String()
		}
		b.WriteString("\n" + strings.Repeat(" ", indent+runOnIndent))
		text = rest
	}
}

// breakLine cuts off as much as fits: whole conditions of a rule if it can, or else whole words.
// A word that is wider than the room stays whole.
func breakLine(text string, room int) (line, rest string) {
	word, clause, used := -1, -1, 0
	for start := 0; start < len(text); {
		piece, after, _ := strings.Cut(text[start:], " ")
		if used += Width(piece); used > room && word >= 0 {
			if clause >= 0 {
				word = clause
			}
			return text[:word], text[word+1:]
		}
		word, used = start+len(piece), used+1
		if strings.HasPrefix(after, "AND ") || strings.HasPrefix(after, "THEN ") {
			clause = word
		}
		start = word + 1
	}
	return text, ""
}
