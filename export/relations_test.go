package export_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ifthen-ml/ifthen/export"
	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/relational"
	"github.com/ifthen-ml/ifthen/rule"
)

// relatedCase is a model, some related data, and what predict says of each example.
type relatedCase struct {
	name, location string
	model          *rule.Model
	want           *rule.Predictions
	refusal        string // part of SQL's, if one is due
}

func newRelatedCase(t *testing.T, name, location string, model *rule.Model) relatedCase {
	t.Helper()
	data, err := relational.OpenFor(t.Context(), location, model, relational.Options{})
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	rows, err := data.Table(t.Context(), model)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	want, err := model.Predict(t.Context(), rows)
	if err != nil || want.Len() == 0 {
		t.Fatalf("%s: %v", name, err)
	}
	return relatedCase{name: name, location: location, model: model, want: want}
}

func trainedCases(t *testing.T, location string, o relational.Options, positive []string, learners ...string) (all []relatedCase) {
	t.Helper()
	data, err := relational.Open(t.Context(), location, o)
	if err != nil {
		t.Fatalf("%s: %v", location, err)
	}
	for _, learner := range learners {
		result, err := data.Train(t.Context(), learn.Options{Learner: learner, Positive: positive})
		if err != nil {
			t.Fatalf("%s by %s: %v", location, learner, err)
		}
		all = append(all, newRelatedCase(t, filepath.Base(location)+" by "+learner, location, result.Model))
	}
	return all
}

// eachTest makes a vote in which every test has a weight of its own, so that the probabilities
// show any one that goes wrong.
func eachTest(t *testing.T, header string, tests ...string) *rule.Model {
	t.Helper()
	text := header + "\ndecide points double-odds 100\n"
	for i, test := range tests {
		text += fmt.Sprintf("IF %s THEN %t +%d\n", test, i%2 == 0, 7+3*i)
	}
	return sqlModel(t, text)
}

func relatedCases(t *testing.T) []relatedCase {
	const orders = "../examples/orders/"
	all := trainedCases(t, orders+"aleph/inspect.b", relational.Options{}, nil, "foil", "auto", "c45", "bayes")
	all = append(all, trainedCases(t, orders+"tables", relational.Options{Target: "orders.inspect"}, nil, "foil", "auto", "c45", "bayes")...)
	nested := trainedCases(t, orders+"terms/inspect.f", relational.Options{}, nil, "foil")[0]
	nested.refusal = "export it to prolog"
	return append(append(append(all, nested), writtenFacts(t)...), writtenTables(t, 60)...)
}

func sharedCases(t *testing.T) (all []relatedCase) {
	const shared = "../../shared/data/relational/"
	if _, err := os.Stat(shared); err != nil || testing.Short() {
		t.Skip("the shared tasks are absent, or not wanted")
	}
	for _, task := range []string{"trains10/train.b", "krk/krk.b", "mutagenesis/mutagenesis.b", "alzheimer/amine.b", "kinship/ancestor"} {
		all = append(all, trainedCases(t, shared+task, relational.Options{}, nil, "foil", "auto")...)
	}
	dated := relational.Options{Target: "loan.status", Cutoff: "loan.date", Dated: []string{"trans.date", "card.issued"}, Ignore: []string{"order"}}
	all = append(all, trainedCases(t, shared+"financial", dated, []string{"B", "D"}, "auto", "c45")...)
	return append(all, trainedCases(t, shared+"imdb_top/imdb_top.sqlite3", relational.Options{Target: "movies.quality"}, nil, "auto", "foil")...)
}

