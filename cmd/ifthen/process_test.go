//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const model = `ifthen 1
target y: no, yes
column x: number
decide first-match
IF x > 1 THEN yes
ELSE no
END
`

// manyRows is more than any pipe holds, so once it is written the command is at work.
var manyRows = "x,y\n" + strings.Repeat("1,no\n2,yes\n", 1<<20)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// ifthen prepares a command in a folder that holds m.rules and data.csv.
func ifthen(t *testing.T, args ...string) (*exec.Cmd, *strings.Builder) {
	command := exec.CommandContext(t.Context(), "ifthen", args...)
	command.Dir = t.TempDir()
	check(t, os.WriteFile(filepath.Join(command.Dir, "m.rules"), []byte(model), 0o600))
	check(t, os.WriteFile(filepath.Join(command.Dir, "data.csv"), []byte(manyRows), 0o600))
	var stderr strings.Builder
	command.Stderr = &stderr
	return command, &stderr
}

func TestInterruptWhileWaitingForInput(t *testing.T) {
	for _, args := range [][]string{{"train", "-"}, {"predict", "m.rules", "-"}} {
		command, stderr := ifthen(t, append(args, "-o", "old")...)
		old := filepath.Join(command.Dir, "old")
		check(t, os.WriteFile(old, []byte("whole"), 0o600))
		stdin, err := command.StdinPipe()
		check(t, err)
		check(t, command.Start())
		_, err = io.WriteString(stdin, manyRows)
		check(t, err)
		check(t, command.Process.Signal(os.Interrupt))
		if err := command.Wait(); command.ProcessState.ExitCode() != 130 || !strings.HasSuffix(stderr.String(), "ifthen: interrupted\n") {
			t.Errorf("%s: %v, with %q", args[0], err, stderr)
		}
		text, err := os.ReadFile(old)
		check(t, err)
		files, err := os.ReadDir(command.Dir)
		check(t, err)
		if string(text) != "whole" || len(files) != 3 {
			t.Errorf("%s left %v, and %d bytes in the old file", args[0], files, len(text))
		}
	}
}

func TestClosedPipeIsQuiet(t *testing.T) {
	command, stderr := ifthen(t, "predict", "m.rules", "data.csv")
	stdout, err := command.StdoutPipe()
	check(t, err)
	check(t, command.Start())
	header, err := bufio.NewReader(stdout).ReadString('\n')
	check(t, err)
	check(t, stdout.Close())
	if err := command.Wait(); err != nil || header != "prediction\n" || stderr.Len() > 0 {
		t.Errorf("got %v, after %q, with %q", err, header, stderr)
	}
}

func TestFullDiskIsAFailure(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("this system has no /dev/full")
	}
	defer full.Close()
	for _, args := range [][]string{{"show", "m.rules"}, {"predict", "m.rules", "data.csv"}, {"eval", "m.rules", "data.csv", "--json"}} {
		command, stderr := ifthen(t, args...)
		command.Stdout = full
		err := command.Run()
		if command.ProcessState.ExitCode() != 1 || stderr.String() != "ifthen: cannot write standard output: no space left on device\n" {
			t.Errorf("%s: %v, with %q", args[0], err, stderr)
		}
	}
}

func TestOutputNeverReplacesRedirectedInput(t *testing.T) {
	command, stderr := ifthen(t, "train", "-", "-o", "data.csv")
	data, err := os.Open(filepath.Join(command.Dir, "data.csv"))
	check(t, err)
	defer data.Close()
	command.Stdin = data
	if err := command.Run(); command.ProcessState.ExitCode() != 2 || !strings.Contains(stderr.String(), "would replace the input") {
		t.Errorf("%v, with %q", err, stderr)
	}
}
