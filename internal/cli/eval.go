package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ifthen-ml/ifthen/eval"
	"github.com/ifthen-ml/ifthen/internal/suggest"
	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
	"github.com/ifthen-ml/ifthen/table/source"
)

// scoringFlags are those that eval and report share.
type scoringFlags struct {
	read      readFlags
	threshold thresholdFlags
	weight    string
}

type evalFlags struct {
	scoringFlags
	measures measureFlags
	json     bool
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
	model, err := a.loadScored(command, args, &f.scoringFlags)
	if err != nil {
		return err
	}
	tally := eval.NewTally(model, f.weight)
	if f.measures.given() || f.json {
		if err := tally.CountParents(); err != nil {
			return err
		}
	}
	run, err := a.score(command, model, args[1], &f.scoringFlags, tally)
	if err != nil {
		return err
	}
	result := run.result
	scores := result.Forecasts.Scores(&result.Confusion)
	if f.json {
		rules, fallback := ruleScoresJSON(model, result, &f.measures)
		return a.printJSON(evalJSON{newScoreJSON(&result.Confusion, scores, result.Rows), result.Unlabelled, rules, fallback, shorterParent, run.unseen})
	}
	a.printSummary(&result.Confusion, scores, fmt.Sprintf("on %s of %s", counted(result.Rows, weighted(f.weight)+"row"), run.data.name))
	a.printConfusion(&result.Confusion)
	a.printClasses(&result.Confusion, scores)
	if f.measures.given() {
		a.printMeasures(model, result.Rules, &f.measures, shorterParent)
	} else {
		a.printRuleScores(model, result)
	}
	return nil
}

// loadScored reads MODEL, and moves its decisions as the flags say.
func (a *app) loadScored(command *cobra.Command, args []string, f *scoringFlags) (*rule.Model, error) {
	model, err := a.loadModel(command, args)
	if err != nil {
		return nil, err
	}
	return a.withThreshold(model, &f.threshold)
}

// scoring is how a model did on DATA, which is closed by now.
type scoring struct {
	data   *dataFile
	result *eval.Result
	unseen unseenColumns
}

// gatherer takes each batch that a tally has accepted.
type gatherer func(context.Context, *table.Table, *rule.Predictions) error

// score streams DATA into a tally and any others, and notes the rows that could not be scored fairly.
func (a *app) score(command *cobra.Command, model *rule.Model, path string, f *scoringFlags, tally *eval.Tally, others ...gatherer) (*scoring, error) {
	ctx := command.Context()
	f.read.related.keep = list{f.weight}
	data, err := a.openFor(ctx, model, path, &f.read, "scoring")
	if err != nil {
		return nil, err
	}
	defer data.Close()
	want, err := f.want(command.Name(), model, data)
	if err != nil {
		return nil, err
	}
	unseen, err := a.apply(ctx, model, data, want, func(batch *source.Batch, p *rule.Predictions) error {
		for _, add := range append([]gatherer{tally.Add}, others...) {
			if err := add(ctx, batch.Table, p); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	result, err := tally.Result()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", data.name, err)
	}
	a.noteUnseen(unseen)
	if result.Unlabelled > 0 {
		a.notef("left out %s with no value for the target %q", counted(result.Unlabelled, "row"), model.Definition().Target.Name)
	}
	if unknown := result.Classes[result.Known:]; len(unknown) > 0 {
		a.notef("counted as wrong, since the model has no such class: %s", suggest.List(unknown))
	}
	return &scoring{data, result, unseen}, nil
}

// want asks for the target and the weights, beside the columns that the model tests.
func (f *scoringFlags) want(command string, model *rule.Model, data *dataFile) (source.Want, error) {
	want, target := wantFor(model), model.Definition().Target
	if _, err := data.column(command+" needs the target", target.Name); err != nil {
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
