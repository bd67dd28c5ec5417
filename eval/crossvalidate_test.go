package eval_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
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
	return must(eval.Stratified(data, labels, count, seed)), labels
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
	v := must(eval.CrossValidate(t.Context(), data, learn.Options{Note: func(s string) { notes = append(notes, s) }}, eval.Plan{}))
	// The only b is held out from a model that has never heard of the class.
	if len(v.Folds) != 3 || len(notes) != 1 || !slices.Equal(v.Cells[1], []float64{1, 0}) {
		t.Errorf("got %+v, with notes %q", v, notes)
	}
	if _, err := eval.CrossValidate(t.Context(), data.Select([]int{0}), learn.Options{}, eval.Plan{}); err == nil {
		t.Error("one row was cross-validated")
	}
	if _, err := eval.CrossValidate(t.Context(), data, learn.Options{}, eval.Plan{Folds: 1}); err == nil {
		t.Error("one fold was accepted")
	}
}

// Held-out rows stay in the table, without their class. They must not leak into the model.
func TestFoldsScoreAsSeparateTablesDo(t *testing.T) {
	data := noisy(1500, 5)
	folds, labels := foldsOf(data, 4, 0)
	validations := must(eval.Compare(t.Context(), data, learn.Options{}, eval.Plan{Folds: 4}, []string{"ripper", "irep"}))
	for _, v := range validations {
		var correct float64
		for i, fold := range folds {
			rest := slices.DeleteFunc(slices.Clone(labels.Rows), func(row int) bool { return slices.Contains(fold.Test, row) })
			model := must(learn.Train(t.Context(), data.Select(rest), learn.Options{Learner: v.Learner}))
			want := must(eval.Evaluate(t.Context(), model, data.Select(fold.Test), ""))
			if got := v.Folds[i]; got.Accuracy != want.Accuracy() || got.Conditions != model.Size() {
				t.Errorf("%s, fold %d: got %+v, want accuracy %v and size %d", v.Learner, i, got, want.Accuracy(), model.Size())
			}
			correct += want.Correct()
		}
		if v.Accuracy() != correct/float64(len(labels.Rows)) || v.Accuracy() < 0.85 {
			t.Errorf("%s: pooled accuracy %v, from %v correct rows", v.Learner, v.Accuracy(), correct)
		}
	}
}

func TestOrderOfRowsAndThreadsDoNotMatter(t *testing.T) {
	data := noisy(800, 6)
	shuffled := data.Select(rand.New(rand.NewPCG(1, 1)).Perm(data.Len()))
	a := must(eval.CrossValidate(t.Context(), data, learn.Options{Threads: 1}, eval.Plan{}))
	b := must(eval.CrossValidate(t.Context(), shuffled, learn.Options{Threads: 2}, eval.Plan{}))
	for i := range a.Folds {
		a.Folds[i].Time, b.Folds[i].Time = 0, 0
	}
	if !reflect.DeepEqual(a, b) {
		t.Errorf("%+v differs from %+v", a, b)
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
