package eval

import (
	"slices"
	"testing"

	"github.com/ifthen-ml/ifthen/learn"
)

func TestNotesAreGivenOnce(t *testing.T) {
	var got []string
	r := &run{options: learn.Options{Note: func(note string) { got = append(got, note) }}, said: map[string]bool{}}
	byFold := [][]string{
		{"left out 9 rows", `"x1" is right in 99.5% of 1,000 rows`},
		{"left out 8 rows", `"x1" is right in 100% of 999 rows`, `"x2" is right in 100% of 999 rows`},
		nil,
	}
	r.noteFolds(byFold)
	r.noteFolds(byFold)
	want := []string{`2 of 3 folds, such as fold 1: "x1" is right in 99.5% of 1,000 rows`, `fold 2: "x2" is right in 100% of 999 rows`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
