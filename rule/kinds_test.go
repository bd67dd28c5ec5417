package rule_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

const kindHeader = "ifthen 1\ntarget y: a, b\ncolumn x: number\ncolumn z: number\ncolumn c: category\ncolumn d: category\n"

func loadFixture(t *testing.T, kind string) *rule.Model {
	t.Helper()
	m, err := rule.Load("testdata/v1/" + kind + ".rules")
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func predictRow(t *testing.T, m *rule.Model, row map[string]any) string {
	t.Helper()
	p, err := m.PredictRow(row)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("%s %.4f", p.Class, p.Probabilities(nil))
}

func TestVersion1OfEveryKindLoadsForever(t *testing.T) {
	weather := map[string]any{"outlook": "sunny", "temperature": 66, "humidity": 90, "windy": true}
	both := map[string]any{"left": "p", "right": "p", "x": nil}
	for _, c := range []struct {
		kind string
		row  map[string]any
		want string
	}{
		{"tree", weather, "no [0.2000 0.8000]"},
		{"tree", map[string]any{"outlook": nil, "humidity": 70, "windy": nil}, "yes [0.7500 0.2500]"},
		{"naive-bayes", weather, "no [0.2079 0.7921]"},
		{"class-counts", both, "b [0.2500 0.7500]"},
		{"class-counts", map[string]any{"left": nil, "right": nil, "x": 1}, "b [0.3000 0.7000]"},
		{"rule-count", both, "a [0.5000 0.5000]"},
		{"threshold", map[string]any{"day": "930101", "due": nil}, "b [0.7000 0.3000]"},
		{"threshold", map[string]any{"day": "921231", "due": "12/31/1969"}, "a [0.9000 0.1000]"},
	} {
		m := loadFixture(t, c.kind)
		if got := predictRow(t, m, c.row); got != c.want {
			t.Errorf("%s: got %s, want %s", c.kind, got, c.want)
		}
		room := make([]float64, 2)
		if n := testing.AllocsPerRun(200, func() {
			p, _ := m.PredictRow(c.row)
			p.Probabilities(room)
		}); n > 0 {
			t.Errorf("%s: %v allocations", c.kind, n)
		}
	}
}

const nominalWeather = `ifthen 1
target play: yes, no
column outlook: category
column temperature: category
column humidity: category
column windy: boolean
decide naive-bayes smoothing 0
prior [no 5, yes 9]
table outlook no yes
sunny 3 2
overcast 0 4
rainy 2 3
table temperature yes no
hot 2 2
mild 4 2
cool 3 1
table humidity yes no
high 3 4
normal 6 1
table windy yes no
true 3 3
false 6 2
end`

func explainCells(t *testing.T, m *rule.Model, cells ...string) *rule.Explanation {
	t.Helper()
	data := &table.Table{}
	for i, name := range []string{"outlook", "temperature", "humidity", "windy"} {
		data.Columns = append(data.Columns, table.Categories(name, cells[i:i+1]))
	}
	e, err := m.Explain(t.Context(), data, 0)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestBayesGivesTheTextbookFigures(t *testing.T) {
	e := explainCells(t, parse(t, nominalWeather), "sunny", "cool", "high", "TRUE")
	got := fmt.Sprintf("%s %.6f %.6f %.4f", e.Class, math.Exp(e.Scores[0].LogProduct), math.Exp(e.Scores[1].LogProduct), e.Scores[1].Probability)
	if got != "no 0.020571 0.005291 0.2046" {
		t.Error(got)
	}
	e = explainCells(t, loadFixture(t, "naive-bayes"), "sunny", "66", "90", "TRUE")
	if got := fmt.Sprintf("%.4f %.4f", e.Terms[1].Likelihoods, e.Terms[2].Likelihoods); got != "[0.0340 0.0279] [0.0221 0.0380]" {
		t.Error(got)
	}
	e = explainCells(t, parse(t, strings.Replace(nominalWeather, " smoothing 0", "", 1)), "sunny", "freezing", "", "")
	if got, want := fmt.Sprintf("%.4f %.4f", e.Prior[0], e.Terms[0].Likelihoods[0]), fmt.Sprintf("%.4f %.4f", 9./14, 3./12); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if term := e.Terms[1]; term.Likelihoods != nil || !term.Value.Unseen || e.Terms[2].Likelihoods != nil {
		t.Errorf("not skipped: %+v", e.Terms)
	}
}

func TestBayesFallsBackOnThePrior(t *testing.T) {
	m := parse(t, kindHeader+"decide naive-bayes smoothing 0\nPRIOR [a 1, b 3]\nTABLE c a b\np 1 0\nq 0 3\nTABLE d a b\np 1 0\nq 0 3\nEND")
	if got := predictRow(t, m, map[string]any{"c": "p", "d": "q"}); got != "b [0.2500 0.7500]" {
		t.Error(got)
	}
}

func TestPollsFollowTheOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorldOf(t, rapid.SampledFrom([]rule.Decide{rule.ByRules, rule.ByCounts}).Draw(t, "decide"))
		w.def.Threshold = nil
		for _, r := range w.def.Rules {
			for class, count := range r.Counts {
				r.Counts[class] = math.Floor(min(count, 5))
			}
		}
		data, classes := w.drawTable(t), w.def.Target.Values
		p := predict(t, build(t, w.def), data.Columns...)
		for row := range data.Len() {
			sums, want := make([]float64, len(classes)), w.def.Default.Class
			for _, r := range w.def.Rules {
				switch {
				case !meets(r.Conditions, data, row):
				case w.def.Decide == rule.ByRules || r.Counts == nil:
					sums[slices.Index(classes, r.Class)]++
				default:
					for class, count := range r.Counts {
						sums[class] += count
					}
				}
			}
			if most := slices.Max(sums); most > 0 {
				want = classes[slices.Index(sums, most)]
			}
			if p.Label(row) != want {
				t.Fatalf("row %d: got %q for %v", row, p.Label(row), sums)
			}
		}
	})
}

