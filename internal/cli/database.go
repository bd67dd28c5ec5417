package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/ifthen-ml/ifthen/table/source"
)

// databaseFlags choose the rows of a database.
type databaseFlags struct{ table, query string }

func (f *databaseFlags) add(command *cobra.Command) {
	command.Flags().StringVar(&f.table, "table", "", "read this table or view of a database, as `NAME` or SCHEMA.NAME")
	command.Flags().StringVar(&f.query, "query", "", "read the rows that this `SQL` selects from a database")
	group(command, "table", "query")
}

// openDatabase opens DATA if it is a database, and otherwise returns nil.
func (a *app) openDatabase(context.Context, string, *readFlags) (*source.File, error) {
	return nil, nil
}
