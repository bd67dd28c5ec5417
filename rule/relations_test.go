package rule_test

import (
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

const clauseHeader = "ifthen 1\ntarget p: false, true\nexamples p(A)\ndecide clauses\n"

var codeText = rapid.Map(rapid.SliceOfN(rapid.OneOf(nastyText, rapid.SampledFrom([]string{
	"p(A)", " :- ", ", ", "q(A, 'it''s')", "{", "}", ".", ". ", "%", "/*", `'\x1b\'`, "0'a", "table ", "end(A)", "\t", "\r\n", "\nEND\n",
	"a_goal_with_a_name_that_is_long_enough_to_wrap(A, B), ",
})), 0, 6), func(parts []string) string { return strings.Join(parts, "") })

func drawRelations(t *rapid.T, w world) *rule.Relations {
	r := &rule.Relations{Prolog: codeText.Draw(t, "prolog")}
	filled := func(text string) bool { return text != "" }
	if rapid.Bool().Draw(t, "facts") {
		r.Head = codeText.Filter(filled).Draw(t, "head")
		return r
	}
	r.Table = nastyText.Filter(filled).Draw(t, "table")
	r.Primary = nastyText.Draw(t, "primary")
	for _, name := range distinctTexts(0, 2).Draw(t, "tables") {
		r.Tables = append(r.Tables, rule.Table{Name: name, Fields: w.def.Columns[rapid.IntRange(0, 1).Draw(t, "first"):]})
	}
	ref := func() rule.Ref { return rule.Ref{Table: codeText.Draw(t, "of"), Column: nastyText.Draw(t, "key")} }
	r.Keys = []rule.Key{{From: ref(), To: ref()}}
	if k := r.Keys[0]; rapid.Bool().Draw(t, "compound") {
		r.Parts = []rule.KeyPart{{Of: k, Key: rule.Key{From: rule.Ref{Table: k.From.Table, Column: ref().Column}, To: rule.Ref{Table: k.To.Table, Column: ref().Column}}}}
	}
	if r.Cutoff = ref(); r.Cutoff != (rule.Ref{}) {
		r.Dated = []rule.Ref{ref(), ref()}
		if r.Dated[0] != r.Dated[1] && rapid.Bool().Draw(t, "by day") {
			r.ByDay = r.Dated[:1]
		}
	}
	return r
}

// drawRelated turns some columns of a model of any kind into features.
func drawRelated(t *rapid.T) world {
	w := drawAnyWorld(t)
	w.def.Relations = drawRelations(t, w)
	names := map[string]string{}
	w.def.Columns = slices.Clone(w.def.Columns)
	for i, f := range w.def.Columns {
		if names[f.Name] = f.Name; rapid.IntRange(0, 3).Draw(t, "plain") < 3 {
			names[f.Name] = "{" + codeText.Draw(t, "feature") + string(rune('a'+i)) + "}"
		}
		w.def.Columns[i].Name = names[f.Name]
	}
	rename := func(c *rule.Condition) {
		if c.Column = names[c.Column]; c.Other != "" {
			c.Other = names[c.Other]
		}
	}
	for _, r := range w.def.Rules {
		for i := range r.Conditions {
			rename(&r.Conditions[i])
		}
	}
	for nodes := []*rule.Node{w.def.Tree}; w.def.Tree != nil && len(nodes) > 0; nodes = nodes[1:] {
		for i, b := range nodes[0].Branches {
			rename(&nodes[0].Branches[i].Condition)
			nodes = append(nodes, b.Node)
		}
	}
	for i := 0; w.def.Bayes != nil && i < len(w.def.Bayes.Factors); i++ {
		w.def.Bayes.Factors[i].Column = names[w.def.Bayes.Factors[i].Column]
	}
	return w
}

func TestFeaturesRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := build(t, drawRelated(t).def)
		checkRoundTrip(t, m)
		if list, err := m.AsRules(); err == nil {
			checkRoundTrip(t, list)
		}
	})
}

func TestClausesRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t)
		def := rule.Definition{Target: w.def.Target, Positive: w.def.Positive, Default: w.drawRule(t, 0), Relations: drawRelations(t, w)}
		def.Relations.Clauses = true
		for _, clause := range rapid.SliceOfNDistinct(codeText, 0, 4, rapid.ID).Draw(t, "clauses") {
			r, name := w.drawRule(t, 0), "{"+clause+".}"
			r.Conditions = []rule.Condition{{Column: name, Values: []string{"true"}}}
			def.Rules, def.Columns = append(def.Rules, r), append(def.Columns, table.Field{Name: name, Kind: table.Boolean})
		}
		checkRoundTrip(t, build(t, def))
	})
}

