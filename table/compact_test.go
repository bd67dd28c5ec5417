package table_test

import (
	"testing"

	"github.com/ifthen-ml/ifthen/table"
)

func TestCompactDates(t *testing.T) {
	field := table.Field{Kind: table.Date, Format: table.Format{DateOrder: table.Compact}}
	for text, want := range map[string]string{
		"930101": "1993-01-01", "930101.0": "1993-01-01", "931107 10:30:00": "1993-11-07T10:30:00", "000229": "2000-02-29", "105": "2000-01-05",
		"681231": "2068-12-31", "690101": "1969-01-01", "19500607": "1950-06-07", "2024-02-01": "2024-02-01",
		"931301": "", "990229": "", "1930101": "", "199301011": "", "12": "", "930101.5": "", "01/02/2024": "",
	} {
		got := ""
		if seconds, err := field.Parse(text); err == nil {
			got = table.FormatDate(seconds)
		}
		if got != want {
			t.Errorf("%q is %q, not %q", text, got, want)
		}
	}
}
