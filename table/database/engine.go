package database

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/ifthen-ml/ifthen/table/source"
)

// The dialects, named as package export names them.
const (
	SQLite     = "sqlite"
	PostgreSQL = "postgresql"
	Trino      = "trino"
)

// Progress is told how many rows the engine has read for a query. Only Trino says, and from
// another goroutine; no two calls overlap, and none comes after the query has ended.
type Progress func(rows int64)

// Engine runs queries that only read, one at a time. It is not safe for concurrent use.
//
// In SQLite and PostgreSQL they all see the data of one moment, until one fails or is left before
// its last row: the next then connects afresh. So a query that ends in [ErrTransient] can be run again.
type Engine struct {
	location, name string

	conn   connection // nil until it is needed
	cancel context.CancelFunc
}

// Connect opens the SQLite file or the URL at location. ctx bounds only this call. Trino is
// first heard from at the first query.
func Connect(ctx context.Context, location string) (*Engine, error) {
	e := &Engine{location: location, name: Redact(location)}
	if err := e.do(ctx, func(connection) error { return nil }); err != nil {
		return nil, err
	}
	return e, nil
}

// Name returns the location without its secrets. The engine's errors start with it.
func (e *Engine) Name() string { return e.name }

// Dialect returns [SQLite], [PostgreSQL] or [Trino].
func (e *Engine) Dialect() string { return dialectOf(e.location) }

// Close ends the connection, and any query that is running.
func (e *Engine) Close() error {
	if e.conn == nil {
		return nil
	}
	conn := e.conn
	e.conn = nil
	defer e.cancel()
	return conn.close()
}

// Each runs a SELECT, and calls visit with each row, whose slice it reuses. NULL is the empty
// text, and other cells are spelled as in a CSV file. A nil error means that no row was left out.
// Ending ctx cancels the query. progress may be nil.
func (e *Engine) Each(ctx context.Context, sql string, progress Progress, visit func(cells []string) error) error {
	return e.do(ctx, func(c connection) error {
		rows, err := c.query(sql, progress)
		if err != nil {
			return err
		}
		return rows.each(ctx, visit)
	})
}

// Open is like [Engine.Each], but gives the rows as a file, which must be closed before the next
// query. ctx must last until it has been read.
func (e *Engine) Open(ctx context.Context, sql string, progress Progress, options source.Options) (*source.File, error) {
	finish, err := e.begin(ctx)
	if err != nil {
		return nil, e.named(ctx, err)
	}
	rows, err := e.conn.query(sql, progress)
	if err != nil {
		finish(false)
		return nil, e.named(ctx, err)
	}
	whole, records := false, rows.records(e.name, options)
	next := records.Next
	records.Next = func(ctx context.Context) ([]string, error) {
		cells, err := next(ctx)
		whole = errors.Is(err, io.EOF)
		return cells, err
	}
	records.Close = func() error { finish(whole); return nil }
	return source.OpenRecords(e.name, records, options)
}

// do lends the connection to work, which ending ctx cancels.
func (e *Engine) do(ctx context.Context, work func(connection) error) error {
	finish, err := e.begin(ctx)
	if err == nil {
		err = work(e.conn)
		finish(err == nil)
	}
	return e.named(ctx, err)
}

// begin connects if need be, and ties the connection to ctx until finish is first called.
func (e *Engine) begin(ctx context.Context) (finish func(sound bool), err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var lasting context.Context
	if e.conn == nil {
		lasting, e.cancel = context.WithCancel(context.WithoutCancel(ctx))
	}
	stop, finished := context.AfterFunc(ctx, e.cancel), false
	finish = func(sound bool) {
		if !finished && (!stop() || !sound) {
			_ = e.Close() // the query's own error says more
		}
		finished = true
	}
	if e.conn == nil {
		if e.conn, err = connect(lasting, e.location); err == nil {
			err = e.conn.snapshot()
		}
	}
	if err != nil {
		finish(false)
	}
	return finish, err
}

func (e *Engine) named(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		err = ctx.Err()
	}
	return fmt.Errorf("%s: %w", e.name, err)
}

// Column is a column of a table or of a query.
type Column struct {
	Name string
	// Type is the engine's own name for it, in lower case: "double precision", "decimal(12,2)". In
	// SQLite it is what the table declares, which binds nothing and may be empty.
	Type string
	// Nested marks Trino's arrays, maps, rows and the like, which a file of the rows leaves out.
	Nested bool
}

// Selected is the rows that a [Selection] chooses.
type Selected struct {
	// From is a quoted name, or a query in brackets. It may follow FROM, with an alias after it.
	From    string
	Columns []Column

	stored *relation // nil for a query
}

// Select finds the rows of s, and their columns, without reading them.
func (e *Engine) Select(ctx context.Context, s Selection) (*Selected, error) {
	selected := &Selected{}
	err := e.do(ctx, func(c connection) (err error) {
		if selected.stored, err = s.relation(c); err != nil {
			return err
		}
		if selected.From = bracket(s.Query); selected.stored != nil {
			selected.From = selected.stored.sql()
		} else if !startsAsSelect(s.Query) {
			return ErrNotReadOnly
		}
		selected.Columns, err = c.columns(selected.From)
		return err
	})
	if err != nil {
		return nil, err
	}
	return selected, nil
}

// Size is an estimate. Either figure is 0 if the engine cannot tell.
type Size struct{ Rows, Bytes int64 }

// Estimate returns what the engine's statistics or its planner say of the rows. It scans nothing.
func (e *Engine) Estimate(ctx context.Context, s *Selected) (size Size, err error) {
	err = e.do(ctx, func(c connection) (err error) {
		size, err = c.estimate(s)
		return err
	})
	return size, err
}
