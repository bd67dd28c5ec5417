package relational_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ifthen-ml/ifthen/eval"
	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/relational"
)

// noise writes classes that nothing predicts, with enough tags that many features fit them by chance.
func noise(t *testing.T) (tables, facts string) {
	random := rand.New(rand.NewPCG(1, 0))
	var things, tags, prolog strings.Builder
	things.WriteString("thing_id,good\n")
	tags.WriteString("thing_id,colour,shape\n")
	for thing := range 120 {
		good := random.IntN(2)
		fmt.Fprintf(&things, "%d,%s\n", thing, []string{"no", "yes"}[good])
		fmt.Fprintf(&prolog, "%s(good(t%d)).\n", []string{"neg", "pos"}[good], thing)
		for range 6 {
			colour, shape := random.IntN(12), random.IntN(12)
			fmt.Fprintf(&tags, "%d,c%d,s%d\n", thing, colour, shape)
			fmt.Fprintf(&prolog, "tag(t%d, c%d, s%d).\n", thing, colour, shape)
		}
	}
	tables = t.TempDir()
	write(t, tables, "thing.csv", things.String())
	write(t, tables, "tag.csv", tags.String())
	return tables, write(t, t.TempDir(), "things.pl", prolog.String())
}

func TestFoldsFindNothingInNoise(t *testing.T) {
	tables, facts := noise(t)
	for path, target := range map[string]string{tables: "thing.good", facts: "good/1"} {
		data := must(relational.Open(t.Context(), path, relational.Options{Target: target}))(t)
		for _, v := range must(data.Compare(t.Context(), learn.Options{}, eval.Plan{Folds: 4}, []string{"bayes", "foil"}))(t) {
			if v.Accuracy() > 0.62 {
				t.Errorf("%s on %s: accuracy %v on random classes", v.Learner, target, v.Accuracy())
			}
		}
	}
}

func TestThreadsDoNotChangeTheModel(t *testing.T) {
	tables, facts := noise(t)
	for path, target := range map[string]string{tables: "thing.good", facts: "good/1"} {
		data := must(relational.Open(t.Context(), path, relational.Options{Target: target}))(t)
		one := must(data.Train(t.Context(), learn.Options{Learner: "c45", Threads: 1}))(t).Model.String()
		if four := must(data.Train(t.Context(), learn.Options{Learner: "c45", Threads: 4}))(t).Model.String(); one != four {
			t.Errorf("%s: one thread gives\n%s\nand four\n%s", target, one, four)
		}
	}
}
