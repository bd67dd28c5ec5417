package eval_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ifthen-ml/ifthen/eval"
	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/table"
)

// noisy returns rows whose class follows two rules, except in one row of ten; a few have none.
func noisy(rows int, seed uint64) *table.Table {
	random := rand.New(rand.NewPCG(seed, 0))
	x, shade, class := make([]float64, rows), make([]string, rows), make([]string, rows)
	for row := range rows {
		x[row], shade[row] = random.Float64(), []string{"red", "green", "blue"}[random.IntN(3)]
		switch {
		case random.IntN(10) == 0:
			class[row] = []string{"a", "b", "c", ""}[random.IntN(4)]
		case x[row] > 0.8:
			class[row] = "a"
		case shade[row] == "red":
			class[row] = "b"
		default:
			class[row] = "c"
		}
	}
	return must(table.New(table.Numbers("x", x), table.Categories("shade", shade), table.Categories("class", class)))
}

func foldsOf(data *table.Table, count int, seed uint64) ([]eval.Fold, *learn.Labels) {
	labels := must(learn.Examples(data, learn.Options{}))
	return must(eval.Plan{Folds: count}.Split(data, labels, seed)), labels
}

func TestFoldsAreStratified(t *testing.T) {
	folds, labels := foldsOf(noisy(1003, 3), 7, 0)
	var tested, sizes []int
	perClass := make([][7]int, len(labels.Target.Values))
	for i, fold := range folds {
		tested, sizes = append(tested, fold.Test...), append(sizes, len(fold.Test))
		for _, row := range fold.Test {
			perClass[labels.Target.Codes[row]][i]++
		}
	}
	if slices.Sort(tested); !slices.Equal(tested, labels.Rows) {
		t.Error("the folds do not test each labelled row once")
	}
	if slices.Max(sizes)-slices.Min(sizes) > 1 {
		t.Errorf("the folds have %v rows", sizes)
	}
	for class, rows := range perClass {
		if slices.Max(rows[:])-slices.Min(rows[:]) > 1 {
			t.Errorf("class %d is spread as %v", class, rows)
		}
	}
}

func TestFoldsFollowTheSeed(t *testing.T) {
	data := noisy(200, 4)
	first, _ := foldsOf(data, 5, 1)
	again, _ := foldsOf(data, 5, 1)
	other, _ := foldsOf(data, 5, 2)
	if !reflect.DeepEqual(first, again) || reflect.DeepEqual(first, other) {
		t.Error("the same seed must give the same folds, and another seed others")
	}
}

func TestFewerRowsThanFolds(t *testing.T) {
	data := must(table.New(table.Numbers("x", []float64{1, 2, 3}), table.Categories("y", []string{"a", "a", "b"})))
	var notes []string
	v := must(eval.CrossValidate(t.Context(), data, learn.Options{Learner: "ripper", Note: func(s string) { notes = append(notes, s) }}, eval.Plan{}))
	// The only b is held out from a model that has never heard of the class.
	if len(v.Folds) != 3 || len(notes) == 0 || !strings.Contains(notes[0], "only 3 rows") || !slices.Equal(v.Cells[1], []float64{1, 0}) {
		t.Errorf("got %+v, with notes %q", v, notes)
	}
	if _, err := eval.CrossValidate(t.Context(), data.Select([]int{0}), learn.Options{}, eval.Plan{}); err == nil {
		t.Error("one row was cross-validated")
	}
	if _, err := eval.CrossValidate(t.Context(), data, learn.Options{}, eval.Plan{Folds: 1}); err == nil {
		t.Error("one fold was accepted")
	}
}

// visits is noisy, with a day and a patient for each row, and a class that only one late row has.
func visits(rows int, seed uint64) *table.Table {
	data, random := noisy(rows, seed), rand.New(rand.NewPCG(seed, 1))
	day, patient, class := make([]float64, rows), make([]float64, rows), make([]string, rows)
	for row := range rows {
		day[row], patient[row], class[row] = float64(random.IntN(40)), float64(random.IntN(1+random.IntN(60))), data.Columns[2].Text(row)
	}
	day[0], class[0] = 39, "alone"
	return must(table.New(data.Columns[0], data.Columns[1],
		table.Numbers("day", day), table.Numbers("patient", patient), table.Categories("class", class)))
}

var plans = []eval.Plan{{Folds: 4}, {Folds: 4, Time: "day"}, {Folds: 4, Group: "patient"}}

// Held-out rows stay in the table, without their class. They must not leak into the model.
func TestFoldsScoreAsSeparateTablesDo(t *testing.T) {
	data := visits(900, 5)
	labels := must(learn.Examples(data, learn.Options{}))
	for _, plan := range plans {
		folds := must(plan.Split(data, labels, 0))
		for _, v := range must(eval.Compare(t.Context(), data, learn.Options{}, plan, []string{"ripper", "irep"})) {
			o := learn.Options{Learner: v.Learner}
			if plan.Group != "" {
				o.Ignore = []string{plan.Group}
			}
			var rows []forecast
			var correct float64
			for i, fold := range folds {
				rest := slices.DeleteFunc(slices.Clone(labels.Rows), func(row int) bool { return slices.Contains(fold.Withheld, row) })
				model := must(learn.Train(t.Context(), data.Select(rest), o))
				want := must(eval.Evaluate(t.Context(), model, data.Select(fold.Test), ""))
				if got := v.Folds[i]; got.Accuracy != want.Accuracy() || got.Conditions != model.Size() {
					t.Errorf("%+v, %s, fold %d: got %+v, want accuracy %v and size %d", plan, v.Learner, i, got, want.Accuracy(), model.Size())
				}
				correct += want.Correct()
				rows = append(rows, forecastsOf(t, model, data.Select(fold.Test), "")...)
			}
			if v.Accuracy() != correct/float64(len(rows)) || v.Accuracy() < 0.85 {
				t.Errorf("%+v, %s: pooled accuracy %v, from %v correct rows", plan, v.Learner, v.Accuracy(), correct)
			}
			checkScores(t, &v.Confusion, v.Forecasts, rows)
		}
	}
}

