package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestRepeatRowsKeepsOneHeader(t *testing.T) {
	from, to := filepath.Join(t.TempDir(), "from"), filepath.Join(t.TempDir(), "to")
	for text, want := range map[string]string{"x\n1\n2\n": "x\n1\n2\n1\n2\n1\n2\n", "x\n": "x\n"} {
		if err := os.WriteFile(from, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		size, err := repeatRows(from, to, 11)
		if got, _ := os.ReadFile(to); err != nil || string(got) != want || size != int64(len(want)) {
			t.Errorf("got %q, %d, %v; want %q", got, size, err, want)
		}
	}
}
