package rule

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	longestSource  = 1000
	longestExcerpt = 60
)

// SyntaxError is a mistake in a model file.
type SyntaxError struct {
	File         string
	Line, Column int // from 1; Column counts characters
	Message      string
	// Source is the line, with a stand-in for each character that a terminal would obey.
	// It is empty if the line is too long to show.
	Source string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
}

func newSyntaxError(file, source string, offset int, message string) *SyntaxError {
	start := strings.LastIndexByte(source[:offset], '\n') + 1
	line, _, _ := strings.Cut(source[start:], "\n")
	if len(line) > longestSource {
		line = ""
	}
	return &SyntaxError{
		File:    file,
		Line:    strings.Count(source[:start], "\n") + 1,
		Column:  utf8.RuneCountInString(source[start:offset]) + 1,
		Message: message,
		Source:  strings.Map(visible, strings.TrimSuffix(line, "\r")),
	}
}

func visible(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case !unicode.IsPrint(r):
		return unicode.ReplacementChar
	}
	return r
}

// excerpt quotes the start of a text for a message.
func excerpt(text string) string {
	if utf8.RuneCountInString(text) > longestExcerpt {
		return fmt.Sprintf("%.*q...", longestExcerpt, text)
	}
	return strconv.Quote(text)
}
