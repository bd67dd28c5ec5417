package source

import (
	"strings"
	"testing"

	"github.com/ifthen-ml/ifthen/table"
)

func TestAStreamLearnsItsFormatFromColumnsThatAreNotWanted(t *testing.T) {
	number, date := table.Field{Name: "x", Kind: table.Number}, table.Field{Name: "x", Kind: table.Date}
	date.Format.DateOrder = table.MonthFirst
	for _, c := range []struct {
		text  string
		field table.Field
		want  string
	}{
		{"x;other\n1.505;39,02\n", number, "1505"},
		{"x;other\n1.505;39.02\n", number, "1.505"},
		{"x;other\n1.505;1,5\n1.505;a\n1.505;b\n", number, "1.505"},
		{"x;other\n01/02/2024;13/02/2024\n", date, "2024-02-01"},
		{"x;other\n01/02/2024;7\n", date, "2024-01-02"},
	} {
		file, err := OpenReader("data", strings.NewReader(c.text), Options{})
		if err != nil {
			t.Fatal(err)
		}
		var got string
		err = file.Stream(t.Context(), Want{Fields: []table.Field{c.field}}, func(b *Batch) (func() error, error) {
			got = b.Table.Columns[0].Text(0)
			return func() error { return nil }, nil
		})
		if err != nil || got != c.want {
			t.Errorf("%q gives %s, %v; want %s", c.text, got, err, c.want)
		}
	}
}
