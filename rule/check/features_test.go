package check_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/rule/check"
)

// The first two rules exclude each other, which only the features' definitions show.
func TestFeaturesGiveNoCounterexample(t *testing.T) {
	model := must(rule.Parse("m", strings.NewReader(`ifthen 1
target p: false, true
examples p(A)
IF {count: q(A, B)} > 0 THEN true
IF NOT {q(A, B)} THEN false
IF {count: q(A, B)} > 2 THEN true
ELSE false
END`)))
	r := must(check.Rules(t.Context(), model, 0))
	if r.Exclusive.Any != check.Unproved || r.Exhaustive.Complete != check.Unproved || r.Exclusive.Example[1].String() != "{q(A, B)} = false" {
		t.Errorf("got %+v", r)
	}
	if !slices.Equal(r.Unreachable, []check.Cover{{Rule: 2, By: 0}}) {
		t.Errorf("got %+v", r.Unreachable)
	}
}