// writtenFacts has a graph with cycles, under names that the exports use themselves.
func writtenFacts(t *testing.T) []relatedCase {
	random, dir := rand.New(rand.NewPCG(1, 2)), t.TempDir()
	node := func(i int) string { return []string{"n%d", "'O''Node %d'", "'é\\\\%d'"}[i%3] }
	name := func(i int) string { return fmt.Sprintf(node(i), i) }
	var background, examples strings.Builder
	for _, fact := range []string{"value(%s, %s).\n", "'Scored by'(%s, %s).\n"} {
		for range 22 {
			fmt.Fprintf(&background, fact, name(random.IntN(20)), name(random.IntN(20)))
		}
	}
	for range 50 {
		fmt.Fprintf(&background, "trimmed(%s, %.1f).\n", name(random.IntN(18)), float64(random.IntN(9)-2)/10)
	}
	background.WriteString("succ(n0, n3).\nsucc(n3, n6).\n")
	background.WriteString("trimmed(n18, 0.1).\ntrimmed(n18, 0.2).\n") // as floats, their sum is over 0.3
	for i := range 17 {
		fmt.Fprintf(&background, "trimmed(%s, %s, %d).\n", name(i), []string{"red", "'dark blue'", "table"}[i%3], i%4)
	}
	for i := range 400 {
		fmt.Fprintf(&examples, "%s(rules(%s, %s)).\n", []string{"pos", "neg"}[i%2], name(i/20), name(i%20))
	}
	writeCode(t, filepath.Join(dir, "bk.pl"), background.String())
	writeCode(t, filepath.Join(dir, "exs.pl"), examples.String())
	writeCode(t, filepath.Join(dir, "bias.pl"), "head_pred(rules, 2).\nbody_pred(value, 2).\n")
	const header = "target rules: boolean (false, true)\nexamples rules(A, B)\n"
	clauses := func(text string) *rule.Model { return sqlModel(t, header+"decide clauses\n"+text+"\nELSE false") }
	refused := func(c relatedCase, why string) relatedCase { c.refusal = why; return c }
	return []relatedCase{
		newRelatedCase(t, "goals", dir, eachTest(t, header+"column {value C: trimmed(A, C, _)}: category",
			"{value(A, C), 'Scored by'(C, B)}", `NOT {value(A, C), \+ value(C, _), C \= B}`, "{A = B}", "{trimmed(A, table, C), C >= 2}",
			"{trimmed(B, C), trimmed(A, D), C > D + 0.25}", "{trimmed(A, -0.2)}", "{count: value(A, _)} > 1", "{count: value(_, B), trimmed(B, C)} <= 2",
			"{sum C: trimmed(A, C)} > 0.3", "{sum C: trimmed(B, C)} = 0.6", "{mean C: trimmed(B, C)} <= 0.2", "{mean C: trimmed(B, C)} < 0.1234", "{min C: trimmed(A, C)} < 0", "({max C: value(A, D), trimmed(D, C)} > 0.4 OR MISSING)",
			`{value C: trimmed(A, C, _)} != "dark blue"`, "{value C: trimmed(B, _, C)} = 2", `{trimmed(A, C, _), C \== red}`)),
		newRelatedCase(t, "linear", dir, clauses("rules(A, B) :- value(A, B).\nrules(A, B) :- value(A, C), rules(C, B).\nrules(A, B) :- rules(A, C), 'Scored by'(C, B).")),
		newRelatedCase(t, "heads", dir, clauses("rules(A, A).\nrules(n3, B) :- value(B, Unused), \\+ trimmed(B, _, 1).")),
		newRelatedCase(t, "relabelled", dir, clauses("rules(A, A). THEN false\nrules(A, B) :- value(A, _).")),
		newRelatedCase(t, "own succ", dir, clauses("rules(A, B) :- succ(A, C), succ(C, B).")),
		newRelatedCase(t, "empty", dir, clauses("rules(A, B) :- fail.")),
		refused(newRelatedCase(t, "twice", dir, clauses("rules(A, B) :- value(A, B).\nrules(A, B) :- rules(A, C), rules(C, B).")), "calls the target twice"),
		refused(newRelatedCase(t, "own", dir, eachTest(t, header+"prolog\n| add(A, B) :- classes(A), value(A, B).\n| classes(A) :- trimmed(A, red, _).\n| share(A, _, N) :- trimmed(A, _, N).",
			"{own add}", "{own share} > 1")), "written in Prolog"),
	}
}

