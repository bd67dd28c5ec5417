// Package export writes a model as SQL or as source code that needs nothing of this module.
//
// An export cleans raw cells as the model says, and gives the class that [rule.Model.Predict]
// gives. Where a format cannot express a model, the result is an error.
package export

// Options choose what an export reads and gives. The zero value gives the class alone.
type Options struct {
	// For SQL.
	Dialect string   // one of [Dialects]; empty means sqlite
	Table   string   // what the SELECT reads, as NAME or SCHEMA.NAME; empty means data, or the model's table of examples
	Keep    []string // columns of the table to copy to the result

	// For SQL too, since code always gives both.
	Probabilities bool // also give each class's probability
	Rule          bool // also give the number of each rule behind the class

	Package string // for Go and Prolog: the package or module; empty means model
}