func TestOrderOfRowsAndThreadsDoNotMatter(t *testing.T) {
	data := visits(800, 6)
	shuffled := data.Select(rand.New(rand.NewPCG(1, 1)).Perm(data.Len()))
	for _, plan := range plans {
		a := must(eval.CrossValidate(t.Context(), data, learn.Options{Learner: "ripper", Threads: 1}, plan))
		b := must(eval.CrossValidate(t.Context(), shuffled, learn.Options{Learner: "ripper", Threads: 2}, plan))
		for i := range a.Folds {
			a.Folds[i].Time, b.Folds[i].Time = 0, 0
		}
		if !reflect.DeepEqual(a.Folds, b.Folds) || !reflect.DeepEqual(a.Confusion, b.Confusion) ||
			!reflect.DeepEqual(a.Forecasts.Scores(&a.Confusion), b.Forecasts.Scores(&b.Confusion)) {
			t.Errorf("%+v: %+v differs from %+v", plan, a, b)
		}
	}
}

func TestTimeFoldsLearnFromThePastOnly(t *testing.T) {
	for seed := range uint64(40) {
		data := visits(60+int(seed)*10, seed)
		labels, day := must(learn.Examples(data, learn.Options{})), data.Columns[2].Numbers
		count := 2 + int(seed)%20
		folds := must(eval.Plan{Folds: count, Time: "day"}.Split(data, labels, 0))
		tested := 0
		for _, fold := range folds {
			earliest := math.Inf(1)
			for _, row := range fold.Test {
				earliest = min(earliest, day[row])
			}
			for _, row := range labels.Rows {
				if slices.Contains(fold.Withheld, row) != (day[row] >= earliest) {
					t.Fatalf("seed %d: a row of day %v is on the wrong side of day %v", seed, day[row], earliest)
				}
			}
			tested += len(fold.Test)
		}
		if len(folds) != count || tested != len(folds[0].Withheld) || tested == len(labels.Rows) {
			t.Errorf("seed %d: %d folds test %d of %d rows", seed, len(folds), tested, len(labels.Rows))
		}
	}
}

func TestGroupsStayWholeAndClassesEven(t *testing.T) {
	data := visits(3000, 8)
	labels, patient := must(learn.Examples(data, learn.Options{})), data.Columns[3].Numbers
	foldOf, tested := map[float64]int{}, 0
	perClass := map[string][]int{"a": make([]int, 5), "b": make([]int, 5), "c": make([]int, 5), "alone": make([]int, 5)}
	for i, fold := range must(eval.Plan{Folds: 5, Group: "patient"}.Split(data, labels, 0)) {
		for _, row := range fold.Test {
			if other, ok := foldOf[patient[row]]; ok && other != i {
				t.Fatalf("patient %v is in folds %d and %d", patient[row], other, i)
			}
			foldOf[patient[row]] = i
			perClass[labels.Target.Text(row)][i]++
			tested++
		}
	}
	for class, rows := range perClass {
		if slices.Max(rows)-slices.Min(rows) > 1+slices.Max(rows)/6 || tested != len(labels.Rows) {
			t.Errorf("class %s is spread as %v, of %d rows tested", class, rows, tested)
		}
	}
}

func TestFrontierRungsAreWhatTheirOptionsGive(t *testing.T) {
	data, plan := noisy(1000, 9), eval.Plan{Folds: 3}
	rungs := must(eval.Frontier(t.Context(), data, learn.Options{Learner: "ripper"}, plan))
	if len(rungs) < 2 || rungs[0].MaxConditions != 1 || rungs[len(rungs)-1].MaxConditions != 0 {
		t.Fatalf("got %+v", rungs)
	}
	for _, rung := range rungs {
		want := must(eval.CrossValidate(t.Context(), data, learn.Options{Learner: "ripper", MaxConditions: rung.MaxConditions}, plan))
		if rung.Accuracy() != want.Accuracy() || rung.Size() != want.Size() {
			t.Errorf("limit %d: got %+v, want %+v", rung.MaxConditions, rung.Validation, want)
		}
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o := learn.Options{Progress: func(float64, string) { cancel() }}
	if _, err := eval.CrossValidate(ctx, noisy(500, 7), o, eval.Plan{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestSpread(t *testing.T) {
	v := eval.Validation{Folds: []eval.FoldResult{{Accuracy: 0.7}, {Accuracy: 0.8}, {Accuracy: 0.9}}}
	mean, deviation := v.Over(func(f eval.FoldResult) float64 { return f.Accuracy })
	if math.Abs(mean-0.8) > 1e-12 || math.Abs(deviation-0.1) > 1e-12 {
		t.Errorf("mean %v, deviation %v", mean, deviation)
	}
}
