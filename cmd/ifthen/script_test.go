package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"ifthen": main}) }

// TestScripts runs the scenarios in testdata. With UPDATE=1, it rewrites the files that cmp expects.
func TestScripts(t *testing.T) { runScripts(t, "testdata", "") }

// runScripts gives the scripts of a folder a database as $DB.
func runScripts(t *testing.T, folder, database string) {
	examples, err := filepath.Abs("../../examples")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           folder,
		UpdateScripts: os.Getenv("UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", examples)
			env.Setenv("DB", database)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "json": checkJSON, "repeat": repeat, "classes": classes},
	})
}

// exits STATUS COMMAND... runs a command that must fail with that status, one message and no result.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if got := fmt.Sprint(err); got != "exit status "+args[0] {
		ts.Fatalf("got %s, want exit status %s", got, args[0])
	}
	if messages := strings.Count("\n"+ts.ReadFile("stderr"), "\nifthen: "); messages != 1 || ts.ReadFile("stdout") != "" {
		ts.Fatalf("want one message and no result")
	}
}

// json PATH VALUE checks the JSON on standard output. A path is keys and indexes, with dots between.
func checkJSON(ts *testscript.TestScript, _ bool, args []string) {
	var value any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &value))
	for step := range strings.SplitSeq(args[0], ".") {
		found := false
		switch v := value.(type) {
		case map[string]any:
			value, found = v[step]
		case []any:
			if i, err := strconv.Atoi(step); err == nil && i < len(v) {
				value, found = v[i], true
			}
		}
		if !found {
			ts.Fatalf("there is no %q in %s", step, args[0])
		}
	}
	if got := fmt.Sprint(value); got != args[1] {
		ts.Fatalf("%s is %s, want %s", args[0], got, args[1])
	}
}

// repeat TIMES FILE writes the rows of a CSV file that many times over, so that rules are worth learning.
func repeat(ts *testscript.TestScript, _ bool, args []string) {
	times, err := strconv.Atoi(args[0])
	ts.Check(err)
	header, rows, _ := strings.Cut(ts.ReadFile(args[1]), "\n")
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(header+"\n"+strings.Repeat(rows, times)), 0o600))
}

// classes COUNT FILE writes a table in which x is the number of the class, but for one stray row.
func classes(ts *testscript.TestScript, _ bool, args []string) {
	count, err := strconv.Atoi(args[0])
	ts.Check(err)
	text := []byte("x,class\n1,c0\n")
	for row := range 12 * count {
		text = fmt.Appendf(text, "%d,c%d\n", row%count, row%count)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), text, 0o600))
}
