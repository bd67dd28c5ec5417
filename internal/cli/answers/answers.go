// Package answers writes a stream of predictions as CSV or JSON.
package answers

import (
	"io"
	"strconv"

	"github.com/ifthen-ml/ifthen/rule"
)

const flushBytes = 64 << 10

// Options choose what is written for each row, beside its class.
type Options struct {
	Keep          []string // the names of the input's columns that are copied
	Probabilities bool
	Why           bool
	JSON          bool
	Raw           bool                // leave CSV cells that a spreadsheet would run
	Escape        func(string) string // if set, it is applied to each CSV cell
}

// answer is all that a model says of one row.
type answer struct {
	class         string
	probabilities []float64 // nil unless asked for
	rules         []int     // likewise
}

// format is the syntax of the output. A row is its kept cells, and then its answer.
type format interface {
	begin(b []byte) []byte
	row(b []byte, first bool) []byte
	kept(b []byte, column int, cell []byte) []byte
	answer(b []byte, a answer) []byte
	end(b []byte) []byte
}

// Writer encodes predictions in constant memory.
type Writer struct {
	w       io.Writer
	options Options
	format  format
	buffer  []byte
	started bool
	// byRule holds each rule's encoded answer, for a model in which one rule settles all of it.
	byRule [][]byte
	rules  []int
}

// NewWriter returns a writer of the model's predictions. It writes nothing before the first batch,
// so that a failure to read the input leaves no output.
func NewWriter(w io.Writer, model *rule.Model, o Options) *Writer {
	writer := &Writer{w: w, options: o}
	if o.JSON {
		writer.format = newJSON(model, o)
	} else {
		writer.format = newCSV(model, o)
	}
	if def := model.Definition(); def.Decide == rule.FirstMatch {
		writer.byRule = make([][]byte, len(def.Rules)+1)
	}
	writer.buffer = writer.format.begin(nil)
	return writer
}

// Write writes a batch. Kept returns a row's cell in one of the kept columns.
func (w *Writer) Write(p *rule.Predictions, kept func(row, column int) []byte) error {
	for row := range p.Len() {
		w.buffer = w.format.row(w.buffer, !w.started)
		w.started = true
		for column := range w.options.Keep {
			w.buffer = w.format.kept(w.buffer, column, kept(row, column))
		}
		w.buffer = w.appendAnswer(w.buffer, p, row)
		if len(w.buffer) >= flushBytes {
			if err := w.flush(); err != nil {
				return err
			}
		}
	}
	return w.flush()
}

func (w *Writer) appendAnswer(b []byte, p *rule.Predictions, row int) []byte {
	w.rules = p.Rules(row, w.rules)
	if w.byRule == nil {
		return w.format.answer(b, w.answerOf(p, row))
	}
	encoded := &w.byRule[w.rules[0]]
	if *encoded == nil {
		*encoded = w.format.answer(nil, w.answerOf(p, row))
	}
	return append(b, *encoded...)
}

func (w *Writer) answerOf(p *rule.Predictions, row int) answer {
	a := answer{class: p.Label(row)}
	if w.options.Probabilities {
		a.probabilities = p.Probabilities(row, nil)
	}
	if w.options.Why {
		a.rules = w.rules
	}
	return a
}

func (w *Writer) flush() error {
	_, err := w.w.Write(w.buffer)
	w.buffer = w.buffer[:0]
	return err
}

// Close ends the output. It does not close the underlying writer.
func (w *Writer) Close() error {
	w.buffer = w.format.end(w.buffer)
	return w.flush()
}

// Guarded reports whether any cell was changed so that a spreadsheet would not run it.
func (w *Writer) Guarded() bool {
	c, ok := w.format.(*csvFormat)
	return ok && c.guarded
}

// appendProbability keeps enough digits for a row to sum to 1 within a millionth.
func appendProbability(b []byte, p float64) []byte { return strconv.AppendFloat(b, p, 'g', 7, 64) }

// RuleNames returns what reports call each rule of a model: a number from 1, and last "else".
func RuleNames(model *rule.Model) (names []string) {
	for i := range model.Definition().Rules {
		names = append(names, strconv.Itoa(i+1))
	}
	return append(names, "else")
}

// reasons words the rules behind an answer.
type reasons struct {
	model *rule.Model
	names []string
}

func newReasons(model *rule.Model) reasons { return reasons{model, RuleNames(model)} }

func (r reasons) of(rules []int) (name, text string) {
	for n, i := range rules {
		if n > 0 {
			name, text = name+" ", text+"; "
		}
		name, text = name+r.names[i], text+r.model.RuleText(i)
	}
	return name, text
}
