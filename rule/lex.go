package rule

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Where a bare word ends depends on what is expected, so that x<=5 is three tokens but the class
// <=50K is one. Each constant lists what ends a word, beside spaces and punctuation.
const (
	punctuation = `,()[]#"`
	comparisons = "<>=!"

	endsValue   = ""
	endsOperand = comparisons       // a time has colons
	endsName    = comparisons + ":" // a colon follows a name in the header
)

type tokenKind uint8

const (
	endOfFile tokenKind = iota
	bareWord
	quotedText
	symbol
)

type token struct {
	kind       tokenKind
	text       string
	start, end int  // offsets in the source
	startsLine bool // the end of the file does too
}

// is reports whether the token is the given symbol, or the given keyword in any letter case.
func (t token) is(text string) bool {
	return t.kind != quotedText && len(t.text) == len(text) && strings.EqualFold(t.text, text)
}

func (t token) isText() bool { return t.kind == bareWord || t.kind == quotedText }

// lexer reads tokens on demand. After the first mistake it yields only the end of the file, so
// loops end and callers need not check at every step.
type lexer struct {
	file, source string
	offset       int
	err          *SyntaxError
	prolog       bool // clauses and Prolog's comments may follow
}

func (l *lexer) failAt(offset int, format string, args ...any) {
	if l.err == nil {
		l.err = newSyntaxError(l.file, l.source, offset, fmt.Sprintf(format, args...))
	}
}

// check reports err, if there is one, at a token.
func (l *lexer) check(at token, err error) {
	if err != nil {
		l.failAt(at.start, "%v", err)
	}
}

// unexpected reports that a token is not what belongs there.
func (l *lexer) unexpected(t token, wanted string) {
	if t.kind == endOfFile {
		l.failAt(l.offset, "the file ends before END, where %s should be; if it was cut short, copy it again", wanted)
		return
	}
	l.failAt(t.start, "expected %s, found %s", wanted, excerpt(t.text))
}

func (l *lexer) next(ends string) token {
	t := l.peek(ends)
	if t.kind != endOfFile {
		l.offset = t.end
	}
	return t
}

// accept takes the next token if it is the given symbol or keyword.
func (l *lexer) accept(text string) bool {
	if l.prolog && strings.HasPrefix(l.source[l.skipBlanks():], "'") {
		return false // Prolog's escapes are not Go's
	}
	t := l.peek(endsName)
	if t.is(text) {
		l.offset = t.end
	}
	return t.is(text)
}

func (l *lexer) expect(text, wanted string) {
	if !l.accept(text) {
		l.unexpected(l.peek(endsName), wanted)
	}
}

// atLineEnd does not read the next line, which may be Prolog.
func (l *lexer) atLineEnd() bool {
	return strings.Contains(l.source[l.offset:l.skipBlanks()], "\n") || l.peek(endsName).startsLine
}

func (l *lexer) peek(ends string) token {
	start := l.skipBlanks()
	if start == len(l.source) || l.err != nil {
		return token{start: l.offset, startsLine: true}
	}
	t := token{kind: symbol, start: start, startsLine: strings.Contains(l.source[l.offset:start], "\n")}
	rest := l.source[start:]
	switch first := rest[:1]; {
	case first == `"` || first == "'":
		return l.unquote(t)
	case !strings.Contains(punctuation, first) && !strings.Contains(ends, first):
		t.kind, t.text = bareWord, rest[:wordLength(rest, ends)]
	case strings.Contains(comparisons, first):
		t.text = rest[:len(rest)-len(strings.TrimLeft(rest, comparisons))]
	default:
		t.text = first
	}
	if t.text == "" {
		hidden, _ := utf8.DecodeRuneInString(rest)
		l.failAt(start, "unexpected invisible character %U; delete it, or put the text in quotes", hidden)
		return l.peek(ends)
	}
	t.end = start + len(t.text)
	return t
}

// skipBlanks returns the offset after any spaces and comments.
func (l *lexer) skipBlanks() int {
	return len(l.source) - len(afterBlanks(l.source[l.offset:], true, l.prolog))
}

// wordLength returns how much of text can be one bare word.
func wordLength(text, ends string) int {
	for i, r := range text {
		if r == ' ' || !unicode.IsPrint(r) || strings.ContainsRune(punctuation, r) || strings.ContainsRune(ends, r) {
			return i
		}
	}
	return len(text)
}

// unquote completes a token that starts with a quotation mark.
func (l *lexer) unquote(t token) token {
	mark, rest := l.source[t.start], l.source[t.start+1:]
	var text []byte
	for rest != "" && rest[0] != '\n' {
		if rest[0] == mark {
			t.kind, t.text, t.end = quotedText, string(text), len(l.source)-len(rest)+1
			return t
		}
		r, multibyte, tail, err := strconv.UnquoteChar(rest, mark)
		if err != nil {
			l.failAt(len(l.source)-len(rest), `unknown escape; write a backslash as \\`)
			break
		}
		if rest = tail; multibyte {
			text = utf8.AppendRune(text, r)
		} else {
			text = append(text, byte(r))
		}
	}
	l.failAt(t.start, "the quoted text is not closed on its line; add %c", mark)
	return l.peek(endsName)
}