func TestEveryKindExplainsAndTakesAThreshold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorldOf(t, rule.Decide(rapid.IntRange(int(rule.ByRules), int(rule.ByBayes)).Draw(t, "decide")))
		data, m, classes := w.drawTable(t), build(t, w.def), w.def.Target.Values
		moved, err := m.WithThreshold(classes[0], 0.4)
		if (err != nil) != (len(classes) == 1) {
			t.Fatalf("%v in\n%s", err, m)
		}
		if err != nil {
			return
		}
		before, after := predict(t, m, data.Columns...), predict(t, parse(t, moved.String()), data.Columns...)
		for row := range min(data.Len(), 20) {
			probabilities := before.Probabilities(row, nil)
			checkDistribution(t, probabilities)
			if (after.Class(row) == 0) != (probabilities[0] >= 0.4) {
				t.Fatalf("row %d: class %d at %v in\n%s", row, after.Class(row), probabilities, moved)
			}
			e, err := m.Explain(t.Context(), data, row)
			if err != nil || e.Class != before.Label(row) || e.Scores[0].Probability != probabilities[before.Class(row)] {
				t.Fatalf("row %d: %+v, %v in\n%s", row, e, err, m)
			}
		}
	})
}

func TestRecountOfEveryKind(t *testing.T) {
	data := &table.Table{Columns: []*table.Column{
		table.Numbers("x", []float64{0, 2, math.NaN(), 0}), table.Categories("c", []string{"p", "p", "q", "p"}),
	}}
	for body, want := range map[string]string{
		"class-counts\nIF x < 1 THEN a\nIF c = p THEN b\nELSE b": "THEN a [a 1, b 0] IF c = p THEN b [a 1, b 2] ELSE b [a 1, b 6]",
		"tree\nIF x < 1 (fallback) THEN a\nIF x >= 1 THEN b":     "THEN a [a 1, b 4] IF x >= 1 THEN b [a 0, b 2]",
		"naive-bayes\nPRIOR [a 9]\nTABLE c a b\np 9 9\nq 9 9":    "PRIOR [a 1, b 6] TABLE c a b p 1 2 q 0 4",
	} {
		m, err := parse(t, kindHeader+"decide "+body+"\nEND").Recount(t.Context(), data, []int32{0, 1, 1, -1}, []float64{1, 2, 4, 8})
		if err != nil || !strings.Contains(strings.Join(strings.Fields(m.String()), " "), want) {
			t.Errorf("%v: want %s in\n%s", err, want, m)
		}
	}
}

