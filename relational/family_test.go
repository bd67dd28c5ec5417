package relational_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ifthen-ml/ifthen/eval"
	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/relational"
	"github.com/ifthen-ml/ifthen/rule"
)

func write(t *testing.T, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// family writes generations of four people, each with parents in the one before, and every ancestor.
func family(t *testing.T, generations int, seed uint64) string {
	const width = 4
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	ancestors := make([]map[int]bool, generations*width)
	for person := width; person < len(ancestors); person++ {
		ancestors[person] = map[int]bool{}
		for _, place := range random.Perm(width)[:1+random.IntN(2)] {
			parent := (person/width-1)*width + place
			fmt.Fprintf(&text, "parent(p%d, p%d).\n", parent, person)
			ancestors[person][parent] = true
			for earlier := range ancestors[parent] {
				ancestors[person][earlier] = true
			}
		}
		for earlier := range person {
			if ancestors[person][earlier] {
				fmt.Fprintf(&text, "ancestor(p%d, p%d).\n", earlier, person)
			}
		}
	}
	return write(t, t.TempDir(), "family.pl", text.String())
}

func accuracy(t *testing.T, model *rule.Model, path string) float64 {
	t.Helper()
	data := must(relational.OpenFor(t.Context(), path, model, relational.Options{}))(t)
	return must(eval.Evaluate(t.Context(), model, must(data.Table(t.Context(), model))(t), ""))(t).Accuracy()
}

func TestAncestorHoldsOnADeeperFamily(t *testing.T) {
	for seed := range uint64(3) {
		data := must(relational.Open(t.Context(), family(t, 5, seed), relational.Options{Target: "ancestor/2"}))(t)
		trained := must(data.Train(t.Context(), learn.Options{}))(t)
		model := must(rule.Parse("model", strings.NewReader(trained.Model.String())))(t)
		if got := accuracy(t, model, family(t, 12, seed+100)); got != 1 || len(model.Definition().Rules) != 2 {
			t.Errorf("seed %d: accuracy %v on the deeper family, with\n%s", seed, got, model)
		}
	}
}

func TestABaseCaseThatNoExampleShowsIsNoEvenChance(t *testing.T) {
	folder, random := t.TempDir(), rand.New(rand.NewPCG(1, 0))
	var examples strings.Builder
	for i := range 12 {
		items := random.Perm(90)[:4+i%8]
		list := strings.ReplaceAll(fmt.Sprint(items), " ", ",")
		fmt.Fprintf(&examples, "pos(f(%s,%d)).\nneg(f(%s,%d)).\n", list, items[len(items)-1], list, items[i%(len(items)-1)])
	}
	write(t, folder, "exs.pl", examples.String())
	write(t, folder, "bk.pl", "head([H|_], H).\ntail([_|T], T).\nempty([]).\n")
	write(t, folder, "bias.pl", `enable_recursion. head_pred(f,2). body_pred(head,2). body_pred(tail,2). body_pred(empty,1).
type(f,(list,item)). type(head,(list,item)). type(tail,(list,list)). type(empty,(list,)).
direction(f,(in,in)). direction(head,(in,out)). direction(tail,(in,out)). direction(empty,(in,)).
`)
	trained := must(must(relational.Open(t.Context(), folder, relational.Options{}))(t).Train(t.Context(), learn.Options{}))(t)
	model := must(rule.Parse("model", strings.NewReader(trained.Model.String())))(t)
	rules := model.Definition().Rules
	if len(rules) != 2 || rules[0].Counts != nil || rules[1].Counts[1] != 12 {
		t.Errorf("want a base case without counts, and a recursion with 12; got\n%s", model)
	}
}

func TestAFewPositivesOfALargeRelation(t *testing.T) {
	folder := t.TempDir()
	write(t, folder, "bias.pl", "enable_recursion. head_pred(above,2). body_pred(on,2).\n")
	write(t, folder, "bk.pl", "on(a,b). on(b,c). on(c,d). on(d,e). on(e,f). on(f,g). on(g,h). on(h,i).\n")
	write(t, folder, "exs.pl", "pos(above(b,c)). pos(above(d,f)). pos(above(a,e)).\n")
	trained := must(must(relational.Open(t.Context(), folder, relational.Options{}))(t).Train(t.Context(), learn.Options{}))(t)

	var all strings.Builder
	for i := range 81 {
		upper, lower := 'a'+i/9, 'a'+i%9
		fmt.Fprintf(&all, "%s(above(%c,%c)).\n", map[bool]string{true: "pos", false: "neg"}[upper < lower], upper, lower)
	}
	write(t, folder, "exs.pl", all.String())
	if got := accuracy(t, trained.Model, folder); got != 1 {
		t.Errorf("accuracy %v on the whole relation, with\n%s", got, trained.Model)
	}
}
