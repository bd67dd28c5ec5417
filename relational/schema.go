package relational

import "github.com/ifthen-ml/ifthen/table"

// Schema is the shape of the data, as it was read or inferred.
type Schema struct {
	// Of facts: the target with its types, and the background.
	Head       string      `json:"head,omitempty"`
	Predicates []Predicate `json:"predicates,omitempty"`

	// Of tables: the one with the examples, all of them, and their keys.
	Table  string         `json:"table,omitempty"`
	Tables []*table.Table `json:"-"`
	Keys   []Key          `json:"keys,omitempty"`
}

// Predicate is part of the background.
type Predicate struct {
	Name    string   `json:"name"`    // as name/arity
	Clauses int      `json:"clauses"` // facts and rules; 0 if it is built in
	Modes   []string `json:"modes"`   // the ways in which a learned rule may call it
}

// Key joins two tables. Its ends are spelled table.column.
type Key struct {
	From      string `json:"from"`
	To        string `json:"to"`
	Unmatched int    `json:"unmatched_rows"` // of From's table
}

// Schema returns the shape of the data.
func (d *Data) Schema() Schema { return d.world.schema() }
