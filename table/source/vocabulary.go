package source

import (
	"hash/fnv"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/ifthen-ml/ifthen/table/internal/spelling"
)

const allHashes = 1 << 32

// vocabulary holds a column's distinct values within a budget. When they outgrow it, it keeps those
// whose hash is in a narrower range, which comes out the same for any order of rows. Spellings that
// differ only in case have one hash, so they stay together.
type vocabulary struct {
	sync.Mutex
	name     string
	budget   int
	declared bool // the header lists the values, so they must all be checked

	from, to uint64
	held     map[string]occurrence
	bytes    int
	others   tally // of the values that are not held

	someUpper, someLower bool
}

// occurrence is where a value was first met, and in how many rows.
type occurrence struct{ line, rows int }

func (v *vocabulary) reset() {
	v.to, v.held, v.bytes, v.others = allHashes, map[string]occurrence{}, 0, tally{}
}

func (v *vocabulary) whole() bool     { return v.from == 0 && v.to == allHashes }
func (v *vocabulary) mixedCase() bool { return v.someUpper && v.someLower }

// estimate returns the number of all values from that of the held ones, less some standard errors.
func (v *vocabulary) estimate(held int, doubt float64) int {
	return int((float64(held) - doubt*math.Sqrt(float64(held))) * allHashes / float64(v.to-v.from))
}

// advance moves on to the hashes that are left, and reports whether there are any.
func (v *vocabulary) advance() bool {
	v.from = v.to
	return v.from < allHashes
}

// holds is always true of the values that may be a marker or a repeated header.
func (v *vocabulary) holds(value string) bool {
	if v.whole() {
		return true
	}
	h := fnv.New64a()
	h.Write([]byte(spelling.Fold(value)))
	sum := h.Sum64()
	hash := (sum ^ sum>>32) * 0x9e3779b97f4a7c15 >> 32
	return v.from <= hash && hash < v.to || value == v.name || placeholderOf(value) != 0
}

func (v *vocabulary) add(value string, o occurrence) {
	v.someUpper = v.someUpper || strings.ToLower(value) != value
	v.someLower = v.someLower || strings.ToUpper(value) != value
	if !v.holds(value) {
		v.others.add(value, o.line, o.rows)
		return
	}
	if before, met := v.held[value]; met {
		o = occurrence{min(o.line, before.line), o.rows + before.rows}
	} else {
		v.bytes += len(value) + valueBytes
	}
	v.held[strings.Clone(value)] = o
	for v.bytes > v.budget && !v.declared && v.to-v.from > 1 {
		v.narrow()
	}
}

func (v *vocabulary) narrow() {
	v.to = v.from + (v.to-v.from)*3/4
	for value, o := range v.held {
		if !v.holds(value) {
			v.others.add(value, o.line, o.rows)
			v.bytes -= len(value) + valueBytes
			delete(v.held, value)
		}
	}
}

// collect gives up the values that are held, and returns them with the tally of all.
func (v *vocabulary) collect(rows int) (categories, *tally) {
	values, _ := spelling.Distinct(slices.Collect(maps.Keys(v.held)))
	c := categories{values: values, lines: make([]int, len(values)), sizes: make([]int, len(values)), rows: rows, renamed: map[string]string{}}
	for code, value := range values {
		c.lines[code], c.sizes[code] = v.held[value].line, v.held[value].rows
	}
	if v.held = nil; v.whole() {
		return c, c.tally()
	}
	all := v.others
	for code, value := range values {
		all.add(value, c.lines[code], c.sizes[code])
	}
	return c, &all
}
