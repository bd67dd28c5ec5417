package database

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// locate completes a name from the URL. The schema may stay empty. Trino's names have no letter case.
func (t *trino) locate(parts []namePart) (r relation, err error) {
	r = relation{catalog: t.login.catalog, schema: t.login.schema}
	for i, field := range []*string{&r.catalog, &r.schema, &r.name}[3-len(parts):] {
		*field = strings.ToLower(parts[i].text)
	}
	if r.catalog == "" {
		return r, errors.New("there is no catalog; end the URL in /CATALOG/SCHEMA, or name a table as CATALOG.SCHEMA.NAME")
	}
	return r, nil
}

// tables lists a whole schema only if the name is not in it, since that can be slow in a lake.
func (t *trino) tables(name string) (all []relation, err error) {
	var parts []namePart
	if name != "" {
		if parts, err = splitName(name); err != nil {
			return nil, err
		}
	}
	wanted, err := t.locate(parts)
	if err != nil {
		return nil, err
	}
	if all, err = t.list(wanted); len(all) > 0 || err != nil {
		return all, err
	}
	if wanted.name != "" {
		wanted.name = ""
		all, err = t.list(wanted)
	}
	if len(all) == 0 && err == nil {
		err = fmt.Errorf("%s has no tables, or does not exist", strings.TrimSuffix(wanted.catalog+"."+wanted.schema, "."))
	}
	return all, err
}

// list returns the tables of a catalog that have the schema and the name, where those are given.
func (t *trino) list(like relation) (all []relation, err error) {
	test := "table_schema <> 'information_schema'"
	if like.schema != "" {
		test = "table_schema = " + literal(like.schema)
	}
	if like.name != "" {
		test += " AND table_name = " + literal(like.name)
	}
	rows, err := fetch(t.ctx, t, "SELECT table_schema, table_name, table_type FROM "+quote(like.catalog)+".information_schema.tables WHERE "+test+" ORDER BY 1, 2")
	if refusal, ok := errors.AsType[*trinoRefusal](err); ok && refusal.name == "CATALOG_NOT_FOUND" {
		return nil, fmt.Errorf("there is no catalog %q", like.catalog)
	}
	for _, row := range rows {
		all = append(all, relation{catalog: like.catalog, schema: row[0], name: row[1], view: row[2] == "VIEW",
			visible: like.catalog == t.login.catalog && row[0] == t.login.schema})
	}
	return all, err
}

func (t *trino) columns(from string) ([]Column, error) {
	r, err := t.query(noRows(from), nil)
	if err == nil {
		err = r.each(t.ctx, func([]string) error { return nil })
	}
	return r.columns, err
}

// estimate reads a row for each column, of which only those of varying length tell their bytes,
// and then one for the whole.
func (t *trino) estimate(s *Selected) (Size, error) {
	const bytesAt, rowsAt, fixedBytes = 1, 4, 8
	var rows, bytes, fixed float64
	stats, err := t.run("SHOW STATS FOR "+s.From, nil)
	if err == nil {
		err = stats.each(t.ctx, func(cells []string) error {
			size, unknown := strconv.ParseFloat(cells[bytesAt], 64)
			if bytes += size; cells[0] == "" {
				rows, _ = strconv.ParseFloat(cells[rowsAt], 64) // 0 if it is not known
			} else if unknown != nil {
				fixed += fixedBytes
			}
			return nil
		})
	}
	if _, refused := errors.AsType[*trinoRefusal](err); refused {
		return Size{}, nil // the rows may be readable all the same
	}
	return sizeOf(rows, bytes+rows*fixed), err
}

// create marks the table with a comment. Some connectors keep the table of a statement that has
// failed, and the mark tells it from one that somebody else has made meanwhile.
func (t *trino) create(parts []namePart, query string, progress Progress) (int64, error) {
	target, err := t.locate(parts)
	if err != nil {
		return 0, err
	}
	if target.schema == "" {
		return 0, errors.New("there is no schema; end the URL in /CATALOG/SCHEMA, or name the table as SCHEMA.NAME")
	}
	mark := "made by ifthen, run " + rand.Text()
	rows, err := t.execute("CREATE TABLE "+target.sql()+" COMMENT "+literal(mark)+" AS "+query, progress)
	refusal, refused := errors.AsType[*trinoRefusal](err)
	switch {
	case err == nil:
		return rows, nil
	case refused && strings.HasSuffix(refusal.name, "ALREADY_EXISTS"):
		return 0, ErrExists
	case refused && refusal.name == "NOT_SUPPORTED" && strings.Contains(refusal.message, "comment"):
		return t.execute("CREATE TABLE "+target.sql()+" AS "+query, progress)
	}
	if t.dropMarked(target, mark) != nil && !refused {
		return 0, fmt.Errorf("%w; the table may have been left behind", err)
	}
	return 0, err
}

// execute runs a statement to its end, and returns the rows that it says it has written.
func (t *trino) execute(sql string, progress Progress) (rows int64, err error) {
	r, err := t.run(sql, progress)
	if err != nil {
		return 0, err
	}
	err = r.each(t.ctx, func(cells []string) error {
		rows, _ = strconv.ParseInt(cells[0], 10, 64) // not every statement counts
		return nil
	})
	return rows, err
}

// dropMarked works after Ctrl-C too.
func (t *trino) dropMarked(target relation, mark string) error {
	t.endQuery()
	var cancel context.CancelFunc
	t.ctx, cancel = context.WithTimeout(context.WithoutCancel(t.ctx), connectTimeout)
	defer cancel()
	marked, err := fetch(t.ctx, t, fmt.Sprintf("SELECT 1 FROM system.metadata.table_comments WHERE catalog_name = %s AND schema_name = %s AND table_name = %s AND comment = %s",
		literal(target.catalog), literal(target.schema), literal(target.name), literal(mark)))
	if len(marked) > 0 {
		_, err = t.execute("DROP TABLE "+target.sql(), nil)
	}
	return err
}
