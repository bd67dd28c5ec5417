package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

// pairing is one of ifthen's learners and one of its rivals.
type pairing struct{ learner, rival string }

// match is how a learner and its rival, if it has one, did on one table.
type match struct {
	table, learner, rival string
	ours, theirs          score
}

func (m match) ratio() float64 { return m.theirs.seconds / m.ours.seconds }

// report prints each match at once, so that a stopped run keeps what it has measured.
type report struct {
	w        io.Writer
	pairings []pairing // in order of appearance
	matches  map[pairing][]match
}

func startReport(w io.Writer, runs int) *report {
	fmt.Fprintf(w, "Trained on nine folds and tested on the tenth. ifthen's time is the whole process (median of %d); "+
		"a rival's is its fit alone. The ratio is the rival's time over ifthen's.\n\n", runs)
	printHeader(w, "table", "learner", "peak MB", "seconds", "accuracy %", "conditions",
		"rival", "seconds", "accuracy %", "conditions", "ratio")
	return &report{w: w, matches: map[pairing][]match{}}
}

func (r *report) add(m match) {
	ours := append([]string{m.table, m.learner, megabytes(m.ours.peakBytes)}, m.ours.cells()...)
	if m.rival == "" {
		printRow(r.w, append(ours, slices.Repeat([]string{unknown}, 5)...)...)
		return
	}
	printRow(r.w, slices.Concat(ours, []string{m.rival}, m.theirs.cells(), []string{atLeast(m.theirs.stopped, m.ratio())})...)
	pair := pairing{m.learner, m.rival}
	if r.matches[pair] == nil {
		r.pairings = append(r.pairings, pair)
	}
	r.matches[pair] = append(r.matches[pair], m)
}

func (s score) cells() []string {
	accuracy, conditions := unknown, unknown
	if !s.stopped {
		accuracy = fmt.Sprintf("%.2f", s.accuracy)
		if s.conditions != notCounted {
			conditions = strconv.Itoa(s.conditions)
		}
	}
	return []string{atLeast(s.stopped, s.seconds), accuracy, conditions}
}

// finish prints each pairing's geometric mean, and names the tables that it is over.
func (r *report) finish() {
	if len(r.pairings) == 0 {
		return
	}
	fmt.Fprintln(r.w)
	printHeader(r.w, "learner", "rival", "tables", "geometric mean of the ratios")
	for _, pair := range r.pairings {
		var tables []string
		logSum, stopped := 0.0, false
		for _, m := range r.matches[pair] {
			tables = append(tables, m.table)
			logSum += math.Log(m.ratio())
			stopped = stopped || m.theirs.stopped
		}
		mean := math.Exp(logSum / float64(len(tables)))
		printRow(r.w, pair.learner, pair.rival, strings.Join(tables, ", "), atLeast(stopped, mean))
	}
}
