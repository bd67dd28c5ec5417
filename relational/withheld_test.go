package relational_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ifthen-ml/ifthen/eval"
	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/relational"
)

// noise writes classes that nothing predicts, with enough tags that many features fit them by chance.
func noise(t *testing.T, seed uint64, flipped ...int) (tables, facts string) {
	random := rand.New(rand.NewPCG(seed, 0))
	var things, tags, prolog strings.Builder
	things.WriteString("thing_id,good\n")
	tags.WriteString("thing_id,colour,shape\n")
	for thing := range 120 {
		good := random.IntN(2)
		if slices.Contains(flipped, thing) {
			good = 1 - good
		}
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

// One set of random classes may hold a pattern by chance, so the mean over several is judged.
func TestFoldsFindNothingInNoise(t *testing.T) {
	const sets = 8
	mean := map[string]float64{}
	for seed := range uint64(sets) {
		tables, facts := noise(t, seed)
		for path, target := range map[string]string{tables: "thing.good", facts: "good/1"} {
			data := must(relational.Open(t.Context(), path, relational.Options{Target: target}))(t)
			for _, v := range must(data.Compare(t.Context(), learn.Options{}, eval.Plan{Folds: 4}, []string{"bayes", "foil"}))(t) {
				mean[v.Learner+" on "+target] += v.Accuracy() / sets
			}
		}
	}
	for name, accuracy := range mean {
		if accuracy > 0.57 {
			t.Errorf("%s: accuracy %v on random classes", name, accuracy)
		}
	}
}

func TestThreadsDoNotChangeTheModel(t *testing.T) {
	tables, facts := noise(t, 1)
	for path, target := range map[string]string{tables: "thing.good", facts: "good/1"} {
		data := must(relational.Open(t.Context(), path, relational.Options{Target: target}))(t)
		one := must(data.Train(t.Context(), learn.Options{Learner: "c45", Threads: 1}))(t).Model.String()
		if four := must(data.Train(t.Context(), learn.Options{Learner: "c45", Threads: 4}))(t).Model.String(); one != four {
			t.Errorf("%s: one thread gives\n%s\nand four\n%s", target, one, four)
		}
	}
}

func TestWithheldClassesDoNotChangeTheModel(t *testing.T) {
	withheld := rand.New(rand.NewPCG(2, 0)).Perm(120)[:30]
	var models [2]map[string]string
	for i, flipped := range [][]int{nil, withheld} {
		models[i] = map[string]string{}
		tables, facts := noise(t, 1, flipped...)
		for path, target := range map[string]string{tables: "thing.good", facts: "good/1"} {
			data := must(relational.Open(t.Context(), path, relational.Options{Target: target}))(t)
			var rows []int
			for _, thing := range withheld {
				name := map[string]string{tables: "%d", facts: "t%d"}[path]
				rows = append(rows, must(data.Find(fmt.Sprintf(name, thing)))(t))
			}
			for _, learner := range []string{"", "bayes", "foil"} {
				models[i][learner+" on "+target] = must(data.TrainWithout(t.Context(), rows, learn.Options{Learner: learner}))(t).Model.String()
			}
		}
	}
	for name, model := range models[0] {
		if other := models[1][name]; model != other {
			t.Errorf("%s:\n%s\nbecomes\n%s", name, model, other)
		}
	}
}
