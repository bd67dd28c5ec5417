package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func splitOf(t *testing.T, file string, content []byte) (*split, error) {
	t.Helper()
	tables := t.TempDir()
	if err := os.WriteFile(filepath.Join(tables, file), content, 0o644); err != nil {
		t.Fatal(err)
	}
	name, _, _ := strings.Cut(file, ".")
	path, err := locate(name, options{tables: tables})
	if err != nil {
		return nil, err
	}
	data, err := readDataset(path)
	if err != nil {
		return nil, err
	}
	return writeSplit(data, t.TempDir())
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s: got %q, %v; want %q", filepath.Base(path), got, err, want)
	}
}

func TestSplitHoldsOutEveryTenthRowOfEachClass(t *testing.T) {
	all, train := "row,class\n", "row,class\n"
	for row := range 24 {
		line := fmt.Sprintf("%d,%c\n", row, "ab"[row%2])
		all += line
		if !slices.Contains([]int{0, 1, 20, 21}, row) {
			train += line
		}
	}
	files, err := splitOf(t, "t.csv", []byte(all))
	if err != nil {
		t.Fatal(err)
	}
	wantFile(t, files.train(csvFormat), train)
	wantFile(t, files.test(csvFormat), "row,class\n0,\n1,\n20,\n21,\n")
	if got, err := files.accuracy([]string{"a", "b", "a", "a"}); got != 75 || err != nil {
		t.Errorf("accuracy = %v, %v; want 75", got, err)
	}
	if _, err := files.accuracy([]string{"a"}); err == nil {
		t.Error("too few predictions were scored")
	}
}

func TestSplitIsTheSameFromEitherFormat(t *testing.T) {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	fmt.Fprint(w, "size,home town,class\n1,Rome,0\n,New York,0\n2.5,,0\n")
	w.Close()
	const arff = "% note\n@RELATION t\n@attribute size real\n@attribute 'home town' { 'New York', Rome}\n" +
		"@attribute class {0}\n\n@DATA\n1, Rome,0\n% note\n?,'New York',0\n2.5,?,0\n"
	const header = "@relation split\n@attribute size numeric\n@attribute 'home town' {'New York',Rome}\n" +
		"@attribute class {0}\n@data\n"
	for file, content := range map[string][]byte{"t.csv.gz": zipped.Bytes(), "t.arff": []byte(arff)} {
		t.Run(file, func(t *testing.T) {
			files, err := splitOf(t, file, content)
			if err != nil {
				t.Fatal(err)
			}
			wantFile(t, files.train(csvFormat), "size,home town,class\n,New York,0\n2.5,,0\n")
			wantFile(t, files.train(arffFormat), header+"?,'New York',0\n2.5,?,0\n")
			wantFile(t, files.test(arffFormat), header+"1,Rome,?\n")
		})
	}
}

func TestSplitRefusesBadTables(t *testing.T) {
	for file, content := range map[string]string{
		"empty.csv":     "",
		"ragged.csv":    "a,b\n1\n",
		"plain.csv.gz":  "a,b\n1,2\n",
		"no-data.arff":  "@attribute a real\n",
		"no-names.arff": "@data\n1\n",
		"ragged.arff":   "@attribute a real\n@data\n1,2\n",
		"other.txt":     "a,b\n1,2\n",
	} {
		name, _, _ := strings.Cut(file, ".")
		if _, err := splitOf(t, file, []byte(content)); err == nil || !strings.Contains(err.Error(), name+".") {
			t.Errorf("%s: got %v, want an error that names the file", file, err)
		}
	}
}