func TestVersion1OfRelationalKindsLoadsForever(t *testing.T) {
	for kind, c := range map[string]struct {
		cells []any // in the order of the model's columns
		want  string
	}{
		"clauses": {[]any{false, true, true}, "true [0.0870 0.9130]"},
		"facts":   {[]any{true, false, 3, false, "red"}, "true [0.3489 0.6511]"},
		"tables":  {[]any{5000, true, 800}, "good [0.0000 1.0000]"},
	} {
		m, row := loadFixture(t, kind), map[string]any{}
		for i, f := range m.Definition().Columns {
			row[f.Name] = c.cells[i]
		}
		if got := predictRow(t, m, row); got != c.want {
			t.Errorf("%s: got %s", kind, got)
		}
		if text, err := os.ReadFile("testdata/v1/" + kind + ".rules"); err != nil || m.String() != string(text) {
			t.Errorf("%s: %v, printed\n%s", kind, err, m)
		}
	}
}

func TestClausesMayBeWrittenByHand(t *testing.T) {
	m := parse(t, strings.ReplaceAll(clauseHeader+`% first
target(A) :-  % a comment, with 'a quote
    q(A, '50% #1. '),  # another
    /* and a third. */ A \== end.[true 2]
end(A).
'odd \x1b\'(A) :- r(A). THEN false
else false % the rest
END`, "\n", "\r\n"))
	want := []string{`target(A) :- q(A, '50% #1. '), A \== end.`, "end(A).", `'odd \x1b\'(A) :- r(A). THEN false`, "ELSE false"}
	for i, text := range want {
		if got := m.RuleText(i); got != text {
			t.Errorf("rule %d is %s", i+1, got)
		}
	}
	if m.Size() != 3 {
		t.Errorf("the size is %d, not the number of goals", m.Size())
	}
}

func TestRelationalMistakesNameTheirLine(t *testing.T) {
	const facts, tables = "ifthen 1\ntarget p: false, true\nexamples p(A)\n", "ifthen 1\ntarget p: a, b\nexamples table t\n"
	for text, want := range map[string]string{
		clauseHeader + "p(A) :- q(A)\nELSE false\nEND\n":                   "5:1: the clause has no end",
		clauseHeader + "p(A) :- q('a).\nELSE false\nEND\n":                 "5:1: the clause has no end",
		clauseHeader + "ELSE false\np(A).\nEND\n":                          "6:1: a rule after ELSE",
		clauseHeader + "IF NOT {p(A).} THEN true\nELSE false\nEND\n":       "5:1: in a model of clauses",
		facts + "IF {q(A) THEN true\nELSE false\nEND\n":                    "4:4: the feature is not closed",
		facts + "IF {value B: q(A, B)} = red THEN true\nELSE false\nEND\n": "4:4: the kind of this feature",
		facts + "IF {q} > 1 AND {q} THEN true\nELSE false\nEND\n":          "4:16: the feature is a number",
		facts + "IF NOT {q} > 1 THEN true\nELSE false\nEND\n":              "4:4: a test cannot start with NOT",
		facts + "key a.b -> c.d\nELSE false\nEND\n":                        "3:1: tables, keys and a cutoff",
		tables + "dated u.day\nELSE a\nEND\n":                              "3:1: there are dated tables",
		tables + "key a -> c.d\nELSE a\nEND\n":                             "4:7: expected a dot",
		tables + "table u: x number, x date\nELSE a\nEND\n":                "4:7: table \"u\": column \"x\" is declared twice",
		"ifthen 1\ntarget p: a, b\ndecide clauses\nELSE a\nEND\n":          "3:15: this line needs an examples line",
	} {
		if _, err := rule.Parse("m", strings.NewReader(text)); err == nil || !strings.HasPrefix(err.Error(), "m:"+want) {
			t.Errorf("got %v for\n%s", err, text)
		}
	}
}

func TestMistakesWithinFeaturesHaveAPlace(t *testing.T) {
	m, wrong := loadFixture(t, "facts"), errors.New("wrong")
	for want, err := range map[string]error{
		"testdata/v1/facts.rules:15:41: wrong": m.FeatureError("{methyl(A, B)}", wrong),
		"testdata/v1/facts.rules:8:5: wrong":   m.PrologError(3, wrong),
		"{methyl(A, B)}: wrong":                build(t, m.Definition()).FeatureError("{methyl(A, B)}", wrong),
	} {
		if err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRelationsAreCopiedAndKept(t *testing.T) {
	m := loadFixture(t, "tables")
	want := loadFixture(t, "tables").Relations()
	m.Definition().Relations.Tables[1].Fields[2].Values[0] = "changed"
	m.Relations().Keys[0].From.Table = "changed"
	list, err := m.AsRules()
	if err != nil {
		t.Fatal(err)
	}
	leaning, err := list.WithThreshold("bad", 0.2)
	if err != nil || !reflect.DeepEqual(leaning.Relations(), want) {
		t.Errorf("%v in\n%s", err, leaning)
	}
}

func TestBracesMeanNothingInAModelOfOneTable(t *testing.T) {
	const text = "ifthen 1\ntarget y: a, b\ncolumn {x}: boolean (no, yes)\ncolumn \"{a b}\": number\nmissing ?\ndecide first-match\n\n" +
		"IF {x} = yes AND \"{a b}\" > 1 THEN a\nELSE b\nEND\n"
	if got := parse(t, text).String(); got != text {
		t.Errorf("got\n%s", got)
	}
}
