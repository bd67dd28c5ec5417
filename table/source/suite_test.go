package source

import (
	"bytes"
	"encoding/csv"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/ifthen-ml/ifthen/table"
)

const sharedData = "../../../shared/data"

func TestARFFEqualsItsCSV(t *testing.T) {
	paths, _ := filepath.Glob(sharedData + "/suite/*.arff")
	if len(paths) == 0 {
		t.Skip("the benchmark data is not beside the repository")
	}
	for _, path := range paths {
		arff, err := ReadFile(background, path)
		if err != nil {
			t.Error(err)
			continue
		}
		var s setup
		for _, c := range arff.Columns {
			if c.Kind == table.Category {
				s.columns.Category = append(s.columns.Category, c.Name)
			}
			if slices.Contains(c.Values, "?") {
				s.options.NotMissing = []string{"?"}
			}
		}
		again := s.mustRead(t, asCSV(arff))
		if dump(arff) != dump(again) || !reflect.DeepEqual(arff.Missing, again.Missing) {
			t.Errorf("%s differs from its CSV", path)
		}
	}
}

func asCSV(t *table.Table) string {
	var text bytes.Buffer
	w := csv.NewWriter(&text)
	records := [][]string{t.Names()}
	for row := range t.Len() {
		record := make([]string, len(t.Columns))
		for i, c := range t.Columns {
			record[i] = c.Text(row)
		}
		records = append(records, record)
	}
	_ = w.WriteAll(records)
	return text.String()
}
