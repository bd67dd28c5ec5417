// Package cover holds the settings of the covering learners. They share one loop: find a good rule,
// set aside the rows that it covers, and repeat. PRISM and the three kinds of CN2 are settings of it.
//
// Give [Settings] to package learn as Options.Cover.
package cover

import (
	"cmp"

	"github.com/ifthen-ml/ifthen/quality"
)

// Settings are the choices of the covering loop. A field left at zero takes its default.
type Settings struct {
	Conditions []Kind    // default: Equal, Unequal, Threshold and Missing
	Direction  Direction // default: TopDown
	Beam       int       // rules that a top-down search refines side by side; default 1

	// Heuristic judges rules. Give only the Name to use a measure of package quality; default
	// foil-gain. A function of your own must not keep the slices in its Counts, and may be called
	// from several goroutines. A rule for which it is NaN is passed over.
	Heuristic quality.Measure
	M         float64 // of m-estimate; default: the number of classes
	Beta      float64 // of f-measure; default 1

	Stop Stop // default: NoGain
	// Significance is the highest p-value of a rule's likelihood ratio; default 0.05, and 1 tests nothing.
	Significance float64
	// MinCoverage is the fewest rows of its class that a rule must cover, among those still open.
	// The default is a thousandth of the class, which bounds the number of rules on a large table.
	MinCoverage float64
	// MinPrecision is the least share of its open rows that a rule must get right. By default it
	// is more than half where the class is set before the search and the rule's counts get no say.
	MinPrecision float64

	Pruning Pruning // default: Unpruned

	Covered Covered // default: RemoveAll in the orders ByClass and AsLearned, else RemovePositives
	Gamma   float64 // with Reweight, a row covered i times weighs Gamma^i; by default 1/(i + 1)

	Order   Order    // default: ByClass
	Classes []string // for ByClass: the classes to learn first; the others follow from the rarest

	Conflicts    Conflicts // default: ClassCounts if the order is Unordered, else FirstMatch
	Default      Default   // default: UncoveredMajority
	DefaultClass string    // instead of Default
}

// Kind is a kind of condition.
type Kind string

// The kinds of condition.
const (
	Equal     Kind = "equal"     // A = v, for a category
	Unequal   Kind = "unequal"   // A != v, for a category
	Threshold Kind = "threshold" // A <= t and A > t, for a number or a date
	Missing   Kind = "missing"   // A IS MISSING and A IS NOT MISSING
	Integer   Kind = "integer"   // all of =, !=, <= and >, for a column of whole numbers
	Pair      Kind = "pair"      // A = B and A != B, between columns of one type
)

// Direction is the way in which one rule is searched for.
type Direction string

// The directions.
const (
	TopDown  Direction = "top-down"  // add conditions to the empty rule
	BottomUp Direction = "bottom-up" // drop and loosen the conditions that describe one row
)

// Stop says when the search for one rule ends.
type Stop string

// The stops.
const (
	NoGain     Stop = "no-gain"    // when no step improves the heuristic; under Reweight, by enough to be worth reading
	Consistent Stop = "consistent" // at a rule that covers no other class, if there is one
	Exhausted  Stop = "exhausted"  // when no step is left; the best rule on the way is taken
)

// Pruning says how a rule is shortened once it is found.
type Pruning string

// The prunings.
const (
	Unpruned     Pruning = "none"
	FinalRun     Pruning = "final-run"     // cut the last conditions, as a held-out third of the rows advises
	AnyCondition Pruning = "any-condition" // drop one at a time, as a held-out third of the rows advises
	Pessimistic  Pruning = "pessimistic"   // drop one at a time while the pessimistic error does not rise
)

// Covered says what happens to the rows that a new rule covers.
type Covered string

// The fates of covered rows.
const (
	RemoveAll       Covered = "remove-all"
	RemovePositives Covered = "remove-positives" // only those of the rule's class go
	Reweight        Covered = "reweight"         // those of the rule's class weigh less
)

// Order is the order in which rules are learned and listed.
type Order string

// The orders.
const (
	ByClass   Order = "class"     // each class on the rows that earlier ones left; the last is left to the default rule
	AsLearned Order = "learned"   // the best rule of any class comes next
	ByQuality Order = "quality"   // each class on all rows, and then the best rules first
	Unordered Order = "unordered" // each class on all rows
)

// Conflicts says which class a row gets when several rules fire.
type Conflicts string

// The ways to settle conflicts.
const (
	FirstMatch  Conflicts = "first-match"
	MostRules   Conflicts = "most-rules"
	ClassCounts Conflicts = "class-counts" // add up the training rows under the rules that fire
)

// Default says which class a row gets when no rule fires.
type Default string

// The default rules.
const (
	UncoveredMajority Default = "uncovered" // the commonest among the rows that no rule covers
	Majority          Default = "majority"  // the commonest among all rows
)

// WithDefaults returns the settings with each default that does not depend on the data filled in.
func (s Settings) WithDefaults() Settings {
	if len(s.Conditions) == 0 {
		s.Conditions = []Kind{Equal, Unequal, Threshold, Missing}
	}
	if s.Heuristic.Of == nil {
		s.Heuristic.Name = cmp.Or(s.Heuristic.Name, "foil-gain")
	}
	s.Direction, s.Beam = cmp.Or(s.Direction, TopDown), cmp.Or(s.Beam, 1)
	s.Stop, s.Significance = cmp.Or(s.Stop, NoGain), cmp.Or(s.Significance, 0.05)
	s.Pruning, s.Order = cmp.Or(s.Pruning, Unpruned), cmp.Or(s.Order, ByClass)
	if s.Order == Unordered {
		s.Conflicts = cmp.Or(s.Conflicts, ClassCounts)
	}
	if s.Order == Unordered || s.Order == ByQuality {
		s.Covered = cmp.Or(s.Covered, RemovePositives)
	}
	s.Conflicts, s.Covered = cmp.Or(s.Conflicts, FirstMatch), cmp.Or(s.Covered, RemoveAll)
	if s.DefaultClass == "" {
		s.Default = cmp.Or(s.Default, UncoveredMajority)
	}
	return s
}
