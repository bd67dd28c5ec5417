package cli

import (
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ifthen-ml/ifthen/internal/cli/terminal"
	"github.com/ifthen-ml/ifthen/quality"
	"github.com/ifthen-ml/ifthen/rule"
)

// The rules that the gains are measured against.
const (
	emptyParent   = "the empty rule"
	shorterParent = "the rule without its last condition"
)

// measureFlags choose the measures that show and eval print.
type measureFlags struct {
	all   bool
	names list

	chosen []quality.Measure // set by parse; all of them unless some were named
}

func (f *measureFlags) add(command *cobra.Command) {
	command.Flags().BoolVar(&f.all, "measures", false, "print each rule's contingency table and every measure")
	command.Flags().Var(&f.names, "measure", "the same, with only the measures in `NAMES`")
	completeFlags(command, completeMeasures, "measure")
}

func (f *measureFlags) given() bool { return f.all || len(f.names) > 0 }

func (f *measureFlags) parse() error {
	for _, name := range f.names.items() {
		m, err := quality.Find(name)
		if err != nil {
			return usagef("%v", err)
		}
		if !f.has(m.Name) {
			f.chosen = append(f.chosen, m)
		}
	}
	if f.chosen == nil {
		f.chosen = quality.Measures()
	}
	return nil
}

func (f *measureFlags) has(names ...string) bool {
	return slices.ContainsFunc(f.chosen, func(m quality.Measure) bool { return slices.Contains(names, m.Name) })
}

func completeMeasures(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var choices []string
	for _, m := range quality.Measures() {
		choices = append(choices, cobra.CompletionWithDesc(m.Name, m.Summary))
	}
	return nextInList(typed, choices)
}

// printMeasures prints each rule with its contingency table, and then the measures, in as many
// blocks as it takes to fit the page.
func (a *app) printMeasures(model *rule.Model, counts []quality.Counts, f *measureFlags, parent string) {
	const pageWidth = 100
	rules := tabledRules(model)
	if len(rules) == 0 {
		return
	}
	tables := new(terminal.Grid).Columns(terminal.Right, "rule", "p", "n", "P-p", "N-n").Columns(terminal.Left, "")
	for i, r := range rules {
		k := counts[i]
		missed, left := uncovered(k)
		tables.Row(r.name, amount(k.P), amount(k.N), amount(missed), amount(left), r.text)
	}
	a.section(tables)
	a.line("A rule takes p of the P rows of its class, and n of the N others.")

	cells := make([][]string, len(rules))
	for i := range rules {
		for _, m := range f.chosen {
			text := measureText
			if m.Name == "significance" {
				text = pValueText
			}
			cells[i] = append(cells[i], text(m.Of(counts[i])))
		}
	}
	block := func(from, to int) *terminal.Grid {
		grid := new(terminal.Grid).Columns(terminal.Right, "rule")
		for _, m := range f.chosen[from:to] {
			grid.Columns(terminal.Right, m.Name)
		}
		for i, r := range rules {
			grid.Row(append([]string{r.name}, cells[i][from:to]...)...)
		}
		return grid
	}
	for from, to := 0, 1; from < len(f.chosen); from, to = to, to+1 {
		for to < len(f.chosen) && block(from, to+1).Width() <= pageWidth {
			to++
		}
		a.section(block(from, to))
	}
	if f.has("accuracy-gain", "weighted-accuracy-gain", "foil-gain") {
		a.line("The gains are over %s.", parent)
	}
}

// uncovered returns the other half of a contingency table, without the residue of subtracting sums of weights.
func uncovered(k quality.Counts) (ofClass, others float64) {
	rest := func(all, taken float64) float64 {
		if all-taken <= all*1e-12 {
			return 0
		}
		return all - taken
	}
	return rest(k.TotalP, k.P), rest(k.TotalN, k.N)
}

func measureText(value float64) string {
	switch {
	case math.IsInf(value, 1):
		return "inf"
	case math.Abs(value) < 0.00005:
		value = 0 // so that it has no sign
	}
	return decimal(value, 4)
}

// pValueText never rounds a chance to none.
func pValueText(p float64) string {
	if p < 0.0001 {
		return "<0.0001"
	}
	return decimal(p, 4)
}

// rulesJSON returns the counts and measures of each rule, and those of the default rule.
func rulesJSON(model *rule.Model, counts []quality.Counts, f *measureFlags) (rules []map[string]any, fallback map[string]any) {
	for i, r := range namedRules(model) {
		k := counts[i]
		missed, left := uncovered(k)
		parentP, parentRows := k.Parent()
		entry := map[string]any{
			"rule": r.name, "text": r.text, "class": r.class, "rows": k.Covered(), "correct": k.P,
			"contingency": map[string]float64{"true_positives": k.P, "false_positives": k.N, "false_negatives": missed, "true_negatives": left},
			"parent":      map[string]float64{"rows": parentRows, "correct": parentP},
		}
		for _, m := range f.chosen {
			entry[strings.ReplaceAll(m.Name, "-", "_")] = figure(m.Of(k))
		}
		rules = append(rules, entry)
	}
	return rules[:len(rules)-1], rules[len(rules)-1]
}

func measuresHelp() string {
	grid := new(terminal.Grid).Columns(terminal.Left, "", "", "")
	for _, m := range quality.Measures() {
		grid.Row("", m.Name, m.Summary)
	}
	return "Measures of a rule, on the rows that it decides, or in a vote fires on:\n" + grid.Render(terminal.Screen{})
}
