package rule_test

import (
	"fmt"
	"testing"

	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

// workload returns a model with four conditions to a rule, each rule firing on few rows.
func workload(t tester, conditions, rows int) (*rule.Model, *table.Table) {
	random, values := newRandom(1), numbered("v", 10)
	def := rule.Definition{Target: table.Field{Name: "y", Kind: table.Category, Values: values}, Default: rule.Rule{Class: "v0"}}
	data := &table.Table{}
	for i, name := range numbered("x", 20) {
		c := table.Numbers(name, make([]float64, rows))
		for row := range c.Numbers {
			c.Numbers[row] = random.Float64()
		}
		if i%4 == 3 {
			c = table.Categories(name, sample(random, values, rows))
		}
		data.Columns, def.Columns = append(data.Columns, c), append(def.Columns, table.Field{Name: name, Kind: c.Kind})
	}
	for range conditions / 4 {
		r := rule.Rule{Class: "v1"}
		for _, i := range random.Perm(len(def.Columns))[:4] {
			c := rule.Condition{Column: def.Columns[i].Name, Op: rule.Less, Number: random.Float64() / 2}
			if def.Columns[i].Kind == table.Category {
				c.Op, c.Values = rule.Equal, sample(random, values, 1)
			}
			r.Conditions = append(r.Conditions, c)
		}
		def.Rules = append(def.Rules, r)
	}
	return build(t, def), data
}

func BenchmarkPredict(b *testing.B) {
	for _, conditions := range []int{40, 2000} {
		for _, rows := range []int{10, 100_000} {
			b.Run(fmt.Sprintf("conditions=%d/rows=%d", conditions, rows), func(b *testing.B) {
				m, data := workload(b, conditions, rows)
				for b.Loop() {
					if _, err := m.Predict(b.Context(), data); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*rows), "ns/row")
			})
		}
	}
}

func BenchmarkVote(b *testing.B) {
	for _, size := range []struct{ rules, classes int }{{25, 2}, {300, 300}, {3000, 2}} {
		b.Run(fmt.Sprintf("rules=%d/classes=%d", size.rules, size.classes), func(b *testing.B) {
			m, data := voteWorkload(b, size.rules, size.classes, 100_000)
			for b.Loop() {
				predict(b, m, data.Columns...)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*data.Len()), "ns/row")
		})
	}
}

func voteWorkload(t tester, rules, classes, rows int) (*rule.Model, *table.Table) {
	m, data := workload(t, 4*rules, rows)
	def := m.Definition()
	def.Decide, def.Target.Values = rule.ByPoints, numbered("v", classes)
	for i := range def.Rules {
		def.Rules[i].Class, def.Rules[i].Points = def.Target.Values[i%classes], 1+i%7
	}
	return build(t, def), data
}

func BenchmarkPredictRow(b *testing.B) {
	m, row := parse(b, sketch), map[string]any{"sched_dep_time": 900, "humid": 90.5, "origin": "LGA"}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := m.PredictRow(row); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	for _, conditions := range []int{2000, 20_000} {
		b.Run(fmt.Sprint("conditions=", conditions), func(b *testing.B) {
			m, _ := workload(b, conditions, 0)
			text := m.String()
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				parse(b, text)
			}
		})
	}
}
