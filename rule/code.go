package rule

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file finds where a feature, a clause or a head ends. It knows quotes, brackets and comments,
// and nothing of what the text means.

const (
	prologSymbols = `+-*/\^<>=~:.?@&$`
	neck          = ":-"
	lineBreak     = "\n"
)

// pieces yields the parts of a text, each with the offset after it: a quoted text, one character, or
// a gap, which is " " or, if it holds one, a line break. It stops at a quote that is not closed.
func pieces(text string, comments bool) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for at := 0; at < len(text); {
			end := len(text) - len(afterBlanks(text[at:], comments, comments))
			piece := " "
			if end == at {
				end = pieceEnd(text, at)
				piece = text[at:end]
			} else if strings.Contains(text[at:end], lineBreak) {
				piece = lineBreak
			}
			if piece == "" || !yield(piece, end) {
				return
			}
			at = end
		}
	}
}

// afterBlanks drops leading spaces, and if asked the comments of a model's file and of Prolog.
func afterBlanks(text string, hash, prolog bool) string {
	for {
		text = strings.TrimLeftFunc(text, unicode.IsSpace)
		switch {
		case hash && strings.HasPrefix(text, "#"), prolog && strings.HasPrefix(text, "%"):
			_, text, _ = strings.Cut(text, lineBreak)
		case prolog && strings.HasPrefix(text, "/*"):
			_, text, _ = strings.Cut(text[len("/*"):], "*/")
		default:
			return text
		}
	}
}

// pieceEnd returns the end of the character or the quoted text that starts at an offset, or that
// offset if the quote is not closed on its line. An apostrophe within a word opens nothing.
func pieceEnd(text string, at int) int {
	mark, size := utf8.DecodeRuneInString(text[at:])
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	if mark != '"' && (mark != '\'' || isWordly(before)) {
		return at + size
	}
	for i := at + 1; i < len(text) && text[i] != '\n'; i++ {
		if text[i] == byte(mark) {
			return i + 1
		}
		if text[i] == '\\' {
			i += escapeLength(text[i+1:])
		}
	}
	return at
}

// escapeLength measures what follows a backslash. Prolog closes a character's code with another
// backslash, as in '\x1b\'.
func escapeLength(text string) int {
	code := len(text) - len(strings.TrimLeft(text, "x0123456789abcdefABCDEF"))
	if code > 0 && strings.IndexAny(text[:1], "x01234567") == 0 && strings.HasPrefix(text[code:], `\'`) {
		return code + 1
	}
	return 1
}

func isWordly(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// A reader takes some code from the start of a text, and returns it on one line with the length
// that it had. That is zero if the code has no end.
type reader func(text string) (code string, length int)

// readsBack reports whether code can stand in a model's file as it is written.
func (read reader) readsBack(written, code string) bool {
	back, length := read(written)
	return back == code && length == len(written) && length > 0 && code[0] != ' ' && isPlain(code)
}

func isPlain(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) })
}

func onOneLine(piece string) string {
	if piece == lineBreak {
		return " "
	}
	return piece
}

// readFeature reads from an opening brace to its mate.
func readFeature(text string) (string, int) {
	var code strings.Builder
	depth := 0
	for piece, end := range pieces(text, false) {
		code.WriteString(onOneLine(piece))
		switch piece {
		case "{":
			depth++
		case "}":
			if depth--; depth == 0 {
				return code.String(), end
			}
		}
	}
	return "", 0
}

// readClause reads up to a full stop, but not past a line that starts with ELSE or END.
func readClause(text string) (string, int) {
	var code strings.Builder
	last := ""
	for piece, end := range pieces(text, true) {
		code.WriteString(onOneLine(piece))
		rest := text[end:]
		switch {
		case piece == "." && !strings.Contains(prologSymbols, last) && (rest == "" || strings.IndexAny(rest[:1], " \t\r\n%#[") == 0):
			return code.String(), end
		case piece == lineBreak && (strings.HasPrefix(rest, "ELSE ") || strings.HasPrefix(rest, "END")):
			return "", 0
		}
		last = piece
	}
	return "", 0
}

// readHead reads to the end of a line.
func readHead(text string) (string, int) {
	var code strings.Builder
	length := 0
	for piece, end := range pieces(text, true) {
		if piece == lineBreak {
			break
		}
		if code.WriteString(piece); piece != " " {
			length = end
		}
	}
	return strings.TrimSuffix(code.String(), " "), length
}

// goalsOf cuts a clause after its neck and after each comma between two goals. A space
// stays with the goal that follows it.
func goalsOf(clause string) []string {
	var goals []string
	start, depth := 0, 0
	for piece, end := range pieces(clause, false) {
		switch {
		case piece == "(" || piece == "[" || piece == "{":
			depth++
		case piece == ")" || piece == "]" || piece == "}":
			depth--
		case depth == 0 && (piece == "," || piece == "-" && strings.HasSuffix(clause[:end], neck)):
			goals, start = append(goals, clause[start:end]), end
		}
	}
	return append(goals, clause[start:])
}
