package database

import (
	"errors"
	"strconv"
	"strings"

	"modernc.org/sqlite"
)

func (s *sqLite) columns(from string) ([]Column, error) {
	r, err := s.query(noRows(from), nil)
	return r.columns, err
}

// estimate gives the size of the whole file, and for a plain table the span of its row numbers.
func (s *sqLite) estimate(selected *Selected) (Size, error) {
	size := Size{Bytes: s.file.info.Size() + s.file.logged}
	if selected.stored == nil || selected.stored.view {
		return size, nil
	}
	// Each apart is one step in the tree. A table WITHOUT ROWID has none to ask for.
	rows, err := fetch(s.ctx, s, "SELECT (SELECT max(_rowid_) FROM "+selected.From+") - (SELECT min(_rowid_) FROM "+selected.From+") + 1")
	if err == nil {
		// Row numbers may be sparse, and the smallest row takes some six bytes.
		if span, _ := strconv.ParseInt(rows[0][0], 10, 64); span <= size.Bytes/6 {
			size.Rows = span
		}
	}
	return size, s.ctx.Err()
}

// create opens the file again, to write. One statement is all or nothing in SQLite.
func (s *sqLite) create(parts []namePart, query string, _ Progress) (int64, error) {
	if len(parts) > 2 || len(parts) == 2 && !strings.EqualFold(parts[0].text, "main") {
		return 0, errors.New("SQLite has no schemas; put double quotes around a name that holds a dot")
	}
	name := parts[len(parts)-1].text
	if err := s.unlock(); err != nil {
		return 0, err
	}
	w, err := openSQLite(s.ctx, s.file, s.file.uriWith("mode=rw"), authorizeCreating(name))
	if err != nil {
		return 0, err
	}
	defer w.close() //nolint:errcheck // all is committed or rolled back by then
	taken, err := fetch(s.ctx, w, "SELECT 1 FROM sqlite_schema WHERE name = "+literal(name)+" COLLATE NOCASE")
	if err != nil {
		return 0, err
	}
	if len(taken) > 0 {
		return 0, ErrExists
	}
	if _, err := w.conn.ExecContext(s.ctx, "BEGIN IMMEDIATE; CREATE TABLE main."+quote(name)+" AS "+query, nil); err != nil {
		return 0, err
	}
	count, err := fetch(s.ctx, w, "SELECT coalesce(max(_rowid_), 0) FROM main."+quote(name))
	if err != nil {
		return 0, err
	}
	if _, err := w.conn.ExecContext(s.ctx, "COMMIT", nil); err != nil {
		return 0, err
	}
	return strconv.ParseInt(count[0][0], 10, 64)
}

// unlock ends the snapshot, whose lock would keep a writer out.
func (s *sqLite) unlock() error {
	s.endQuery()
	_, err := s.conn.ExecContext(s.ctx, "ROLLBACK", nil)
	return err
}

type authorizer = func(action sqlite.AuthorizerActionCode, name, _, _, _ string) sqlite.AuthorizerReturnCode

// authorizeCreating allows only what it takes to create the table from a SELECT.
func authorizeCreating(table string) authorizer {
	return func(action sqlite.AuthorizerActionCode, name, _, _, _ string) sqlite.AuthorizerReturnCode {
		switch {
		case action == sqlite.AuthSelect, action == sqlite.AuthRead, action == sqlite.AuthFunction, action == sqlite.AuthRecursive,
			action == sqlite.AuthTransaction, action == sqlite.AuthCreateTable && name == table,
			(action == sqlite.AuthInsert || action == sqlite.AuthUpdate) && name == "sqlite_master":
			return sqlite.AuthorizerOK
		case action == sqlite.AuthPragma:
			return authorize(action, name, "", "", "")
		}
		return sqlite.AuthorizerDeny
	}
}
