package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

const mostChangesShown = 3

type refitFlags struct {
	outputFlags
	read               readFlags
	weight, weightsAre string
}

func (a *app) refitCommand() *cobra.Command {
	var f refitFlags
	command := &cobra.Command{
		Use:   "refit MODEL DATA",
		Short: "Renew a model's counts and points, and keep its conditions",
		Long: `Count each rule's rows afresh on DATA, and fit a vote's points again. Conditions
and the classes of rules stay as they are.

The model goes to standard output, exactly as -o saves it. What changed most goes
to standard error.`,
		Example:           `  ifthen refit late.rules this-month.csv -o renewed.rules`,
		Args:              takes,
		ValidArgsFunction: completeFiles,
		RunE:              func(command *cobra.Command, args []string) error { return a.refit(command, args, &f) },
	}
	f.addOutput(command)
	addWeight(command, &f.weight)
	addWeightsAre(command, &f.weightsAre)
	f.read.addLayout(command)
	return command
}

type changeJSON struct {
	Rule   string  `json:"rule"`
	Figure string  `json:"figure"`
	Before float64 `json:"before"`
	After  float64 `json:"after"`
}

func (a *app) refit(command *cobra.Command, args []string, f *refitFlags) error {
	ctx := command.Context()
	if err := a.checkOutput(f.output, args...); err != nil {
		return err
	}
	model, err := a.loadModel(command, args)
	if err != nil {
		return err
	}
	t, err := a.readFor(ctx, model, args[1], f)
	if err != nil {
		return err
	}
	a.status.Progress(-1, "refitting")
	done, err := learn.Refit(ctx, model, t, learn.RefitOptions{Weight: f.weight, WeightsAre: f.weightsAre, Threads: f.read.options.Threads, Note: a.note})
	if err != nil {
		return err
	}
	renewed, what, format := "counts", "precision", percent
	if model.Definition().Decide == rule.ByPoints {
		renewed, what, format = "counts and points", "points", table.FormatNumber
	}
	lines := []string{fmt.Sprintf("Renewed the %s from %s.", renewed, counted(done.Rows, weighted(f.weight)+"row"))}
	rules, changes := namedRules(model), []changeJSON{}
	for i, c := range done.Changes {
		r := rules[c.Rule]
		changes = append(changes, changeJSON{r.name, what, c.Before, c.After})
		if i == 0 {
			lines = append(lines, "What changed most:")
		}
		if i < mostChangesShown {
			lines = append(lines, fmt.Sprintf("  rule %s, %s from %s to %s: %s", r.name, what, format(c.Before), format(c.After), r.text))
		}
	}
	return a.deliver(done.Model, &f.outputFlags, map[string]any{"refit": map[string]any{"rows": done.Rows, "changes": changes}}, lines)
}

// readFor reads only the columns that refitting needs, so that no other can be in the way.
func (a *app) readFor(ctx context.Context, model *rule.Model, path string, f *refitFlags) (*table.Table, error) {
	def := model.Definition()
	f.read.related.keep = list{f.weight}
	read := f.read
	kinds := read.follow(def)
	if !takesRelated(ctx, model, path, &f.read) { // which is read as the model says in any case
		f.read = read
	}
	kinds.Category = append(kinds.Category, def.Target.Name)
	data, err := a.openFor(ctx, model, path, &f.read, "reading")
	if err != nil {
		return nil, err
	}
	defer data.Close()
	needed, err := list(slices.Concat(kinds.Category, kinds.Number)).columns("for the model", data)
	if err != nil {
		return nil, err
	}
	if f.weight != "" {
		if f.weight, err = data.column("--weight", f.weight); err != nil {
			return nil, err
		}
	}
	kinds.Ignore = slices.DeleteFunc(slices.Clone(data.Names()), func(name string) bool {
		return name == f.weight || slices.Contains(needed, name)
	})
	return data.Read(ctx, kinds)
}
