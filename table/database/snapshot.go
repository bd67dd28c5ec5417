package database

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ifthen-ml/ifthen/table/source"
)

// Snapshot reads several tables of a database as they were at one moment, except in Trino. It
// is not safe for concurrent use, and opening a table ends the reading of the one before.
type Snapshot struct {
	Tables []Table

	name string
	conn connection
}

// Table is a table or a view, with the keys that it declares.
type Table struct {
	Name    string // with its schema, unless the name alone finds it
	Schema  string
	View    bool
	Denied  bool // the user may not read it
	Primary []string
	Foreign []ForeignKey

	relation relation
}

// ForeignKey says that Columns hold values of ParentColumns in the table named Parent.
type ForeignKey struct {
	Columns       []string
	Parent        string
	ParentColumns []string
}

// OpenSnapshot connects to the SQLite file or the URL at location, and lists its
// tables. Ending ctx ends all reading.
func OpenSnapshot(ctx context.Context, location string) (s *Snapshot, err error) {
	s = &Snapshot{name: Redact(location)}
	if s.conn, err = connect(ctx, location); err != nil {
		return nil, fmt.Errorf("%s: %w", s.name, err)
	}
	if err := s.list(); err != nil {
		_ = s.Close() // the first error says more
		return nil, fmt.Errorf("%s: %w", s.name, err)
	}
	return s, nil
}

// Close ends the connection.
func (s *Snapshot) Close() error { return s.conn.close() }

// Open starts to read one of the Tables. No row is fetched until the file is read.
func (s *Snapshot) Open(t Table, options source.Options) (*source.File, error) {
	name := s.name + ", table " + t.Name
	rows, err := s.conn.query("SELECT * FROM "+t.relation.sql(), nil)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return source.OpenRecords(name, rows.records(name, options), options)
}

// LongerThan reports whether a table has more than so many rows, without fetching them.
func (s *Snapshot) LongerThan(ctx context.Context, t Table, rows int) (bool, error) {
	count, err := fetch(ctx, s.conn, fmt.Sprintf("SELECT count(*) FROM (SELECT 1 AS one FROM %s LIMIT %d) AS head", t.relation.sql(), rows+1))
	return err == nil && count[0][0] == fmt.Sprint(rows+1), err
}

func (s *Snapshot) list() error {
	if err := s.conn.snapshot(); err != nil {
		return err
	}
	relations, err := s.conn.tables("")
	if err != nil {
		return err
	}
	for _, r := range where(relations, func(r relation) bool { return !r.part }) {
		s.Tables = append(s.Tables, Table{Name: r.String(), Schema: r.schema, View: r.view, Denied: r.denied, relation: r})
	}
	columns, err := s.conn.keyColumns()
	if err != nil {
		return err
	}
	for _, c := range columns {
		if t := s.find(c.schema, c.table); t != nil && c.parent == "" {
			t.Primary = append(t.Primary, c.column)
		}
	}
	s.addForeignKeys(columns)
	return nil
}

// addForeignKeys passes over a key to a table that is gone, which SQLite allows.
func (s *Snapshot) addForeignKeys(columns []keyColumn) {
	for i, c := range columns {
		if c.parent == "" {
			continue
		}
		t, parent := s.find(c.schema, c.table), s.find(c.parentSchema, c.parent)
		if t == nil || parent == nil {
			continue
		}
		if i == 0 || columns[i-1].keyID != c.keyID {
			t.Foreign = append(t.Foreign, ForeignKey{Parent: parent.Name})
		}
		key := &t.Foreign[len(t.Foreign)-1]
		if place := len(key.Columns); c.parentColumn == "" && place < len(parent.Primary) {
			c.parentColumn = parent.Primary[place]
		}
		key.Columns, key.ParentColumns = append(key.Columns, c.column), append(key.ParentColumns, c.parentColumn)
	}
}

// find also takes another letter case, in which SQLite keeps the parent of a key as it was typed.
func (s *Snapshot) find(schema, name string) *Table {
	for _, equal := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		if i := slices.IndexFunc(s.Tables, func(t Table) bool { return t.Schema == schema && equal(t.relation.name, name) }); i >= 0 {
			return &s.Tables[i]
		}
	}
	return nil
}

type keyID struct{ schema, table, number string }

// keyColumn is one column of a key. That of a primary key has no parent.
type keyColumn struct {
	keyID
	column, parentSchema, parent, parentColumn string
}

// readKeyColumns runs a query whose rows start with the fields of a keyColumn, key by key.
func readKeyColumns(ctx context.Context, c connection, sql string) (columns []keyColumn, err error) {
	rows, err := fetch(ctx, c, sql)
	for _, row := range rows {
		columns = append(columns, keyColumn{keyID{row[0], row[1], row[2]}, row[3], row[4], row[5], row[6]})
	}
	return columns, err
}
