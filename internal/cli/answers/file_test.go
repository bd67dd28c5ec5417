package answers

import (
	"bytes"
	"compress/gzip"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table/source"
)

// written returns the file of that name for some copies of two rows.
func written(t *testing.T, name string, copies int) []byte {
	t.Helper()
	model, err := rule.Parse("model", strings.NewReader(
		"ifthen 1\ntarget y: no, yes\ncolumn x: number\nIF x > 1 THEN yes [no 0, yes 2]\nELSE no\nEND\n"))
	if err != nil {
		t.Fatal(err)
	}
	data, err := source.OpenReader("data", strings.NewReader("why,x\n"+strings.Repeat("\"=a,\"\"b\",2\n,0\n", copies)), source.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer data.Close()
	file, err := FileNamed(name, false)
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	keep := []string{"why"}
	w := file.NewWriter(&out, model, Options{Keep: keep, Probabilities: true, Why: true})
	err = data.Stream(t.Context(), source.Want{Fields: model.Definition().Columns, Keep: keep}, func(b *source.Batch) (func() error, error) {
		p, err := model.PredictRows(t.Context(), b.Table, b.Rows)
		return w.Encode(p, b.Kept), err
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestTextByEnding(t *testing.T) {
	const csv = "why_input,prediction,p_no,p_yes,rule,why\n\"'=a,\"\"b\",yes,0.25,0.75,1,IF x > 1 THEN yes\n,no,1,0,else,ELSE no\n"
	for name, want := range map[string]string{
		"a.csv": csv, "a.out": csv, "a": csv,
		"a.TSV": "why_input\tprediction\tp_no\tp_yes\trule\twhy\n\"'=a,\"\"b\"\tyes\t0.25\t0.75\t1\tIF x > 1 THEN yes\n\tno\t1\t0\telse\tELSE no\n",
		"a.jsonl": `{"why_input":"=a,\"b","prediction":"yes","p_no":0.25,"p_yes":0.75,"rule":"1","why":"IF x > 1 THEN yes"}
{"why_input":null,"prediction":"no","p_no":1,"p_yes":0,"rule":"else","why":"ELSE no"}
`,
	} {
		if got := written(t, name, 1); string(got) != want {
			t.Errorf("%s is\n%s\nwant\n%s", name, got, want)
		}
		unzipped, err := gzip.NewReader(bytes.NewReader(written(t, name+".gz", 1)))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(unzipped); err != nil || string(got) != want {
			t.Errorf("%s.gz is %q, %v", name, got, err)
		}
	}
}

func TestParquetIsTypedAndInOrder(t *testing.T) {
	type row struct {
		Kept       *string `parquet:"why_input"`
		Prediction string  `parquet:"prediction"`
		Yes        float64 `parquet:"p_yes"`
		Rule       string  `parquet:"rule"`
	}
	for _, copies := range []int{0, 1, groupRows/2 + 1} {
		data := written(t, "a.parquet", copies)
		file, err := parquet.OpenFile(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			t.Fatal(err)
		}
		if got := slices.Concat(file.Schema().Columns()...); strings.Join(got, " ") != "why_input prediction p_no p_yes rule why" {
			t.Errorf("the columns are %q", got)
		}
		if kind := file.Schema().Fields()[3].Type().Kind(); kind != parquet.Double {
			t.Errorf("a probability is a %v", kind)
		}
		if got, want := len(file.RowGroups()), (2*copies+groupRows-1)/groupRows; got != want {
			t.Errorf("%d row groups, want %d", got, want)
		}
		rows, err := parquet.Read[row](bytes.NewReader(data), int64(len(data)))
		if err != nil || len(rows) != 2*copies {
			t.Fatalf("%d rows, %v; want %d", len(rows), err, 2*copies)
		}
		for pair := range slices.Chunk(rows, 2) {
			if first := pair[0]; *first.Kept != `=a,"b` || first != (row{first.Kept, "yes", 0.75, "1"}) || pair[1] != (row{nil, "no", 0, "else"}) {
				t.Fatalf("rows read back as %+v", pair)
			}
		}
	}
}

func TestLongAnswersAreWholeAndInOrder(t *testing.T) {
	const copies = 45_000 // several batches, each longer than what is encoded ahead
	head, rest, _ := strings.Cut(string(written(t, "a.json", 1)), "\n")
	pair := strings.TrimSuffix(rest, "\n]}\n")
	want := head + "\n" + strings.Repeat(pair+",\n", copies-1) + rest
	if got := written(t, "a.json", copies); string(got) != want || len(got) < 2*aheadBytes {
		t.Errorf("got %d bytes, want %d", len(got), len(want))
	}
	if got := string(written(t, "a.json", 0)); got != head+"\n]}\n" {
		t.Errorf("with no rows: %q", got)
	}
}
