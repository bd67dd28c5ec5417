package rule_test

import (
	"context"
	"math/rand/v2"
	"strings"

	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

// tester is what the tests of packages testing and rapid have in common.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

func build(t tester, def rule.Definition) *rule.Model {
	t.Helper()
	m, err := rule.New(def)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return m
}

func parse(t tester, text string) *rule.Model {
	t.Helper()
	m, err := rule.Parse("m.rules", strings.NewReader(text))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return m
}

func predict(t tester, m *rule.Model, columns ...*table.Column) *rule.Predictions {
	t.Helper()
	p, err := m.Predict(context.Background(), &table.Table{Columns: columns})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return p
}

func labels(p *rule.Predictions) string {
	var all []string
	for row := range p.Len() {
		all = append(all, p.Label(row))
	}
	return strings.Join(all, " ")
}

func newRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func sample[T any](random *rand.Rand, choices []T, n int) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = choices[random.IntN(len(choices))]
	}
	return values
}
