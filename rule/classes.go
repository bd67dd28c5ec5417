package rule

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ifthen-ml/ifthen/table"
)

// This file ties the values of the target column to a model's classes.

const noClass = -1

// labels finds the class of a raw target value.
type labels struct {
	values  []string // those of the groups, and then the classes' own names
	classes []int    // for each of values
	matcher *table.Matcher
	rest    int // the class of every other value, or noClass
}

func newLabels(def Definition, classes map[string]int) labels {
	l := labels{rest: noClass}
	for _, g := range def.Groups {
		if len(g.Values) == 0 {
			l.rest = classes[g.Class]
		}
		for _, value := range g.Values {
			l.values, l.classes = append(l.values, value), append(l.classes, classes[g.Class])
		}
	}
	for class, name := range def.Target.Values {
		l.values, l.classes = append(l.values, name), append(l.classes, class)
	}
	f := def.Target
	f.Values = l.values
	l.matcher = table.NewMatcher(f)
	return l
}

// ClassOf returns the class, as an index into [Model.Classes], that a raw value of the target column
// stands for. It tries the values of the groups, the classes' own names, and then the group without
// values. Spelling counts as for any category. A missing value has no class.
func (m *Model) ClassOf(label string) (class int, ok bool) {
	l := &m.labels
	label = table.Trim(label)
	missing := label == "" || slices.Contains(m.def.Missing, label)
	if code, found := l.matcher.Match(label); found && (!missing || l.values[code] == label) {
		return l.classes[code], true
	}
	if missing {
		return noClass, false
	}
	return l.rest, l.rest != noClass
}

// grouping checks groups one at a time, against those before them.
type grouping struct {
	classes, values map[string]bool
	hasRest         bool
}

func (s *schema) addGroup(g Group) error {
	if _, err := s.class(g.Class); err != nil {
		return err
	}
	if s.grouped.classes[g.Class] {
		return fmt.Errorf("class %s has two groups; join them", excerpt(g.Class))
	}
	s.grouped.classes[g.Class] = true
	if len(g.Values) == 0 {
		if s.grouped.hasRest {
			return errors.New("only one group can take every other value; list the values of this one")
		}
		s.grouped.hasRest = true
	}
	for _, value := range g.Values {
		if s.grouped.values[value] {
			return fmt.Errorf("%s is grouped twice; keep one", excerpt(value))
		}
		s.grouped.values[value] = true
	}
	return nil
}

func (s *schema) checkClasses(def Definition) error {
	if _, err := s.class(def.Positive); err != nil && def.Positive != "" {
		return fmt.Errorf("the positive class: %w", err)
	}
	for i, g := range def.Groups {
		if err := s.addGroup(g); err != nil {
			return fmt.Errorf("group %d: %w", i+1, err)
		}
	}
	return nil
}
