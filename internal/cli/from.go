package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
	"github.com/ifthen-ml/ifthen/table/source"
)

// loadFrom reads the --from model, if there is one.
func (a *app) loadFrom(path string, f *learnFlags, o *learn.Options) (err error) {
	if f.aims.from == "" {
		return nil
	}
	if path == standardStream && f.aims.from == standardStream {
		return usagef("--from and DATA cannot both be standard input")
	}
	if o.From, err = a.loadModel(f.aims.command, []string{f.aims.from}); err != nil {
		return err
	}
	return o.Validate()
}

// readBeside reads one table. A --from model says how to read its own columns.
func (a *app) readBeside(ctx context.Context, path string, f *learnFlags, o *learn.Options) (*oneTable, error) {
	if o.From == nil {
		return a.openWithin(ctx, path, &f.read, &f.budget, f.read.withRoles(&f.roles))
	}
	def := o.From.Definition()
	if f.roles.target == "" {
		f.roles.target = def.Target.Name
	}
	read := f.read
	kinds := read.follow(def)
	read.category, read.number = slices.Concat(read.category, kinds.Category), slices.Concat(read.number, kinds.Number)
	// The kept rules need their columns, even those that the learner is not to see.
	read.ignore = slices.Clone(read.ignore)
	for _, c := range def.Columns {
		if read.ignore.remove(c.Name) {
			o.Ignore = append(o.Ignore, c.Name)
		}
	}
	t, err := a.openWithin(ctx, path, &read, &f.budget, read.withRoles(&f.roles))
	if err != nil && !errors.Is(err, ctx.Err()) {
		err = fmt.Errorf("%w (reading the columns of %s as that model does)", err, displayName(f.aims.from))
	}
	return t, err
}

// follow makes reading agree with a model, and returns the kinds to read its columns as. Dates
// are read as text, for the model's own format to parse.
func (f *readFlags) follow(def rule.Definition) (kinds source.Columns) {
	f.options.Missing = slices.Concat(def.Missing, f.missing.items())
	f.options.NotMissing = slices.DeleteFunc(table.DefaultMissing(), func(text string) bool { return slices.Contains(def.Missing, text) })
	f.missing = nil
	for _, c := range def.Columns {
		if c.Kind != table.Number {
			kinds.Category = append(kinds.Category, c.Name)
			continue
		}
		kinds.Number = append(kinds.Number, c.Name)
		if c.Format.DecimalComma && f.options.Decimal == 0 {
			f.options.Decimal = source.DecimalComma
		}
	}
	return kinds
}
