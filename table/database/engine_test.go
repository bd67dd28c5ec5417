package database_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ifthen-ml/ifthen/table/database"
	"github.com/ifthen-ml/ifthen/table/source"
)

func engineAt(t *testing.T, location string) *database.Engine {
	t.Helper()
	e, err := database.Connect(t.Context(), location)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = e.Close() })
	return e
}

// answer returns a query's rows, as "1,a;2,b".
func answer(ctx context.Context, e *database.Engine, sql string) (string, error) {
	var rows []string
	err := e.Each(ctx, sql, nil, func(cells []string) error {
		rows = append(rows, strings.Join(cells, ","))
		return nil
	})
	return strings.Join(rows, ";"), err
}

func wantAnswer(t *testing.T, e *database.Engine, sql, want string) {
	t.Helper()
	if got, err := answer(t.Context(), e, sql); got != want || err != nil {
		t.Errorf("%s gives %q, %v; want %q", sql, got, err, want)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

const thousandRows = `CREATE TABLE t (n integer, x double precision, s text);
	INSERT INTO t WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 1000) SELECT n, n / 2.0, 'a;b' FROM c`

func TestEngineDescribesAndQueriesASelection(t *testing.T) {
	eachEngine(t, func(t *testing.T, f fixture, _ bool) {
		f.exec(thousandRows + "; ANALYZE")
		e := engineAt(t, f.location)
		for _, s := range []database.Selection{{}, {Table: "T"}, {Query: "SELECT * FROM t -- all"}, {Query: "/* ; */ SELECT * FROM t WHERE s = 'a;b';; -- it's all"}} {
			selected, err := e.Select(t.Context(), s)
			if err != nil {
				t.Fatal(err)
			}
			if got, want := fmt.Sprint(selected.Columns), "[{n integer false} {x double precision false} {s text false}]"; got != want {
				t.Errorf("%+v has %s, want %s", s, got, want)
			}
			wantAnswer(t, e, "SELECT count(*), NULL FROM "+selected.From+" AS raw", "1000,")
			if size, err := e.Estimate(t.Context(), selected); err != nil || size.Bytes < 10_000 || s.Query == "" && size.Rows != 1000 {
				t.Errorf("%+v is estimated at %+v, %v", s, size, err)
			}
		}
	})
}

func TestEngineKeepsOneSnapshotAndRecoversFromAFailure(t *testing.T) {
	eachEngine(t, func(t *testing.T, f fixture, isSQLite bool) {
		if isSQLite {
			f.exec("PRAGMA journal_mode = WAL")
		}
		f.exec(thousandRows)
		e := engineAt(t, f.location)
		file, err := e.Open(t.Context(), "SELECT * FROM t", nil, source.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := file.Read(t.Context(), source.Columns{}); err != nil || file.Close() != nil {
			t.Fatal(err)
		}
		f.exec("DELETE FROM t WHERE n > 10")
		wantAnswer(t, e, "SELECT count(*) FROM t", "1000")
		if _, err := answer(t.Context(), e, "SELECT absent FROM t"); err == nil || errors.Is(err, database.ErrTransient) {
			t.Errorf("a wrong query gives %v", err)
		}
		wantAnswer(t, e, "SELECT count(*) FROM t", "10")
	})
}

func TestCreateTableWritesOnlyANewTable(t *testing.T) {
	eachEngine(t, func(t *testing.T, f fixture, isSQLite bool) {
		f.exec(thousandRows)
		e := engineAt(t, f.location)
		if rows, err := e.CreateTable(t.Context(), `"a ""b"".c"`, "SELECT n FROM t WHERE n <= 7;", nil); rows != 7 || err != nil {
			t.Fatalf("%d rows, %v", rows, err)
		}
		wantAnswer(t, e, `SELECT count(*) FROM "a ""b"".c"`, "7")
		for _, name := range []string{"t", "T"} {
			if _, err := e.CreateTable(t.Context(), name, "SELECT 1 AS n", nil); !errors.Is(err, database.ErrExists) {
				t.Errorf("%s: got %v", name, err)
			}
		}
		failing := []string{
			"SELECT abs(-9223372036854775807 - n / 999) AS n FROM t", "DELETE FROM t RETURNING n", "SELECT 1 AS n; DELETE FROM t",
			"WITH gone AS (DELETE FROM t RETURNING n) SELECT * FROM gone",
		}
		if !isSQLite {
			f.exec("CREATE FUNCTION wipe() RETURNS integer LANGUAGE sql AS 'DELETE FROM t; SELECT 1'")
			failing = append(failing, "SELECT wipe()")
		}
		for _, query := range failing {
			if _, err := e.CreateTable(t.Context(), "scored", query, nil); err == nil {
				t.Errorf("%s was stored", query)
			}
			f.wantError(database.Selection{Table: "scored"}, "no table")
		}
		if _, err := answer(t.Context(), e, "DELETE FROM t"); !errors.Is(err, database.ErrNotReadOnly) || f.count("t") != 1000 {
			t.Errorf("got %v, and %d rows", err, f.count("t"))
		}
	})
}

func TestPostgreSQLQueryEndsOnTheServer(t *testing.T) {
	f := newPostgreSQL(t)
	e := engineAt(t, f.location)
	const sleeping = "pg_stat_activity WHERE application_name = 'ifthen' AND wait_event = 'PgSleep'"
	for want, interrupt := range map[error]func(cancel func()){
		context.Canceled:      func(cancel func()) { cancel() },
		database.ErrTransient: func(func()) { f.exec("SELECT pg_terminate_backend(pid) FROM " + sleeping) },
	} {
		ctx, cancel := context.WithCancel(t.Context())
		ended := make(chan error)
		go func() {
			_, err := answer(ctx, e, "SELECT pg_sleep(600)")
			ended <- err
		}()
		eventually(t, "the query runs", func() bool { return f.count(sleeping) == 1 })
		interrupt(cancel)
		if err := <-ended; !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
		cancel()
		eventually(t, "the query has ended", func() bool { return f.count(sleeping) == 0 })
		wantAnswer(t, e, "SELECT 1", "1")
	}
}
