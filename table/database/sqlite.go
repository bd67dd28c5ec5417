package database

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/hex"
	"errors"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/ifthen-ml/ifthen/table"
)

const listSQLite = `SELECT name, type = 'shadow', type = 'view' FROM pragma_table_list
	WHERE schema = 'main' AND name NOT LIKE 'sqlite\_%' ESCAPE '\' ORDER BY name`

const listSQLiteKeys = `SELECT 'main', t.name, -1, c.name, '', '', '', c.pk FROM sqlite_schema t, pragma_table_info(t.name) c
	WHERE t.type = 'table' AND t.rootpage > 0 AND c.pk > 0
	UNION ALL SELECT 'main', t.name, k.id, k."from", 'main', k."table", k."to", k.seq FROM sqlite_schema t, pragma_foreign_key_list(t.name) k
	WHERE t.type = 'table' AND t.rootpage > 0 ORDER BY 2, 3, 8`

// sqliteConn is the driver's connection. It is used without database/sql, which would lock and
// convert for every cell.
type sqliteConn interface {
	driver.Conn
	driver.ExecerContext
	driver.QueryerContext
	sqlite.AuthorizerRegisterer
}

type sqLite struct {
	ctx     context.Context
	file    sqliteFile
	conn    sqliteConn
	unwatch func()

	rows      driver.Rows
	isBoolean []bool
	values    []driver.Value
	cells     []string
}

// sqliteDriver is the registered one, which alone has the functions that other packages add.
var sqliteDriver = sync.OnceValue(func() driver.Driver {
	db, _ := sql.Open("sqlite", "") // it opens nothing, and importing the driver has registered it
	defer db.Close()
	return db.Driver()
})

func connectSQLite(ctx context.Context, path string) (connection, error) {
	file, err := inspectSQLite(path)
	if err != nil {
		return nil, err
	}
	s, err := openSQLite(ctx, file, file.uri(), authorize)
	if err != nil {
		return nil, err
	}
	return s, nil
}

func openSQLite(ctx context.Context, file sqliteFile, uri string, allowed authorizer) (*sqLite, error) {
	conn, err := sqliteDriver().Open(uri)
	if err != nil {
		return nil, err
	}
	s := &sqLite{ctx: ctx, file: file, conn: conn.(sqliteConn), unwatch: interruptWhenDone(ctx, conn)}
	if err := s.conn.RegisterAuthorizer(allowed); err != nil {
		_ = s.close() // the first error says more
		return nil, err
	}
	return s, nil
}

// interruptWhenDone stops a query when ctx ends. The driver does that only up to the first row,
// and has no call for it, so the handle is read from its connection.
func interruptWhenDone(ctx context.Context, conn driver.Conn) (unwatch func()) {
	handle := reflect.Indirect(reflect.ValueOf(conn)).FieldByName("db")
	if handle.Kind() != reflect.Uintptr {
		return func() {}
	}
	db, done := uintptr(handle.Uint()), make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		defer close(done)
		sqlite3.Xsqlite3_interrupt(nil, db) // it sets a flag, and needs no thread state
	})
	return sync.OnceFunc(func() {
		if !stop() {
			<-done // the handle must outlive the call
		}
	})
}

// readingPragmas are those that the catalogue and full-text tables need.
var readingPragmas = []string{"table_list", "table_info", "table_xinfo", "foreign_key_list", "data_version", "page_size"}

// authorize closes the ways round a read-only connection: another file, which VACUUM INTO attaches
// too, and a pragma that undoes query_only.
func authorize(action sqlite.AuthorizerActionCode, name, _, _, _ string) sqlite.AuthorizerReturnCode {
	if action == sqlite.AuthAttach || action == sqlite.AuthPragma && !slices.Contains(readingPragmas, name) {
		return sqlite.AuthorizerDeny
	}
	return sqlite.AuthorizerOK
}

func (s *sqLite) tables(string) (all []relation, err error) {
	rows, err := s.conn.QueryContext(s.ctx, listSQLite, nil)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	row := make([]driver.Value, 3)
	for err = rows.Next(row); err == nil; err = rows.Next(row) {
		all = append(all, relation{schema: "main", name: spellSQLite(row[0], false), visible: true, part: row[1] == int64(1), view: row[2] == int64(1)})
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	return all, nil
}

func (s *sqLite) snapshot() error {
	_, err := s.conn.ExecContext(s.ctx, "BEGIN", nil)
	return err
}

func (s *sqLite) keyColumns() ([]keyColumn, error) { return readKeyColumns(s.ctx, s, listSQLiteKeys) }

func (s *sqLite) endQuery() {
	if s.rows != nil {
		_ = s.rows.Close() // next has reported any error
		s.rows = nil
	}
}

func (s *sqLite) query(sql string, _ Progress) (rows result, err error) {
	s.endQuery()
	s.isBoolean = nil
	if s.rows, err = s.conn.QueryContext(s.ctx, sql, nil); err != nil {
		return rows, explainSQLite(err)
	}
	names := s.rows.Columns()
	if len(names) == 0 {
		return rows, ErrNotReadOnly
	}
	for i := range names {
		declared := s.rows.(driver.RowsColumnTypeDatabaseTypeName).ColumnTypeDatabaseTypeName(i)
		s.isBoolean = append(s.isBoolean, strings.HasPrefix(declared, "BOOL"))
		rows.columns = append(rows.columns, Column{Name: names[i], Type: strings.ToLower(declared)})
	}
	s.values, s.cells = make([]driver.Value, len(names)), make([]string, len(names))
	rows.next = s.next
	return rows, nil
}

func (s *sqLite) next(context.Context) ([]string, error) {
	if err := s.rows.Next(s.values); err != nil {
		return nil, cmp.Or(s.ctx.Err(), s.file.checkUnchanged(), explainSQLite(err))
	}
	for i, value := range s.values {
		s.cells[i] = spellSQLite(value, s.isBoolean[i])
	}
	return s.cells, nil
}

// spellSQLite goes by each value's own type, since a column may hold any mix of them.
func spellSQLite(value driver.Value, isBoolean bool) string {
	switch v := value.(type) {
	case string:
		return v
	case int64:
		if isBoolean && (v == 0 || v == 1) {
			return strconv.FormatBool(v == 1)
		}
		return strconv.FormatInt(v, 10)
	case float64:
		return table.FormatNumber(v)
	case time.Time:
		return table.FormatDate(table.Seconds(v))
	case []byte:
		if utf8.Valid(v) && !slices.Contains(v, 0) {
			return string(v)
		}
		return `\x` + hex.EncodeToString(v) // as PostgreSQL spells bytes
	}
	return ""
}

func (s *sqLite) close() (err error) {
	s.unwatch()
	if s.rows != nil {
		err = s.rows.Close()
	}
	return errors.Join(err, s.conn.Close())
}

func explainSQLite(err error) error {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok && (failure.Code() == sqlite3.SQLITE_READONLY || failure.Code() == sqlite3.SQLITE_AUTH) {
		return ErrNotReadOnly
	}
	return err
}
