package rule_test

import (
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

const voteFixturePath = "testdata/v1/points.rules"

const voteSketch = `ifthen 1
target late: no, yes
column humid: number
decide points
start no 15
if humid > 77.5 then yes +12 [yes 3]
lean yes +9
end
`

func loadVote(t *testing.T) *rule.Model {
	t.Helper()
	text, err := os.ReadFile(voteFixturePath)
	if err != nil {
		t.Fatal(err)
	}
	return parse(t, string(text))
}

func TestVersion1VoteLoadsForever(t *testing.T) {
	p := predict(t, loadVote(t), table.Categories("start", []string{"1", "11", "NA", "21"}),
		table.Categories("origin", []string{"JFK", "EWR", "JFK", "JFK"}))
	if got := labels(p); got != "A 1 B+D A 1 other" {
		t.Errorf("got %s", got)
	}
	for row, want := range [][]int{{5, 0, 0, -5}, {5, 10, 10, -5}, {0, 0, 0, -5}, {5, 10, 0, 15}} {
		if got := p.Points(row, nil); !slices.Equal(got, want) {
			t.Errorf("row %d: got %v", row, got)
		}
	}
	if got := p.Probabilities(0, nil)[0]; math.Abs(got-2/4.5) > 1e-12 {
		t.Errorf("got %v", got)
	}
}

func TestClassOf(t *testing.T) {
	m := loadVote(t)
	for label, want := range map[string]int{"A 1": 0, " B ": 1, "D": 1, "B+D": 1, "1.0": 2, "b": 3, "Z": 3, "": -1, "NA": -1} {
		if got, ok := m.ClassOf(label); got != want || ok != (want >= 0) {
			t.Errorf("%q: got %d, %v", label, got, ok)
		}
	}
	if _, ok := parse(t, voteSketch).ClassOf("maybe"); ok {
		t.Error("a stray value has a class")
	}
}

func TestMistakesInVotes(t *testing.T) {
	for _, c := range []struct{ old, replacement, want string }{
		{"yes +12 [yes 3]", "yes", `6:25: the points are missing`},
		{"+12", "+1.5", `6:26: expected whole points`},
		{"+12", "+ 12", `6:26: expected whole points`},
		{"+12", "+99999999999999999999", `6:26: points must be from`},
		{"+12", "+12 points", `6:30: expected counts or the next rule`},
		{"no 15", "noo 15", `5:7: unknown class "noo"; did you mean "no"?`},
		{"no 15", "no 15, no 1", `5:14: class "no" is listed twice`},
		{"lean", "start", `7:1: there is already a START line`},
		{"lean", "leen", `7:1: unknown keyword "leen"; did you mean "LEAN"?`},
		{"lean yes +9", "else no", `7:1: a vote has no ELSE`},
		{"lean yes +9", "positive yes", `7:1: a positive line belongs above the rules`},
		{"decide points\n", "", `4:1: start belongs in a vote; add the line "decide points"`},
		{"decide points\nstart no 15\n", "", `4:26: points belong in a vote`},
		{"points", "points double-odds 0", `4:27: the lead that doubles the odds must be from 1`},
		{"points", "points double-odd 5", `4:15: unknown setting "double-odd"; did you mean "double-odds"?`},
		{"target", "positive yes\ntarget", `2:10: the classes are not declared yet`},
		{"column", "positive maybe\ncolumn", `3:10: unknown class "maybe"`},
		{"column", "group yes:\ncolumn", `3:11: the group has no values`},
		{"column", "group yes: a\ngroup no: a\ncolumn", `4:7: "a" is grouped twice`},
		{"column", "group yes: a\ngroup yes: b\ncolumn", `4:7: class "yes" has two groups`},
		{"column", "group yes: else\ngroup no: else\ncolumn", `4:7: only one group can take every other value`},
		{"end\n", "", `the file ends before END`},
	} {
		_, err := rule.Parse("m", strings.NewReader(strings.Replace(voteSketch, c.old, c.replacement, 1)))
		var syntax *rule.SyntaxError
		if !errors.As(err, &syntax) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got  %v\nwant %s", err, c.want)
		}
	}
}

