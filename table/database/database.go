// Package database reads a table or a query of SQLite or PostgreSQL, as package source reads a file.
//
// It only reads: a statement that would write is refused. Values are judged as the cells of a CSV
// file are, so the same rows give the same table from either. No name or error holds a password.
package database

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/ifthen-ml/ifthen/table/source"
)

// Selection chooses the rows. With neither field set, it is the database's only table.
type Selection struct {
	Table string // a table or a view, as NAME or SCHEMA.NAME; either part may be in double quotes
	Query string // one SELECT
}

// ErrNotReadOnly is the cause of refusing a query that does anything but select rows.
var ErrNotReadOnly = errors.New("the database is opened read only, so the query must be one SELECT that changes nothing")

// connection is an open database. Its work ends when the context that opened it does.
type connection interface {
	tables() ([]relation, error)
	// snapshot makes all later queries see the same data. It comes before any of them.
	snapshot() error
	// keyColumns lists the columns of every primary and foreign key.
	keyColumns() ([]keyColumn, error)
	// query ends the query before it. The records have no Close of their own.
	query(sql string) (source.Records, error)
	close() error
}

// Open starts to read the SQLite file or the postgres:// URL at location. Ending ctx cancels the
// query, so it must last until the file has been read. Rows are streamed.
func Open(ctx context.Context, location string, s Selection, options source.Options) (*source.File, error) {
	name := Redact(location)
	records, err := start(ctx, location, s)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return source.OpenRecords(name, records, options)
}

func start(ctx context.Context, location string, s Selection) (records source.Records, err error) {
	if s.Table != "" && s.Query != "" {
		return records, errors.New("give --table or --query, not both")
	}
	c, err := connect(ctx, location)
	if err != nil {
		return records, err
	}
	sql, err := s.sql(c)
	if err == nil {
		records, err = c.query(sql)
	}
	if err != nil {
		_ = c.close() // the first error says more
		return records, err
	}
	records.Close = c.close
	return records, nil
}

func connect(ctx context.Context, location string) (connection, error) {
	if IsURL(location) {
		return connectPostgreSQL(ctx, location)
	}
	return connectSQLite(ctx, location)
}

func (s Selection) sql(c connection) (string, error) {
	if strings.TrimSpace(s.Query) != "" {
		return s.Query, nil
	}
	if s.Query != "" {
		return "", errors.New("the query is empty")
	}
	all, err := c.tables()
	if err != nil {
		return "", err
	}
	chosen, err := choose(all, s.Table)
	return "SELECT * FROM " + chosen.sql(), err
}
