// Package emit holds what the exports to every language share.
package emit

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Each returns f of every item.
func Each[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

// Distinct drops the names that have come before.
func Distinct(all []string) (names []string) {
	for _, name := range all {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// CommentText escapes whatever could end a comment or hide its neighbours.
func CommentText(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsPrint(r) {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return safe.String()
}
