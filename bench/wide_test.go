package main

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/ifthen-ml/ifthen/table/source"
)

func TestShapesAreReadAsLaidOut(t *testing.T) {
	for _, s := range shapes {
		l, path := s.sizes[0], filepath.Join(t.TempDir(), "shape.csv")
		l.rows = min(l.rows, 50)
		if err := l.write(path); err != nil {
			t.Fatal(err)
		}
		data, err := source.ReadFile(t.Context(), path)
		if err != nil {
			t.Fatal(err)
		}
		if names := strings.Join(data.Names(), ",") + "\n"; data.Len() != l.rows || names != string(l.header()) {
			t.Errorf("%s has %d rows and the columns %s", s.name, data.Len(), names)
		}
		var printed strings.Builder
		err = timeCall(t.Context(), &printed, []string{"source.ReadFile", path})
		if seconds, _ := strconv.ParseFloat(strings.TrimSpace(printed.String()), 64); err != nil || seconds < 0 || printed.Len() == 0 {
			t.Errorf("timing the reading of %s gave %q, %v", s.name, &printed, err)
		}
	}
}

func TestGrownIsBrief(t *testing.T) {
	if got := grown(0.0123, 0.1299) + ", " + grown(400, 1234.4); got != "0.13 ×11, 1234 ×3.1" {
		t.Error(got)
	}
}
