package c45

import "strings"

// word is a name or a value, with what ended it: a comma, a colon, a period, or a line feed.
type word struct {
	text string
	end  byte
}

// split appends the words of a line. In declarations a colon ends a word, and so does a period
// before a space; in a row both are text, as in a time, but for a period that ends the line.
func split(words []word, line string, declares bool) []word {
	start, first := 0, len(words)
	cut := func(at int, end byte) {
		words, start = append(words, word{tidy(line[start:at]), end}), at+1
	}
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\':
			i++
		case c == '|':
			line = line[:i]
		case c == ',', c == ':' && declares:
			cut(i, c)
		case c == '.':
			if rest := strings.TrimLeft(line[i+1:], " \t"); rest == "" || rest[0] == '|' || declares && len(rest) < len(line[i+1:]) {
				cut(i, c)
			}
		}
	}
	// A row that ends in a comma has an empty last value, while a declaration goes on below.
	if strings.TrimSpace(line[start:]) != "" || !declares && len(words) > first && words[len(words)-1].end == ',' {
		cut(len(line), '\n')
	}
	return words
}

// tidy undoes escapes, and makes one space of each run of them.
func tidy(text string) string {
	text = strings.TrimSpace(text)
	if !strings.ContainsAny(text, "\\\t") && !strings.Contains(text, "  ") {
		return text
	}
	text = strings.Join(strings.Fields(text), " ")
	plain := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) {
			i++
		}
		plain = append(plain, text[i])
	}
	return string(plain)
}
