package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ifthen-ml/ifthen/eval"
	"github.com/ifthen-ml/ifthen/internal/cli/terminal"
	"github.com/ifthen-ml/ifthen/learn"
)

type cvFlags struct {
	learnFlags
	learners list
	plan     eval.Plan
	json     bool
}

func (a *app) cvCommand() *cobra.Command {
	var f cvFlags
	command := &cobra.Command{
		Use:   "cv DATA",
		Short: "Estimate the accuracy on new rows, or compare learners",
		Long: `Cross-validate: split the rows into folds that each have their share of every
class, and predict each fold with a model learned from the others. Several
learners are compared on the same folds.

` + learnerHelp(),
		Example: `  ifthen cv flights.csv --target late
  ifthen cv flights.csv --folds 5 --learner ripper,irep`,
		Args:              takes,
		ValidArgsFunction: completeFiles,
		RunE:              func(command *cobra.Command, args []string) error { return a.cv(command, args[0], &f) },
	}
	command.Flags().IntVar(&f.plan.Folds, "folds", eval.DefaultFolds, "split the rows into `N` folds")
	command.Flags().Var(&f.learners, "learner", fmt.Sprintf("the learners' `NAMES`, with commas between (default %q)", learn.DefaultLearner))
	addJSON(command, &f.json)
	f.add(command)
	return command
}

func (a *app) cv(command *cobra.Command, path string, f *cvFlags) error {
	if f.plan.Folds < 2 {
		return usagef("--folds must be at least 2")
	}
	learners := slices.DeleteFunc(f.learners.items(), func(name string) bool { return name == "" })
	if len(learners) == 0 {
		learners = []string{learn.DefaultLearner}
	}
	if err := f.validate(command, learners...); err != nil {
		return err
	}
	t, o, err := a.readExamples(command.Context(), path, &f.learnFlags)
	if err != nil {
		return err
	}
	validations, err := eval.Compare(command.Context(), t, o, f.plan, learners)
	if err != nil {
		return err
	}
	var reports []cvReport
	for _, v := range validations {
		reports = append(reports, newCVReport(v))
	}
	switch {
	case f.json && len(reports) == 1:
		return a.printJSON(reports[0])
	case f.json:
		return a.printJSON(map[string]any{"learners": reports})
	}
	first := reports[0]
	a.line("%d-fold cross-validation on %s.", len(first.Folds), counted(first.Rows, weighted(o.Weight)+"row"))
	if len(reports) > 1 {
		a.line("Always saying %q gives an accuracy of %s.", first.BaselineClass, percent(float64(first.Baseline)))
		a.printLearners(reports)
		return nil
	}
	confusion := &validations[0].Confusion
	a.printHeadline(confusion, "on held-out rows")
	a.printLearners(reports)
	a.printConfusion(confusion)
	a.printClasses(confusion)
	return nil
}

// cvReport is one learner's result. Size and time are means over the folds.
type cvReport struct {
	Learner string `json:"learner"`
	scoreJSON
	Deviation  figure     `json:"accuracy_sd"`
	Rules      float64    `json:"rules"`
	Conditions float64    `json:"conditions"`
	Seconds    float64    `json:"learn_seconds"`
	Folds      []foldJSON `json:"folds"`
}

type foldJSON struct {
	Rows       int     `json:"rows"`
	Accuracy   figure  `json:"accuracy"`
	Rules      int     `json:"rules"`
	Conditions int     `json:"conditions"`
	Seconds    float64 `json:"learn_seconds"`
}

func newCVReport(v *eval.Validation) cvReport {
	r := cvReport{Learner: v.Learner, scoreJSON: newScoreJSON(&v.Confusion, 0)}
	for _, f := range v.Folds {
		r.Rows += f.Rows
		r.Folds = append(r.Folds, foldJSON{f.Rows, figure(f.Accuracy), f.Rules, f.Conditions, f.Time.Seconds()})
	}
	_, deviation := v.Over(func(f eval.FoldResult) float64 { return f.Accuracy })
	r.Deviation = figure(deviation)
	r.Rules, _ = v.Over(func(f eval.FoldResult) float64 { return float64(f.Rules) })
	r.Conditions, _ = v.Over(func(f eval.FoldResult) float64 { return float64(f.Conditions) })
	r.Seconds, _ = v.Over(func(f eval.FoldResult) float64 { return f.Time.Seconds() })
	return r
}

func (a *app) printLearners(reports []cvReport) {
	grid := new(terminal.Grid).Columns(terminal.Left, "learner").
		Columns(terminal.Right, "accuracy", "sd of folds", "mean rules", "mean conditions", "time per fold")
	for _, r := range reports {
		grid.Row(r.Learner, percent(float64(r.Accuracy)), percent(float64(r.Deviation)),
			decimal(r.Rules, 1), decimal(r.Conditions, 1), duration(r.Seconds))
	}
	a.section(grid)
}