func TestNewChecksVotes(t *testing.T) {
	for want, spoil := range map[string]func(*rule.Definition){
		"Decide is not ByPoints": func(d *rule.Definition) { d.Decide = rule.FirstMatch },
		"for all 2 classes":      func(d *rule.Definition) { d.Start = []int{1} },
		"put them in Start":      func(d *rule.Definition) { d.Default.Points = 1 },
		"rule 1: points must be": func(d *rule.Definition) { d.Rules[0].Points = math.MinInt },
		"doubles the odds":       func(d *rule.Definition) { d.Doubling = -1 },
		"the positive class":     func(d *rule.Definition) { d.Positive = "maybe" },
		"group 1: unknown class": func(d *rule.Definition) { d.Groups = []rule.Group{{Class: "maybe"}} },
	} {
		def := parse(t, voteSketch).Definition()
		spoil(&def)
		if _, err := rule.New(def); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// The larger vote outgrows both the memory for fired rules and the room in a Prediction.
func TestLargeVotes(t *testing.T) {
	for _, c := range []struct{ rules, rows, allocations int }{{3000, 100, 0}, {4200, 66_000, 2}} {
		m, data := voteWorkload(t, c.rules, 300, c.rows)
		def, p := m.Definition(), predict(t, m, data.Columns...)
		for _, row := range []int{0, c.rows / 2, c.rows - 1} {
			cells := map[string]any{}
			for _, column := range data.Columns {
				cells[column.Name] = column.Text(row)
			}
			class, rules, points := decide(def, data, row)
			one, err := m.PredictRow(cells)
			if err != nil || one.Class != class || !slices.Equal(one.Rules(nil), rules) ||
				p.Label(row) != class || !slices.Equal(p.Rules(row, nil), rules) || !slices.Equal(p.Points(row, nil), points) {
				t.Fatalf("%d rules: row %d is wrong; %v", c.rules, row, err)
			}
			n := testing.AllocsPerRun(100, func() {
				one, _ = m.PredictRow(cells)
				points = one.Points(points)
			})
			if n > float64(c.allocations) {
				t.Errorf("%d rules: %v allocations", c.rules, n)
			}
		}
	}
}

func TestThresholdIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t)
		m, data := build(t, w.def), w.drawTable(t)
		classes, before := m.Classes(), predict(t, m, data.Columns...)
		positive := rapid.IntRange(0, len(classes)-1).Draw(t, "positive")
		thresholds := []float64{0, 0.3, 0.5, 1}
		if data.Len() > 0 {
			p := before.Probabilities(0, nil)[positive]
			thresholds = append(thresholds, p, math.Nextafter(p, 1))
		}
		for _, threshold := range thresholds {
			moved, err := m.WithThreshold(classes[positive], threshold)
			if refused := len(classes) == 1 || len(classes) > 2 && w.def.Decide == rule.ByPoints; refused != (err != nil) {
				t.Fatalf("got %v for\n%s", err, m)
			} else if refused {
				return
			}
			after := predict(t, parse(t, moved.String()), data.Columns...)
			for row := range min(data.Len(), 200) {
				p, class := before.Probabilities(row, nil), after.Class(row)
				reached := p[positive] >= threshold
				if p[positive] = -1; reached != (class == positive) || !reached && p[class] != slices.Max(p) {
					t.Fatalf("row %d at %v: class %d in\n%s", row, threshold, class, moved)
				}
			}
		}
	})
}

func TestRecountFollowsTheOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t)
		data, random, k := w.drawTable(t), newRandom(2), len(w.def.Target.Values)
		classes := sample(random, []int32{-1, 0, int32(k / 2), int32(k - 1)}, data.Len())
		weights := rapid.SampledFrom([][]float64{nil, sample(random, []float64{0, 0.5, 3}, data.Len())}).Draw(t, "weights")
		m, err := build(t, w.def).Recount(t.Context(), data, classes, weights)
		if err != nil {
			t.Fatalf("%v", err)
		}
		last := len(w.def.Rules)
		want := make([]float64, (last+1)*k)
		for row, class := range classes {
			_, rules, _ := decide(w.def, data, row)
			if w.def.Decide == rule.ByPoints && rules[0] != last {
				rules = append(rules, last)
			}
			for _, i := range rules {
				if class >= 0 && weights == nil {
					want[i*k+int(class)]++
				} else if class >= 0 {
					want[i*k+int(class)] += weights[row]
				}
			}
		}
		def := m.Definition()
		for i, r := range append(def.Rules, def.Default) {
			if !slices.Equal(r.Counts, want[i*k:][:k]) {
				t.Fatalf("rule %d: want %v in\n%s", i, want[i*k:][:k], m)
			}
		}
	})
}

func TestRecountRefusesBadRows(t *testing.T) {
	m, data := parse(t, voteSketch), &table.Table{Columns: []*table.Column{table.Numbers("humid", []float64{1})}}
	for want, c := range map[string]struct {
		classes []int32
		weights []float64
	}{
		"1 rows, not 2":  {[]int32{0, 1}, nil},
		"has class 2":    {[]int32{2}, nil},
		"2 weights":      {[]int32{0}, []float64{1, 1}},
		"has weight NaN": {[]int32{0}, []float64{math.NaN()}},
	} {
		if _, err := m.Recount(t.Context(), data, c.classes, c.weights); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestVoteAddsUpPointsOfAnySize(t *testing.T) {
	for _, points := range []int{-1_000_000, -3, 3, 1_000_000} {
		m, data := voteWorkload(t, 200, 300, 150)
		def := m.Definition()
		for i := range def.Rules {
			def.Rules[i].Conditions = def.Rules[i].Conditions[:1]
			def.Rules[i].Class, def.Rules[i].Points = def.Target.Values[i%3], points
		}
		m = build(t, def)
		def = m.Definition()
		p := predict(t, m, data.Columns...)
		for row := range data.Len() {
			if class, rules, _ := decide(def, data, row); p.Label(row) != class || !slices.Equal(p.Rules(row, nil), rules) {
				t.Fatalf("%d points, row %d: got %s, want %s", points, row, p.Label(row), class)
			}
		}
	}
}
