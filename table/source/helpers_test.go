package source

import (
	"context"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/ifthen-ml/ifthen/table"
)

// failer is what testing.T and rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// pipe hides a reader's Seek.
type pipe struct{ io.Reader }

// dump spells a table without its formats, which record how the file was saved.
func dump(t *table.Table) string {
	var text strings.Builder
	for _, c := range t.Columns {
		fmt.Fprintf(&text, "%q %s %q %v", c.Name, c.Kind, c.Values, c.Codes)
		for _, value := range c.Numbers {
			if math.IsNaN(value) {
				text.WriteString(" NaN")
			} else {
				text.WriteString(" " + table.FormatNumber(value))
			}
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// setup is a way to read a text.
type setup struct {
	options   Options
	columns   Columns
	blockSize int
	pipe      bool
}

func (s setup) open(text string) (*File, error) {
	var r io.Reader = strings.NewReader(text)
	if s.pipe {
		r = pipe{r}
	}
	f, err := OpenReader("data", r, s.options)
	if err == nil && s.blockSize > 0 {
		f.blockSize = s.blockSize
	}
	return f, err
}

func (s setup) read(text string) (*table.Table, error) {
	f, err := s.open(text)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return f.Read(background, s.columns)
}

func (s setup) mustRead(t failer, text string) *table.Table {
	t.Helper()
	result, err := s.read(text)
	if err == nil {
		err = result.Validate()
	}
	if err != nil {
		t.Fatalf("reading %.300q: %v", text, err)
	}
	return result
}

// stream returns the rows as a model trained on like would see them.
func (s setup) stream(text string, like *table.Table) ([]string, error) {
	f, err := s.open(text)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	want := Want{Missing: like.Missing}
	for _, c := range like.Columns {
		want.Fields = append(want.Fields, c.Field)
	}
	var rows []string
	err = f.Stream(background, want, func(b *Batch) (func() error, error) {
		part := spellRows(b.Table, like)
		return func() error { rows = append(rows, part...); return nil }, nil
	})
	return rows, err
}

func spellRows(t, like *table.Table) []string {
	rows := make([]string, t.Len())
	for i, c := range t.Columns {
		known := like.Columns[i].Field
		matcher := table.NewMatcher(known)
		for row := range rows {
			text := c.Text(row)
			if code, ok := matcher.Match(text); ok {
				text = known.Values[code]
			}
			rows[row] += fmt.Sprintf("%q ", text)
		}
	}
	return rows
}

var background = context.Background()
