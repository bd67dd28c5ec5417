// Package sample holds what the tests of the formats share.
package sample

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/ifthen-ml/ifthen/table"
	"github.com/ifthen-ml/ifthen/table/source"
)

// Opener opens the same data afresh.
type Opener func(source.Options) (*source.File, error)

// Section returns a reader of data.
func Section(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

// CSV opens a text.
func CSV(text string) Opener {
	return func(o source.Options) (*source.File, error) {
		return source.OpenReader("data", strings.NewReader(text), o)
	}
}

// Read returns the table and the notes about it.
func (open Opener) Read(t testing.TB, o source.Options, columns source.Columns) (*table.Table, string, error) {
	notes := ""
	o.Note = func(note string) { notes += note + "\n" }
	f, err := open(o)
	if err != nil {
		return nil, notes, err
	}
	defer f.Close()
	result, err := f.Read(t.Context(), columns)
	if err == nil {
		if invalid := result.Validate(); invalid != nil {
			t.Fatal(invalid)
		}
	}
	return result, notes, err
}

// stream spells each row as a model that was trained on like would see it.
func (open Opener) stream(t testing.TB, o source.Options, like *table.Table) (rows []string) {
	t.Helper()
	f, err := open(o)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	want := source.Want{Missing: like.Missing}
	for _, c := range like.Columns {
		want.Fields = append(want.Fields, c.Field)
	}
	err = f.Stream(t.Context(), want, func(b *source.Batch) (func() error, error) {
		return func() error {
			for row := range b.Rows {
				for _, c := range b.Table.Columns {
					rows = append(rows, c.Text(row))
				}
			}
			return nil
		}, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

// Same checks that Read and Stream give what they give from the CSV text, and returns the notes.
func (open Opener) Same(t testing.TB, csv string, o source.Options, columns source.Columns) string {
	t.Helper()
	want, _, err := CSV(csv).Read(t, o, columns)
	if err != nil {
		t.Fatal(err)
	}
	got, notes, err := open.Read(t, o, columns)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(got.Names(), want.Names()) || !slices.Equal(got.Missing, want.Missing) {
		t.Fatalf("got columns %q and markers %q; want %q and %q", got.Names(), got.Missing, want.Names(), want.Missing)
	}
	for i, c := range got.Columns {
		if a, b := fmt.Sprintf("%+v", *c), fmt.Sprintf("%+v", *want.Columns[i]); a != b {
			t.Errorf("got  %.500s\nwant %.500s", a, b)
		}
	}
	if a, b := open.stream(t, o, want), CSV(csv).stream(t, o, want); !slices.Equal(a, b) {
		t.Errorf("streamed %.500s; want %.500s", strings.Join(a, "|"), strings.Join(b, "|"))
	}
	return notes
}

// Fails checks that reading ends in an error with the given words.
func (open Opener) Fails(t testing.TB, want string) {
	t.Helper()
	if _, _, err := open.Read(t, source.Options{}, source.Columns{}); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v; want %q", err, want)
	}
}
