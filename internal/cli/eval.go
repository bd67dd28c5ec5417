package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ifthen-ml/ifthen/eval"
	"github.com/ifthen-ml/ifthen/internal/suggest"
	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
	"github.com/ifthen-ml/ifthen/table/source"
)

type evalFlags struct {
	read      readFlags
	threshold thresholdFlags
	weight    string
	measures  measureFlags
	json      bool
}

func (a *app) evalCommand() *cobra.Command {
	var f evalFlags
	command := &cobra.Command{
		Use:   "eval MODEL DATA",
		Short: "Score a model on rows whose class is known",
		Long: `Score a model on a table that has its target column: accuracy, ROC AUC, log loss,
the confusion matrix, and figures for each class. For each rule it gives the
precision with a 95% interval, the rows that only it catches, and its change
since training. The score is fair only if the model did not learn from these rows.

` + measuresHelp(),
		Example: `  ifthen eval late.rules held-out.csv
  ifthen eval late.rules held-out.csv --measures
  ifthen eval late.rules held-out.csv --threshold 0.3
  ifthen eval late.rules held-out.csv --json | jq .accuracy`,
		Args:              takes,
		ValidArgsFunction: completeFiles,
		RunE:              func(command *cobra.Command, args []string) error { return a.eval(command, args, &f) },
	}
	f.measures.add(command)
	f.threshold.add(command)
	addWeight(command, &f.weight)
	addJSON(command, &f.json)
	f.read.addLayout(command)
	return command
}

type evalJSON struct {
	scoreJSON
	Unlabelled int              `json:"unlabelled_rows"`
	Rules      []map[string]any `json:"rules"`
	Default    map[string]any   `json:"default"`
	GainsOver  string           `json:"gains_over"`
	Unseen     unseenColumns    `json:"unseen"`
}

func (a *app) eval(command *cobra.Command, args []string, f *evalFlags) error {
	if err := f.measures.parse(); err != nil {
		return err
	}
	model, err := a.loadModel(command, args)
	if err != nil {
		return err
	}
	if model, err = a.withThreshold(model, &f.threshold); err != nil {
		return err
	}
	data, err := a.openData(command.Context(), args[1], &f.read, "scoring")
	if err != nil {
		return err
	}
	defer data.Close()
	want, err := f.want(model, data)
	if err != nil {
		return err
	}
	tally := eval.NewTally(model, f.weight)
	if f.measures.given() || f.json {
		if err := tally.CountParents(); err != nil {
			return err
		}
	}
	unseen, err := a.apply(command.Context(), model, data, want, func(batch *source.Batch, p *rule.Predictions) error {
		return tally.Add(command.Context(), batch.Table, p)
	})
	if err != nil {
		return err
	}
	result, err := tally.Result()
	if err != nil {
		return fmt.Errorf("%s: %w", data.name, err)
	}
	a.noteUnseen(unseen)
	if result.Unlabelled > 0 {
		a.notef("left out %s with no value for the target %q", counted(result.Unlabelled, "row"), model.Definition().Target.Name)
	}
	if unknown := result.Classes[result.Known:]; len(unknown) > 0 {
		a.notef("counted as wrong, since the model has no such class: %s", suggest.List(unknown))
	}
	scores := result.Forecasts.Scores(&result.Confusion)
	if f.json {
		rules, fallback := ruleScoresJSON(model, result, &f.measures)
		return a.printJSON(evalJSON{newScoreJSON(&result.Confusion, scores, result.Rows), result.Unlabelled, rules, fallback, shorterParent, unseen})
	}
	a.printSummary(&result.Confusion, scores, fmt.Sprintf("on %s of %s", counted(result.Rows, weighted(f.weight)+"row"), data.name))
	a.printConfusion(&result.Confusion)
	a.printClasses(&result.Confusion, scores)
	if f.measures.given() {
		a.printMeasures(model, result.Rules, &f.measures, shorterParent)
	} else {
		a.printRuleScores(model, result)
	}
	return nil
}

// want asks for the target and the weights, beside the columns that the model tests.
func (f *evalFlags) want(model *rule.Model, data *dataFile) (source.Want, error) {
	want, target := wantFor(model), model.Definition().Target
	if _, err := data.column("eval needs the target", target.Name); err != nil {
		return want, err
	}
	want.Fields = append(want.Fields, target)
	if f.weight == "" {
		return want, nil
	}
	weight, err := data.column("--weight", f.weight)
	if !slices.ContainsFunc(want.Fields, func(field table.Field) bool { return field.Name == weight }) {
		want.Fields = append(want.Fields, table.Field{Name: weight, Kind: table.Number})
	}
	return want, err
}
