package source

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/ifthen-ml/ifthen/table/internal/spelling"
)

// placeholderSet has a bit for each of spelling.Placeholders.
type placeholderSet uint64

func placeholderOf(text string) placeholderSet {
	if i := slices.Index(spelling.Placeholders[:], text); i >= 0 {
		return 1 << i
	}
	return 0
}

// fewLevels is the most values of a scale such as 1, 2, 3, None, where a word is one more level.
const fewLevels = 20

// morePlaceholders returns the placeholders that this file uses for a missing value. Markers hold
// for every column, so one that may be a real category of some column is not among them.
func morePlaceholders(drafts []*draft) []string {
	var amongFigures, amongWords placeholderSet
	for _, d := range drafts {
		found := d.tally.placeholders
		for _, text := range spelling.Placeholders {
			if d.categories.has(text) {
				found |= placeholderOf(text)
			}
		}
		if found != 0 && d.holdsFigures() {
			amongFigures |= found
		} else {
			amongWords |= found
		}
	}
	const sure = 1<<spelling.SurePlaceholders - 1
	chosen := amongFigures&^amongWords | (amongFigures|amongWords)&sure
	var texts []string
	for i, text := range spelling.Placeholders {
		if chosen&(1<<i) != 0 {
			texts = append(texts, text)
		}
	}
	return texts
}

// holdsFigures reports whether a column is one of numbers or dates, but for its placeholders. The
// answer is the same whichever kind its first rows suggested.
func (d *draft) holdsFigures() bool {
	if d.fixed {
		return d.Kind.Ordered()
	}
	t := d.tally
	if t.kind().Ordered() {
		return true
	}
	if t.gaps != t.classes[word].count {
		return false
	}
	if !d.Kind.Ordered() {
		return len(d.categories.values)-bits.OnesCount64(uint64(t.placeholders)) > fewLevels
	}
	levels := map[float64]bool{}
	for _, value := range d.Numbers {
		if !math.IsNaN(value) {
			levels[value] = true
		}
		if len(levels) > fewLevels {
			return true
		}
	}
	return false
}

// capitalCodes reports whether the values are such as DE or EMEA, beside which NA may be a place.
func capitalCodes(values []string) bool {
	return len(values) > 1 && !slices.ContainsFunc(values, func(value string) bool {
		return len(value) < 2 || len(value) > 5 || strings.ContainsFunc(value, func(r rune) bool { return r < 'A' || r > 'Z' })
	})
}