// writtenTables has missing values and keys, odd names, and numbers and dates as people spell them.
func writtenTables(t *testing.T, loans int) []relatedCase {
	random, dir := rand.New(rand.NewPCG(3, 4)), t.TempDir()
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	some := func(format string, args ...any) string {
		if random.IntN(12) == 0 {
			return pick("", "?")
		}
		return fmt.Sprintf(format, args...)
	}
	day := func() string {
		return some("%s%02d%02d%s", pick("99", "00", "01"), 1+random.IntN(12), 1+random.IntN(28), pick("", " 00:00:00"))
	}
	write := func(name, heading string, rows int, row func(i int) []string) {
		lines := []string{heading}
		for i := range rows {
			lines = append(lines, strings.Join(row(i), ","))
		}
		writeCode(t, filepath.Join(dir, name+".csv"), strings.Join(lines, "\n")+"\n")
	}
	account := func() string { return some("a'%d", random.IntN(loans/2+2)) }
	write("loan", "id,account,day,amount,vip,late", loans, func(i int) []string {
		return []string{fmt.Sprint(i), account(), day(), some("%d", random.IntN(9)), some("%s", pick("yes", "no")), pick("true", "false")}
	})
	write("split", "account,opened,kind of,joint", loans/2, func(i int) []string {
		return []string{fmt.Sprintf("a'%d", i), day(), some("%s", pick("weekly", "it's due", "é")), some("%s", pick("yes", "no"))}
	})
	write("Bank's trans", "account,day,type,select", 8*loans, func(int) []string {
		return []string{account(), day(), some("%s", pick("credit", " cash ", "7")), some("%.1f%%", float64(random.IntN(7)-2)/10)}
	})
	const header = `target late: boolean (false, true)
examples table loan by id
table loan: id number, account category, day date compact, amount number
table split: account category, opened date compact, "kind of" category, joint boolean (no, yes)
table "Bank's trans": account category, day date compact, type category (7, cash, credit), select number unit "%"
key loan.account -> split.account
key "Bank's trans".account -> split.account
missing ?
`
	const columns = `column amount: number
column vip: boolean (no, yes)
column {"kind of" of split}: category
column {max day of "Bank's trans"}: date
dated "Bank's trans".day
`
	tests := strings.Split(strings.ReplaceAll(`amount > 4
vip = yes
{a T exists with type = cash and select < 0}
NOT {a T exists with type != credit and select is missing}
{a T exists in the last 200 days with type in (7, cash)}
{count of T} > 6
{count of T in the last 300 days with type not in (7)} <= 1
{sum select of T} > 0.3
{sum select of T with type = credit} = 0.3
{mean select of T} <= 0.1
({min select of T with day > 2000-01-01} < 0 OR MISSING)
{max day of T} > 2000-06-01
{days since day of T} < 30
{"kind of" of split} != "it's due"
NOT {joint of split}
{count of loan via split} > 0`, " T", ` "Bank's trans"`), "\n")
	own := newRelatedCase(t, "own on tables", dir, eachTest(t, header+`column {own kind}: category
prolog
| big(Id) :- loan(Id, _, _, N), number(N), N > 4.
| kind(Id, Kind) :- loan(Id, Account, _, _), split(Account, _, Kind, _).`, "{own big}", "{own kind} != weekly", "{a split exists}"))
	own.refusal = "written in Prolog"
	return []relatedCase{
		newRelatedCase(t, "paths", dir, eachTest(t, header+columns+"cutoff loan.day", tests...)),
		newRelatedCase(t, "cutoff in a parent", dir, eachTest(t, header+columns+"cutoff split.opened", tests...)),
		newRelatedCase(t, "clauses on tables", dir, sqlModel(t, header+`decide clauses
late_true(A) :- loan(A, B, _, C), number(C), C > 3, B \== '$missing', 'Bank\'s trans'(B, _, cash, D), number(D), D >= 0.3.
late_true(A) :- loan(A, B, _, 2), B \== '$missing', \+ split(B, _, weekly, _).
late_true(A) :- loan(A, B, _, '$missing'), B \== '$missing', split(B, _, C, yes), C \= weekly.
ELSE false`)),
		own,
	}
}

func TestRelationalRefusals(t *testing.T) {
	const header = "target p: false, true\nexamples p(A)\n"
	clauses := func(text string) *rule.Model { return sqlModel(t, header+"decide clauses\n"+text+"\nELSE false") }
	plain, recursive := clauses("p(A) :- q(A)."), clauses("p(A) :- q(A).\np(A) :- r(A, B), p(B).")
	for _, c := range []struct {
		to      func(*rule.Model, export.Options) (string, error)
		model   *rule.Model
		options export.Options
		want    string
	}{
		{export.Python, plain, export.Options{}, "export it to sql or prolog"},
		{export.Go, plain, export.Options{}, "export it to sql or prolog"},
		{export.Go, sqlModel(t, "target y: a, b\ncolumn d: date compact\nIF d > 2020-01-01 THEN a\nELSE b"), export.Options{}, "compact dates"},
		{export.Prolog, plain, export.Options{Package: "m"}, "no module"},
		{export.Prolog, clauses("p(A) :- q(A), shell(A)."), export.Options{}, "shell/1"},
		{export.Prolog, clauses("p(A) :- q(A)).\n"), export.Options{}, ":5:1: "},
		{export.Prolog, sqlModel(t, header+"prolog\n| f(A).\n| g(A :- .\nIF {own f} THEN true\nELSE false"), export.Options{}, ":6:1: "},
		{export.SQL, recursive, export.Options{Dialect: "trino"}, "recursive query"},
		{export.SQL, clauses("p(A) :- q(A, B), member(x, B)."), export.Options{}, "member(x, B) is Prolog's own"},
		{export.SQL, clauses("p(A) :- q(A, f(_))."), export.Options{}, "nested term"},
		{export.SQL, clauses("p(A) :- q(A).\np(A) :- r(A, B), \\+ p(B)."), export.Options{}, "under a negation"},
		{export.SQL, clauses("p(A) :- q(A), B > 1."), export.Options{}, "no table has given a value"},
	} {
		if _, err := c.to(c.model, c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q for\n%s", err, c.want, c.model)
		}
	}
}
