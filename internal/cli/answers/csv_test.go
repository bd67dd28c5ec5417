package answers

import (
	"encoding/csv"
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestIsFormula(t *testing.T) {
	for _, text := range []string{"=1+1", "@SUM(A1)", "+1+1", "-2+3", "-cmd|' /C calc'!A0", "+SUM(A1)", "\t=A1", " =A1"} {
		if !isFormula([]byte(text)) {
			t.Errorf("%q would be left to run", text)
		}
	}
	for _, text := range []string{"", "+", "-", "=", "@", "--", "-1", "+1.5", "-1e-3", "-1,5", "-5%", "-$3", "+ve", "a=b", "<=50K", ">50K"} {
		if isFormula([]byte(text)) {
			t.Errorf("%q would be changed", text)
		}
	}
}

func TestAnyTextReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("a,\";\n\t \\=é\x1b<"))).Draw(t, "text")
		format := csvFormat{Options: Options{Raw: true}}
		line := endLine(format.cell(format.cell(nil, []byte(text)), []byte("next")))
		if cells, err := csv.NewReader(strings.NewReader(string(line))).Read(); err != nil || cells[0] != text {
			t.Fatalf("CSV %q reads as %q, %v", line, cells, err)
		}
		var decoded string
		if err := json.Unmarshal(appendString(nil, []byte(text)), &decoded); err != nil || decoded != text {
			t.Fatalf("JSON reads as %q, %v", decoded, err)
		}
	})
}
