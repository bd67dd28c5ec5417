package c45

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ifthen-ml/ifthen/table"
	"github.com/ifthen-ml/ifthen/table/source"
)

func read(ctx context.Context, names, rows string) (*table.Table, error) {
	s, err := parseNames(strings.NewReader(names))
	if err != nil {
		return nil, err
	}
	file, err := source.OpenRecords("rows", s.records(strings.NewReader(rows)), source.Options{Threads: 1})
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.Read(ctx, source.Columns{})
}

func dump(t *table.Table) (text string) {
	for _, c := range t.Columns {
		text += fmt.Sprintf("%s %v:", c.Name, c.Kind)
		for row := range t.Len() {
			text += fmt.Sprintf(" %q", c.Text(row))
		}
		text += "\n"
	}
	return text
}

var cases = []struct{ name, names, rows, want string }{
	{"comments and periods",
		"\ufeff| about\r\n>50K, <=50K.  | classes\r\n\r\nage: continuous. id: ignore.\r\nwork: U.S., own\r\nzip: discrete 20.\r\n",
		"|1x3 Cross validator\n39, a, U.S., 00501, <=50K.\n\n.5, b, ?, 7, >50K | odd\n",
		"age number: \"39\" \"0.5\"\nwork category: \"U.S.\" \"\"\nzip category: \"00501\" \"7\"\nclass category: \"<=50K\" \">50K\"\n"},
	{"escapes and long lists",
		"p, q.\nclass: a\\,b,\n  c\\|d, e\\:f\\., two   words.\n",
		"a\\,b,p\nc\\|d,q\ne\\:f\\.,p\ntwo \t words,q\n",
		"class category: \"a,b\" \"c|d\" \"e:f.\" \"two words\"\nclass_ category: \"p\" \"q\" \"p\" \"q\"\n"},
	{"C5.0",
		"grade.\nID: label.\ngrade: [ordered] low, high.\nborn: date.\nat: time.\nx: continuous.\ny:= x * 2,\n + 1.\nz: continuous.\nattributes excluded: z, y.\n",
		"k1, low, 1999/09/30, 10:30:00, N/A, 1\nk2, high, 2001/01/02, 11:00:00, 2, 1\n",
		"born date: \"1999-09-30\" \"2001-01-02\"\nat category: \"10:30:00\" \"11:00:00\"\nx number: \"\" \"2\"\ngrade category: \"low\" \"high\"\n"},
}

func TestRead(t *testing.T) {
	for _, c := range cases {
		got, err := read(t.Context(), c.names, c.rows)
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if dump(got) != c.want {
			t.Errorf("%s: got\n%swant\n%s", c.name, dump(got), c.want)
		}
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	const names = "a, b.\nx: continuous.\n"
	for _, c := range [][3]string{
		{"", "", "must list the classes"},
		{names + "x: ignore.", "", `line 3: the attribute "x" is declared twice`},
		{names + "Some prose.", "", "line 3: expected an attribute"},
		{"y.\nx: continuous.", "", `line 1: "y" is neither`},
		{names, "| note\n1, a\n2\n", "line 3: the .names file declares 2 values"},
		{names, "\n1, a\n2, c\n", "line 3"},
		{names, "1, a\nmany, b\n", "line 2"},
	} {
		if _, err := read(t.Context(), c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q with %q: got %v, want %q", c[0], c[1], err, c[2])
		}
	}
}

func TestEitherFileOpensThePair(t *testing.T) {
	stem := filepath.Join(t.TempDir(), "t")
	for ending, text := range map[string]string{".names": "a, b.\nx: continuous.", ".data": "1,a", ".test": "2,b"} {
		if err := os.WriteFile(stem+ending, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for ending, want := range map[string]float64{".names": 1, ".data": 1, ".test": 2} {
		file, err := Open(stem+ending, source.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got, err := file.Read(t.Context(), source.Columns{}); err != nil || got.Columns[0].Numbers[0] != want {
			t.Errorf("%s does not start with %v: %v", ending, want, err)
		}
		_ = file.Close()
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range cases {
		f.Add(c.names, c.rows)
	}
	f.Fuzz(func(t *testing.T, names, rows string) {
		if got, err := read(t.Context(), names, rows); err == nil {
			if err := got.Validate(); err != nil {
				t.Fatal(err)
			}
		}
	})
}
