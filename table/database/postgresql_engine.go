package database

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// countChanges gives the rows that this transaction has changed outside the table $1.
const countChanges = `SELECT coalesce(sum(n_tup_ins + n_tup_upd + n_tup_del), 0) FROM pg_catalog.pg_stat_xact_user_tables WHERE relid <> $1::regclass`

// longestName is the bytes of a name past which PostgreSQL would cut it short.
const longestName = 63

func (p *postgreSQL) columns(from string) ([]Column, error) {
	r, err := p.query(noRows(from), nil)
	if err != nil || len(r.columns) == 0 {
		return nil, err
	}
	types := make([]string, len(p.fields))
	for i, field := range p.fields {
		types[i] = fmt.Sprintf("pg_catalog.format_type(%d, %d)", field.DataTypeOID, field.TypeModifier)
	}
	rows, err := fetch(p.ctx, p, "SELECT "+strings.Join(types, ", "))
	if err != nil {
		return nil, err
	}
	for i := range r.columns {
		r.columns[i].Type = strings.ToLower(rows[0][i])
	}
	return r.columns, nil
}

// estimate asks the planner, which goes by a table's pages where it has no statistics.
func (p *postgreSQL) estimate(s *Selected) (Size, error) {
	answer := p.conn.ExecParams(p.ctx, "EXPLAIN (FORMAT JSON) SELECT * FROM "+s.From+" AS selected", nil, nil, nil, nil).Read()
	if answer.Err != nil {
		return Size{}, explainPostgreSQL(answer.Err)
	}
	var plans [1]struct {
		Plan struct {
			Rows  float64 `json:"Plan Rows"`
			Width float64 `json:"Plan Width"`
		}
	}
	err := json.Unmarshal(answer.Rows[0][0], &plans)
	return sizeOf(plans[0].Plan.Rows, plans[0].Plan.Rows*plans[0].Plan.Width), err
}

// create works in a transaction of its own, which the server rolls back unless all goes well.
func (p *postgreSQL) create(parts []namePart, query string, _ Progress) (int64, error) {
	for i, part := range parts {
		if len(part.text) > longestName {
			return 0, fmt.Errorf("a name may have at most %d bytes", longestName)
		}
		if !part.quoted {
			parts[i].text = strings.ToLower(part.text) // so that the same spelling finds it in SQL
		}
	}
	name := joinName(parts)
	if err := p.conn.Exec(p.ctx, "ROLLBACK; BEGIN READ WRITE; "+exactSettings).Close(); err != nil {
		return 0, explainPostgreSQL(err)
	}
	created := p.conn.ExecParams(p.ctx, "CREATE TABLE "+name+" AS "+query, nil, nil, nil, nil).Read()
	if failure, ok := errors.AsType[*pgconn.PgError](created.Err); ok && failure.Code == existsCode {
		return 0, ErrExists
	}
	if created.Err != nil {
		return 0, explainPostgreSQL(created.Err)
	}
	changes := p.conn.ExecParams(p.ctx, countChanges, [][]byte{[]byte(name)}, nil, nil, nil).Read()
	if changes.Err != nil {
		return 0, explainPostgreSQL(changes.Err)
	}
	if string(changes.Rows[0][0]) != "0" {
		return 0, ErrNotReadOnly // a function in the query has written
	}
	// Once sent, a commit is not interrupted, so that its outcome is known.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(p.ctx), connectTimeout)
	defer cancel()
	return created.CommandTag.RowsAffected(), explainPostgreSQL(p.conn.Exec(ctx, "COMMIT").Close())
}
