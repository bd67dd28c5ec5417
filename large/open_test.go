package large

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/table"
	"github.com/ifthen-ml/ifthen/table/database"
	"github.com/ifthen-ml/ifthen/table/source"
)

// withLateRows returns a table whose last rows, past those that tell the columns' kinds, hold other values.
func withLateRows(t *testing.T, o source.Options, values string) *Table {
	t.Helper()
	path := filepath.Join(t.TempDir(), "late.db")
	db := must(sql.Open("sqlite", path))
	defer db.Close()
	must(db.ExecContext(t.Context(), `CREATE TABLE late (colour TEXT, ripe TEXT, class TEXT);
		WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r WHERE i < 10000)
		INSERT INTO late SELECT iif(i % 2, 'red', 'a1'), iif(i % 3, 'yes', 'no'), iif(i % 2, 'keep', 'drop') FROM r;
		INSERT INTO late VALUES `+values))
	opened := must(Database(t.Context(), path, database.Selection{}, o, source.Columns{}))
	t.Cleanup(func() { _ = opened.Close() })
	return opened
}

func TestLateRowsOfADatabaseCorrectItsColumns(t *testing.T) {
	const late = "('RED', 'maybe', 'KEEP'), ('Red', 'no', 'keep')"
	var notes string
	noting := source.Options{Note: func(note string) { notes += note }}
	result := must(Train(t.Context(), withLateRows(t, noting, late), learn.Options{Learner: "oner"}, 200_000))
	if got := fmt.Sprint(result.Model.Classes(), result.Confusion); got != "[drop keep] [[5000 0] [0 5002]]" || strings.Count(notes, "only in case") != 2 {
		t.Errorf("got %s with the notes %q from\n%v", got, notes, result.Model)
	}
	for choice, colours := range map[source.Case]int{source.CaseAuto: 2, source.KeepCase: 4} {
		d := must(Describe(t.Context(), withLateRows(t, source.Options{Case: choice}, late)))
		if d.Columns[0].Distinct != colours || d.Columns[1].Kind != table.Category {
			t.Errorf("choice %v gives %+v", choice, d.Columns)
		}
	}
	if _, err := Describe(t.Context(), withLateRows(t, source.Options{}, "('A1', 'no', 'drop')")); err == nil || !strings.Contains(err.Error(), `"A1" and "a1"`) {
		t.Errorf("codes that differ in case give %v", err)
	}
}

// The passes are for the types, the classes, a sample and the counts. If rows repeat, the sample is
// drawn again.
func TestPassesCountEveryReadingOfAFile(t *testing.T) {
	for distinct, want := range map[int]int{2: 5, 2500: 5, 10_000: 4} {
		var text strings.Builder
		for row := range 10_000 {
			fmt.Fprintf(&text, "%d.5,%c\n", row%distinct, 'a'+row%2)
		}
		f := must(source.OpenReader("rows", strings.NewReader("x,class\n"+text.String()), source.Options{}))
		t.Cleanup(func() { _ = f.Close() })
		data, last := File("rows", f, source.Columns{}), 0
		data.Progress = func(p Progress) { last = p.Pass }
		if result := must(Train(t.Context(), data, learn.Options{Learner: "c45"}, 200_000)); result.Passes != want || data.Passes() != want || last != want {
			t.Errorf("of %d distinct rows, the result says %d passes, the table %d, and the progress %d", distinct, result.Passes, data.Passes(), last)
		}
	}
}

func TestAQuantityIsNotBlamedOnTheBudget(t *testing.T) {
	prices := make([]float64, 2000)
	for row := range prices {
		prices[row] = float64(row) / 8
	}
	data, memory := holding(must(table.New(table.Numbers("size", prices), table.Numbers("price", prices))), 500)
	if _, err := Train(t.Context(), data, learn.Options{}, memory); err == nil || !strings.Contains(err.Error(), "is a quantity") {
		t.Errorf("got %v", err)
	}
}
