// Package answers writes a stream of predictions, or a table, as CSV, TSV, JSON, JSON Lines or Parquet.
package answers

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/ifthen-ml/ifthen/rule"
)

const flushBytes = 64 << 10

// Options choose what is written for each row, beside its class.
type Options struct {
	Keep          []string // the names of the input's columns that are copied
	Probabilities bool
	Why           bool
	Raw           bool                // leave CSV cells that a spreadsheet would run
	Escape        func(string) string // if set, it is applied to each CSV cell

	syntax syntax
}

// columns names the columns of a flat output: those kept, and then its own.
func (o Options) columns(classes []string) []string {
	own := []string{"prediction"}
	if o.Probabilities {
		for _, class := range classes {
			own = append(own, "p_"+class)
		}
	}
	if o.Why {
		own = append(own, "rule", "why")
	}
	// Scripts look for the output's own names, so a kept column gives way.
	var kept []string
	for _, original := range o.Keep {
		name := original
		for slices.Contains(own, name) || name != original && slices.Contains(o.Keep, name) {
			name += "_input"
		}
		kept = append(kept, name)
	}
	return append(kept, own...)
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
type Writer interface {
	// Write writes a batch. Kept returns a row's cell in one of the kept columns.
	Write(p *rule.Predictions, kept func(row, column int) []byte) error
	// Close ends the output. It does not close the underlying writer.
	Close() error
	// Guarded reports whether any cell was changed so that a spreadsheet would not run it.
	Guarded() bool
}

type textWriter struct {
	w       io.Writer
	options Options
	format  format
	buffer  []byte
	started bool
	// byRule holds each rule's encoded answer, for a model in which one rule settles all of it.
	byRule  [][]byte
	byClass [][]byte // likewise, when the class is all that is asked for

	rules         []int
	probabilities []float64
}

// newWriter returns a writer of the model's predictions. It writes nothing before the first batch,
// so that a failure to read the input leaves no output.
func newWriter(w io.Writer, model *rule.Model, o Options) Writer {
	if o.syntax == parquetSyntax {
		return newParquet(w, model, o)
	}
	writer := &textWriter{w: w, options: o, byClass: make([][]byte, len(model.Classes()))}
	switch o.syntax {
	case jsonSyntax:
		writer.format = newJSON(model, o)
	case linesSyntax:
		writer.format = newLines(model, o)
	default:
		writer.format = newCSV(model, o)
	}
	if def := model.Definition(); def.Decide == rule.FirstMatch {
		writer.byRule = make([][]byte, len(def.Rules)+1)
	}
	writer.buffer = writer.format.begin(nil)
	return writer
}

func (w *textWriter) Write(p *rule.Predictions, kept func(row, column int) []byte) error {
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

func (w *textWriter) appendAnswer(b []byte, p *rule.Predictions, row int) []byte {
	var encoded *[]byte
	switch {
	case !w.options.Probabilities && !w.options.Why:
		encoded = &w.byClass[p.Class(row)]
	case w.byRule != nil:
		w.rules = p.Rules(row, w.rules)
		encoded = &w.byRule[w.rules[0]]
	default:
		return w.format.answer(b, w.answerOf(p, row))
	}
	if *encoded == nil {
		*encoded = w.format.answer(nil, w.answerOf(p, row))
	}
	return append(b, *encoded...)
}

func (w *textWriter) answerOf(p *rule.Predictions, row int) answer {
	a := answer{class: p.Label(row)}
	if w.options.Probabilities {
		w.probabilities = p.Probabilities(row, w.probabilities)
		a.probabilities = w.probabilities
	}
	if w.options.Why {
		w.rules = p.Rules(row, w.rules)
		a.rules = w.rules
	}
	return a
}

func (w *textWriter) flush() error {
	_, err := w.w.Write(w.buffer)
	w.buffer = w.buffer[:0]
	return err
}

func (w *textWriter) Close() error {
	w.buffer = w.format.end(w.buffer)
	return w.flush()
}

func (w *textWriter) Guarded() bool {
	c, ok := w.format.(*csvFormat)
	return ok && c.guarded
}

// appendProbability keeps enough digits for a row to sum to 1 within a millionth.
func appendProbability(b []byte, p float64) []byte { return strconv.AppendFloat(b, p, 'g', 7, 64) }

// RuleNames returns what reports call each rule of a model: a number from 1, and last "else", or in
// a vote "start".
func RuleNames(model *rule.Model) (names []string) {
	def := model.Definition()
	for i := range def.Rules {
		names = append(names, strconv.Itoa(i+1))
	}
	if def.Decide == rule.ByPoints {
		return append(names, "start")
	}
	return append(names, "else")
}

// reasons words the rules behind an answer.
type reasons struct {
	names, texts []string
	isVote       bool
	lean         string
}

func newReasons(model *rule.Model) reasons {
	r := reasons{names: RuleNames(model), isVote: model.Definition().Decide == rule.ByPoints, lean: model.LeanText()}
	for i := range r.names {
		r.texts = append(r.texts, model.RuleText(i))
	}
	return r
}

// of gives a vote's START and LEAN too, so that the text adds up to the decision.
func (r reasons) of(rules []int) (name, text string) {
	names, texts := make([]string, 0, 16), make([]string, 0, 16)
	if start := len(r.texts) - 1; r.isVote && rules[0] != start {
		texts = append(texts, r.texts[start])
	}
	for _, i := range rules {
		names, texts = append(names, r.names[i]), append(texts, r.texts[i])
	}
	if r.lean != "" {
		texts = append(texts, r.lean)
	}
	return strings.Join(names, " "), strings.Join(texts, "; ")
}