func TestColumnIsAValueUnlessANameFollows(t *testing.T) {
	m := parse(t, kindHeader+"IF c = column AND d != column THEN a\nIF c = column d THEN a\nELSE b\nEND")
	p := predict(t, m, table.Categories("c", []string{"column", "new", "new", ""}), table.Categories("d", []string{"p", "new", "other", ""}))
	if got := labels(p); got != "a a b b" || m.Size() != 3 {
		t.Errorf("%s, of size %d", got, m.Size())
	}
}

func TestMistakesInEveryKind(t *testing.T) {
	const tree, bayes = "decide tree\n", "decide naive-bayes\nPRIOR [a 1]\n"
	for body, want := range map[string]string{
		"IF x > 1,000 THEN a":                       "7:9: a number in a model has no comma",
		"IF 1,000 < x THEN a":                       "7:5: a number in a model has no comma",
		"IF x = z THEN a":                           "7:8: \"z\" is a column",
		"IF x < COLUMN z THEN a":                    "7:15: two columns can be compared only by = or !=",
		"IF x = COLUMN c THEN a":                    "7:15: column \"x\" is a number and \"c\" is a category",
		"IF x < 1 OR MISSING THEN a":                "7:10: OR MISSING needs parentheses",
		"IF (x < 1 OR z < 1) THEN a":                "7:14: expected OR MISSING",
		"IF x < 1 (fallback) THEN a":                "7:10: expected AND or THEN, found \"(\"; a tree needs",
		"PRIOR [a 1]":                               "7:1: \"PRIOR\" needs the line \"decide naive-bayes\"",
		tree + "IF x < 1 THEN a\nIF x >= 1 THEN b":  "8:4: the split on \"x\" has no branch for a missing value",
		tree + "IF x < 1 (fallback) THEN a":         "8:4: the split on \"x\" has one branch",
		tree + "IF x < 1 THEN a\nIF x > 1 THEN b":   "9:4: the second branch must be the opposite of the first: x >= 1",
		tree + "IF c = p THEN a\nIF c = p THEN b":   "9:4: \"p\" is named twice",
		tree + "IF c = p THEN a\nIF d = p THEN b":   "9:4: the branches of a split test one column",
		tree + "IF c = p\n  IF d = p THEN b":        "9:3: the branch above leads nowhere",
		tree + "IF c = p THEN a\n| IF d = p THEN b": "9:1: the line has too many bars",
		tree + "IF c = p AND d = p THEN a":          "8:4: a branch has one test",
		tree + "IF c = p THEN a\nELSE b":            "9:1: a tree has no ELSE",
		"decide naive-bayes":                        "8:1: there is no prior",
		bayes + "TABLE c a\np 1":                    "9:7: follow the column's name with each of the 2 classes",
		bayes + "TABLE c a b\np 1":                  "10:4: the line is short",
		bayes + "TABLE x a b\nmean 1 2":             "9:7: the table of a number needs",
		bayes + "TABLE x a b\ndeviation 1 0":        "10:13: expected a deviation above zero",
		bayes + "THRESHOLD a 2":                     "9:13: expected a probability",
	} {
		var syntax *rule.SyntaxError
		if _, err := rule.Parse("m", strings.NewReader(kindHeader+body+"\nEND\n")); !errors.As(err, &syntax) || !strings.HasPrefix(err.Error(), "m:"+want) {
			t.Errorf("%s\ngot  %v\nwant m:%s", body, err, want)
		}
	}
}
