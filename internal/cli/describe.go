package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ifthen-ml/ifthen/internal/cli/profile"
	"github.com/ifthen-ml/ifthen/internal/cli/terminal"
	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

type describeFlags struct {
	read  readFlags
	roles roles
	json  bool
}

func (a *app) describeCommand() *cobra.Command {
	var f describeFlags
	command := &cobra.Command{
		Use:   "describe DATA",
		Short: "Show a table's columns, types, missing values and classes",
		Long:  "Show how train would read a table: its columns, their types and missing values,\nand the balance of the classes. Of related tables it shows each, and their keys.\nOf facts it shows the predicates, and the types with which rules may call them.",
		Example: `  ifthen describe flights.csv
  ifthen describe flights.csv --target origin --category month`,
		Args:              takes,
		ValidArgsFunction: completeFiles,
		RunE:              func(command *cobra.Command, args []string) error { return a.describe(command.Context(), args[0], &f) },
	}
	addTarget(command, &f.roles.target)
	addJSON(command, &f.json)
	f.read.addAll(command)
	return command
}

type description struct {
	Rows    int              `json:"rows"`
	Columns []profile.Column `json:"columns"`
	Target  string           `json:"target"`
	Classes []profile.Value  `json:"classes"` // empty if the target cannot be learned
}

func (a *app) describe(ctx context.Context, path string, f *describeFlags) error {
	related, err := a.openRelated(ctx, path, &f.read, f.roles.target, nil)
	if err != nil {
		return err
	}
	if related != nil {
		return a.describeRelated(path, related, f.json)
	}
	t, err := a.readTable(ctx, path, &f.read, &f.roles)
	if err != nil {
		return err
	}
	d := description{Rows: t.Len(), Target: f.roles.target, Classes: []profile.Value{}}
	labels, unfit := learn.Examples(t, learn.Options{Target: d.Target})
	if unfit == nil {
		d.Classes = profile.Values(labels.Target)
	}
	for _, c := range t.Columns {
		if c.Name == d.Target && unfit != nil {
			c = asMeasured(c)
		}
		column := profile.Of(c)
		if c.Name != d.Target {
			column.LeftOut = learn.LeftOut(c)
		}
		d.Columns = append(d.Columns, column)
	}
	if unfit != nil {
		a.note(unfit.Error())
	}
	if f.json {
		return a.printJSON(d)
	}
	a.line("%s: %s, %s", displayName(path), counted(d.Rows, "row"), counted(len(d.Columns), "column"))
	a.printColumns(d)
	if unfit == nil {
		a.printBalance(d, f.roles.guessed, len(labels.Rows))
	}
	return nil
}

// asMeasured undoes the reading of a target as a category, if its values are all numbers.
func asMeasured(c *table.Column) *table.Column {
	if numbers, err := c.As(table.Field{Name: c.Name, Kind: table.Number}, nil); err == nil {
		return numbers
	}
	return c
}

func (a *app) printColumns(d description) {
	grid := new(terminal.Grid).Columns(terminal.Left, "column", "type").Columns(terminal.Right, "missing").Columns(terminal.Left, "values")
	for _, c := range d.Columns {
		missing := "0"
		if c.Missing > 0 {
			missing = fmt.Sprintf("%s (%s)", amount(c.Missing), percent(float64(c.Missing)/float64(d.Rows)))
		}
		grid.Row(c.Name, c.Type, missing, valuesOf(c))
	}
	a.section(grid)
}

func valuesOf(c profile.Column) string {
	const widestValue = 20
	switch {
	case c.LeftOut != "":
		return "left out: " + c.LeftOut
	case c.Min != nil:
		return c.Span
	case c.Distinct == 0:
		return "none"
	}
	var values []string
	for _, v := range c.Commonest {
		values = append(values, rule.Quote(terminal.Shorten(v.Value, widestValue)))
	}
	text := strings.Join(values, ", ")
	if rest := c.Distinct - len(values); rest > 0 {
		text += fmt.Sprintf(" and %s more", amount(rest))
	}
	return text
}

func (a *app) printBalance(d description, guessed bool, labelled int) {
	why := ""
	if guessed {
		why = ", the last column,"
	}
	a.line("")
	a.line("The target %q%s has %s.", d.Target, why, counted(len(d.Classes), "class"))
	shown := d.Classes
	if len(shown) > mostClassesShown {
		shown = shown[:mostClassesShown/2]
	}
	grid := new(terminal.Grid).Columns(terminal.Left, "class").Columns(terminal.Right, "rows", "share")
	for _, class := range shown {
		grid.Row(class.Value, amount(class.Rows), percent(float64(class.Rows)/float64(labelled)))
	}
	a.section(grid)
	if len(shown) < len(d.Classes) {
		a.line("These are the commonest; the rarest has %s, and --json has them all.", counted(d.Classes[len(d.Classes)-1].Rows, "row"))
	}
}
