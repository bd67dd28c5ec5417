package report_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/ifthen-ml/ifthen/internal/cli"
)

func TestClausesAndFeaturesReadAsInTheFile(t *testing.T) {
	const header = "ifthen 1\ntarget inspect: false, true\nexamples inspect(A)\n"
	for body, want := range map[string]string{
		"decide clauses\ninspect(A) :- has_parcel(A, B), seal(B, unsealed).":       "inspect(A) :- has_parcel(A, B), seal(B, unsealed).",
		"IF NOT {service(A, express)} AND {count: has_parcel(A, B)} > 1 THEN true": "IF NOT {service(A, express)} AND {count: has_parcel(A, B)} > 1",
	} {
		dir := t.TempDir()
		rules, page := filepath.Join(dir, "m.rules"), filepath.Join(dir, "page.html")
		if err := os.WriteFile(rules, []byte(header+body+"\nELSE false\nEND\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		var said bytes.Buffer
		if status := cli.Run(t.Context(), []string{"report", rules, "../../examples/orders/aleph/inspect.b", "-o", page}, nil, &said, &said); status != 0 {
			t.Fatalf("status %d: %s", status, &said)
		}
		b := open(t, page)
		b.expect(`document.querySelector("#r1 .if").textContent`, want)
		b.expect(`document.querySelector("#relations pre").textContent`, "examples inspect(A)")
	}
}
