package cover_test

import (
	"math"
	"strings"
	"testing"

	"github.com/ifthen-ml/ifthen/learn/cover"
	"github.com/ifthen-ml/ifthen/quality"
)

func TestMistakesNameTheirFlag(t *testing.T) {
	for words, s := range map[string]cover.Settings{
		`did you mean "pair"`:       {Conditions: []cover.Kind{"pairs"}},
		"--direction cannot":        {Direction: "sideways"},
		"--stop cannot":             {Stop: "never"},
		"--prune cannot":            {Pruning: "all"},
		"--covered cannot":          {Covered: "keep"},
		"--order cannot":            {Order: "random"},
		"--conflicts cannot":        {Conflicts: "last"},
		"--default cannot":          {Default: "rarest"},
		`did you mean "laplace"`:    {Heuristic: quality.Measure{Name: "laplce"}},
		"--beam must":               {Beam: -1},
		"--significance must":       {Significance: 95},
		"--min-coverage must":       {MinCoverage: math.NaN()},
		"--min-rule-precision":      {MinPrecision: 2},
		"--gamma must":              {Covered: cover.Reweight, Gamma: 1},
		"--m needs":                 {M: 2},
		"--beta needs":              {Beta: 2, Heuristic: quality.FMeasure(3)},
		"--beam needs":              {Direction: cover.BottomUp, Beam: 2},
		"more than unequal":         {Direction: cover.BottomUp, Conditions: []cover.Kind{cover.Unequal}},
		"--gamma needs":             {Gamma: 0.5},
		"--class-order needs":       {Order: cover.AsLearned, Classes: []string{"a"}},
		"twice":                     {Classes: []string{"a", "b", "a"}},
		"needs an order":            {Order: cover.Unordered, Conflicts: cover.FirstMatch},
		"--default-class, not both": {Default: cover.Majority, DefaultClass: "a"},
	} {
		if err := s.Validate(); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("error %v, want %q", err, words)
		}
	}
}

func TestAPresetTakesOnlyWhatTunesIt(t *testing.T) {
	s, err := cover.For("cn2", cover.Settings{Beam: 9, Significance: 0.01})
	if err != nil || s.Beam != 9 || s.Significance != 0.01 || s.Order != cover.AsLearned {
		t.Errorf("got %+v, %v", s, err)
	}
	for _, learner := range []string{"prism", "ripper"} {
		if _, err := cover.For(learner, cover.Settings{}); err != nil {
			t.Error(err)
		}
		if _, err := cover.For(learner, cover.Settings{Beam: 2}); err == nil || !strings.Contains(err.Error(), learner+" cannot honour --beam") {
			t.Errorf("error %v", err)
		}
	}
}
