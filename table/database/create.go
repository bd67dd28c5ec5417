package database

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// ErrExists is the cause of refusing to create a table whose name is taken.
var ErrExists = errors.New("it exists already, and is never replaced; choose another name, or drop it")

// CreateTable stores the rows of a SELECT in a new table, and returns how many they are. It is the
// only call that writes. If it fails, no table is left. The name has up to three parts, each of
// which may be in double quotes. progress may be nil.
func (e *Engine) CreateTable(ctx context.Context, name, query string, progress Progress) (rows int64, err error) {
	parts, err := splitName(name)
	if err != nil {
		return 0, err
	}
	// What cannot be read from on the connection that only reads is never sent to one that writes.
	if _, err := e.Select(ctx, Selection{Query: query}); err != nil {
		return 0, err
	}
	err = e.do(ctx, func(c connection) (err error) {
		if rows, err = c.create(parts, withoutSemicolon(query), progress); err != nil {
			return fmt.Errorf("cannot create the table %s: %w", name, err)
		}
		return nil
	})
	_ = e.Close() // its snapshot does not hold the new table
	return rows, err
}

// namePart is a catalog's, a schema's or a table's name.
type namePart struct {
	text   string
	quoted bool
}

// splitName reads NAME, SCHEMA.NAME or CATALOG.SCHEMA.NAME.
func splitName(name string) (parts []namePart, err error) {
	for rest := name + "."; rest != ""; {
		match := leadingPart().FindStringSubmatch(rest)
		if match == nil || len(parts) == 3 || strings.ContainsRune(name, 0) {
			return nil, fmt.Errorf("%q is not a table's name; write NAME, SCHEMA.NAME or CATALOG.SCHEMA.NAME, with double quotes around a part that holds a dot", name)
		}
		parts = append(parts, namePart{strings.ReplaceAll(match[1], `""`, `"`) + match[2], match[1] != ""})
		rest = rest[len(match[0]):]
	}
	return parts, nil
}

func joinName(parts []namePart) string {
	quoted := make([]string, len(parts))
	for i, part := range parts {
		quoted[i] = quote(part.text)
	}
	return strings.Join(quoted, ".")
}
