package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ifthen-ml/ifthen/eval"
	"github.com/ifthen-ml/ifthen/rule"
)

type showFlags struct{ measures, rules, json bool }

func (a *app) showCommand() *cobra.Command {
	var f showFlags
	command := &cobra.Command{
		Use:   "show MODEL",
		Short: "Check a model, and print its rules",
		Long:  "Check a model, and print it in the standard layout.\n\n" + measuresHelp(),
		Example: `  ifthen show late.rules
  ifthen show late.rules --measures
  ifthen show tree.rules --rules
  ifthen show late.rules --json`,
		Args:              takes,
		ValidArgsFunction: completeFiles,
		RunE:              func(command *cobra.Command, args []string) error { return a.show(command, args, f) },
	}
	command.Flags().BoolVar(&f.measures, "measures", false, "print each rule's quality on the training rows")
	command.Flags().BoolVar(&f.rules, "rules", false, "print a tree as mutually exclusive rules, one for each leaf")
	addJSON(command, &f.json)
	return command
}

func (a *app) show(command *cobra.Command, args []string, f showFlags) error {
	model, err := a.loadModel(command, args)
	if err != nil {
		return err
	}
	if model.Decide() == rule.ByBayes && (f.rules || f.measures) {
		return usagef("%s is a naive Bayes model, which has no rules; without flags, show prints its tables", displayName(args[0]))
	}
	if f.rules {
		if model, err = model.AsRules(); err != nil {
			return err
		}
	}
	if !f.measures {
		if f.json {
			return a.printModelJSON(model, nil)
		}
		a.printModel(model)
		return nil
	}
	counts, ok := eval.RecordedRules(model)
	if !ok {
		return fmt.Errorf("%s: not every rule has counts to measure; measure the rules on a table with: ifthen eval %s DATA --measures",
			displayName(args[0]), shellWord(args[0]))
	}
	if f.json {
		rules, fallback := rulesJSON(model, counts)
		return a.printModelJSON(model, map[string]any{"training_measures": map[string]any{"rules": rules, "default": fallback}})
	}
	rows := "decided"
	switch model.Decide() {
	case rule.ByPoints:
		rows = "fired on; START has all rows"
	case rule.ByRules, rule.ByCounts:
		rows = "fired on; ELSE has all rows"
	default:
	}
	a.line("Measures on the training rows, from the model's counts of the rows that each rule %s.", rows)
	a.printRules(model, counts, true)
	return nil
}
