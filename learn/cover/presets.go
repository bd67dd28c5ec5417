package cover

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ifthen-ml/ifthen/quality"
)

// Prism is PRISM (Cendrowska, 1987): class by class, add the most precise condition until the
// rule is consistent.
func Prism() Settings {
	return Settings{
		Conditions: []Kind{Equal, Threshold}, Heuristic: quality.Measure{Name: "precision"},
		Stop: Consistent, Significance: 1, Order: Unordered, Default: Majority,
	}
}

// CN2 is the ordered CN2 (Clark and Niblett, 1989): a beam search for the significant body of
// least entropy, whose head is its commonest class.
func CN2() Settings {
	return Settings{Beam: 5, Heuristic: quality.Measure{Name: "entropy"}, Stop: Exhausted, Order: AsLearned}
}

// CN2Unordered is the unordered CN2 (Clark and Boswell, 1991): class by class, by Laplace's estimate.
func CN2Unordered() Settings {
	return Settings{Beam: 5, Heuristic: quality.Measure{Name: "laplace"}, Stop: Exhausted, Order: Unordered, Default: Majority}
}

// CN2SD is CN2-SD (Lavrač and others, 2004): subgroups by WRAcc, with weighted covering.
func CN2SD() Settings {
	return Settings{
		Beam: 5, Heuristic: quality.Measure{Name: "wracc"}, Covered: Reweight,
		Order: ByQuality, Conflicts: ClassCounts, Default: Majority,
	}
}

// presets gives each named learner's settings, and the flags that leave it the same method.
var presets = map[string]struct {
	settings func() Settings
	allows   []string
}{
	"prism":         {Prism, []string{"min-coverage"}},
	"cn2":           {CN2, []string{"beam", "significance", "min-coverage"}},
	"cn2-unordered": {CN2Unordered, []string{"beam", "significance", "min-coverage"}},
	"cn2-sd":        {CN2SD, []string{"beam", "significance", "min-coverage", "gamma"}},
}

// For returns the valid settings that a learner runs with. The learner cover takes all that are
// given, a preset takes those that tune it, and any other learner takes none.
func For(learner string, given Settings) (Settings, error) {
	if strings.EqualFold(learner, "cover") {
		return given, given.Validate()
	}
	preset, known := presets[strings.ToLower(learner)]
	for _, flag := range given.flags() {
		if !slices.Contains(preset.allows, flag) {
			return Settings{}, fmt.Errorf("%s cannot honour --%s; leave it out, or use --learner cover", learner, flag)
		}
	}
	if !known {
		return Settings{}, nil
	}
	s := preset.settings()
	s.Beam, s.Significance = cmp.Or(given.Beam, s.Beam), cmp.Or(given.Significance, s.Significance)
	s.MinCoverage, s.Gamma = given.MinCoverage, given.Gamma
	return s, s.Validate()
}

// flags names the settings that are not at zero.
func (s Settings) flags() (names []string) {
	for _, flag := range []struct {
		name  string
		given bool
	}{
		{"conditions", len(s.Conditions) > 0}, {"direction", s.Direction != ""}, {"beam", s.Beam != 0},
		{"heuristic", s.Heuristic.Name != "" || s.Heuristic.Of != nil}, {"m", s.M != 0}, {"beta", s.Beta != 0},
		{"stop", s.Stop != ""}, {"significance", s.Significance != 0},
		{"min-coverage", s.MinCoverage != 0}, {"min-rule-precision", s.MinPrecision != 0},
		{"prune", s.Pruning != ""}, {"covered", s.Covered != ""}, {"gamma", s.Gamma != 0},
		{"order", s.Order != ""}, {"class-order", len(s.Classes) > 0}, {"conflicts", s.Conflicts != ""},
		{"default", s.Default != ""}, {"default-class", s.DefaultClass != ""},
	} {
		if flag.given {
			names = append(names, flag.name)
		}
	}
	return names
}
