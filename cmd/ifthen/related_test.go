package main

import (
	"database/sql"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func newSQLite(t *testing.T, statements string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "data.db")
	db, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec("BEGIN; " + statements + "; COMMIT"); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestWholeDatabase(t *testing.T) {
	statements, err := os.ReadFile("../../examples/orders/orders.sql")
	if err != nil {
		t.Fatal(err)
	}
	orders, model := newSQLite(t, string(statements)), filepath.Join(t.TempDir(), "orders.rules")
	dotted := newSQLite(t, `CREATE TABLE t (x, "is.big"); INSERT INTO t VALUES (1, 'no'), (2, 'yes')`)
	for _, c := range []struct {
		want string
		args []string
	}{
		{"IF {a parcel exists with weight = heavy and seal = unsealed} THEN yes", []string{"train", orders, "--target", "orders.inspect", "-o", model}},
		{"order_id,prediction\n1,yes\n", []string{"predict", model, orders}},
		{"order_id,prediction\n1,yes\n", []string{"predict", model, "../../examples/orders/tables"}},
		{"2 tables, with 80 examples in orders", []string{"describe", orders, "--target", "inspect"}},
		{"80 rows, 3 columns", []string{"describe", orders, "--table", "orders"}},
		{"2 rows, 2 columns", []string{"describe", dotted, "--target", "is.big"}},
	} {
		if status, stdout, stderr := runInProcess(t, c.args...); status != 0 || !strings.Contains(stdout, c.want) {
			t.Errorf("%v: status %d, and no %q in\n%s%s", c.args, status, c.want, stdout, stderr)
		}
	}
}

func TestRelatedDatabaseHidesItsPassword(t *testing.T) {
	server, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	go func() {
		for connection, err := server.Accept(); err == nil; connection, err = server.Accept() {
			connection.Close()
		}
	}()
	url, folder := "postgres://ann:s3cret@"+server.Addr().String()+"/shop", t.TempDir()
	tables, facts := filepath.Join(folder, "tables.rules"), filepath.Join(folder, "facts.rules")
	runInProcess(t, "train", "../../examples/orders/tables", "--target", "orders.inspect", "-o", tables)
	runInProcess(t, "train", "../../examples/orders/aleph/inspect.b", "-o", facts)
	for _, args := range [][]string{
		{"train", url, "--target", "orders.inspect"},
		{"cv", url, "--target", "orders.inspect", "--cases", "test.f"},
		{"flatten", url},
		{"predict", tables, url},
		{"predict", facts, url},
	} {
		status, stdout, stderr := runInProcess(t, args...)
		if status == 0 || strings.Contains(stdout+stderr, "s3cret") || !strings.Contains(stderr, server.Addr().String()) {
			t.Errorf("%s: status %d, and\n%s%s", args[0], status, stdout, stderr)
		}
	}
}
