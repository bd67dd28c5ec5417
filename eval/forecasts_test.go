package eval_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ifthen-ml/ifthen/eval"
	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

// forecast is one row as predict gives it.
type forecast struct {
	actual        string
	weight        float64
	probabilities map[string]float64
}

func forecastsOf(t *testing.T, model *rule.Model, data *table.Table, weight string) (rows []forecast) {
	predictions, target := must(model.Predict(t.Context(), data)), must(data.Column("class"))
	for row := range data.Len() {
		f := forecast{target.Text(row), 1, map[string]float64{}}
		if weight != "" {
			f.weight = must(data.Column(weight)).Numbers[row]
		}
		for class, p := range predictions.Probabilities(row, nil) {
			f.probabilities[model.Classes()[class]] = p
		}
		rows = append(rows, f)
	}
	return rows
}

// byPairs computes a ranking from its definition, over every pair of rows.
func byPairs(rows []forecast, class string) eval.Ranking {
	var won, pairs, precisions, members float64
	for _, a := range rows {
		if a.actual != class || a.weight == 0 {
			continue
		}
		var flagged, right float64
		for _, b := range rows {
			mine, theirs := a.probabilities[class], b.probabilities[class]
			if theirs >= mine {
				flagged += b.weight
				if b.actual == class {
					right += b.weight
				}
			}
			if b.actual == class {
				continue
			}
			pairs += a.weight * b.weight
			if mine > theirs {
				won += a.weight * b.weight
			} else if mine == theirs {
				won += a.weight * b.weight / 2
			}
		}
		precisions, members = precisions+a.weight*right/flagged, members+a.weight
	}
	return eval.Ranking{AUC: won / pairs, AveragePrecision: precisions / members}
}

func checkScores(t *testing.T, c *eval.Confusion, f *eval.Forecasts, rows []forecast) {
	t.Helper()
	check := func(name string, got, want float64) {
		t.Helper()
		if math.Abs(got-want) > 1e-9 || math.IsNaN(got) != math.IsNaN(want) {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
	got := f.Scores(c)
	var auc, ranked, loss, total float64
	for class, name := range c.Classes[:c.Known] {
		want := byPairs(rows, name)
		check("AUC of "+name, got.ByClass[class].AUC, want.AUC)
		check("average precision of "+name, got.ByClass[class].AveragePrecision, want.AveragePrecision)
		if positive, _ := c.PositiveClass(); !math.IsNaN(want.AUC) && (c.Known != 2 || class == positive) {
			auc, ranked = auc+want.AUC, ranked+1
		}
	}
	for _, row := range rows {
		loss, total = loss-row.weight*math.Log(max(row.probabilities[row.actual], 0x1p-52)), total+row.weight
	}
	check("AUC", got.AUC, auc/ranked)
	check("log loss", got.LogLoss, loss/total)
}

// drawn returns a list or a vote whose rules overlap, and weighted rows, a few of an unknown class.
func drawn(seed uint64) (*rule.Model, *table.Table) {
	random := rand.New(rand.NewPCG(seed, 2))
	classes := []string{"a", "b", "c", "d"}[:2+random.IntN(3)]
	def := rule.Definition{
		Target: table.Field{Name: "class", Kind: table.Category, Values: classes}, Columns: []table.Field{{Name: "x"}},
		Decide: rule.Decide(seed % 2), Default: rule.Rule{Class: "a"},
	}
	for range random.IntN(9) {
		r := rule.Rule{Class: classes[random.IntN(len(classes))], Conditions: []rule.Condition{
			{Column: "x", Op: []rule.Op{rule.Less, rule.Greater}[random.IntN(2)], Number: float64(random.IntN(20))},
		}}
		if def.Decide == rule.ByPoints {
			r.Points = 1 + random.IntN(15)
		} else {
			for range classes {
				r.Counts = append(r.Counts, float64(random.IntN(4)))
			}
		}
		def.Rules = append(def.Rules, r)
	}
	rows := 5 + random.IntN(150)
	x, w, class := make([]float64, rows), make([]float64, rows), make([]string, rows)
	for row := range rows {
		x[row], w[row], class[row] = float64(random.IntN(20)), float64(random.IntN(8))/3, classes[random.IntN(len(classes))]
		if random.IntN(60) == 0 {
			class[row] = "unknown"
		}
	}
	return must(rule.New(def)), must(table.New(table.Numbers("x", x), table.Numbers("w", w), table.Categories("class", class)))
}

func TestScoresMatchBruteForce(t *testing.T) {
	for seed := range uint64(200) {
		model, data := drawn(seed)
		for _, weight := range []string{"", "w"} {
			r := must(eval.Evaluate(t.Context(), model, data, weight))
			checkScores(t, &r.Confusion, r.Forecasts, forecastsOf(t, model, data, weight))
		}
	}
}

func TestOnlyMatchesBruteForce(t *testing.T) {
	for seed := range uint64(200) {
		model, data := drawn(seed)
		def, masks := model.Definition(), must(model.Coverage(t.Context(), data))
		want := make([]float64, len(def.Rules)+1)
		for row, weight := range data.Columns[1].Numbers {
			var met []int
			for i, mask := range masks {
				if mask[row/64]>>(row%64)&1 == 1 {
					met = append(met, i)
				}
			}
			if met == nil {
				want[len(def.Rules)] += weight
			}
			for place, i := range met {
				rival := func(j int) bool { return j != i && def.Rules[j].Class == def.Rules[i].Class }
				if (place == 0 || def.Decide == rule.ByPoints) && !slices.ContainsFunc(met, rival) {
					want[i] += weight
				}
			}
		}
		for i, d := range must(eval.Evaluate(t.Context(), model, data, "w")).Details {
			if math.Abs(d.Only.Covered()-want[i]) > 1e-9 {
				t.Errorf("seed %d, rule %d: only %v, want %v", seed, i, d.Only.Covered(), want[i])
			}
		}
	}
}
