package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// output runs a command and returns its standard output.
func output(cmd *exec.Cmd) ([]byte, error) {
	var stdout bytes.Buffer
	cmd.Stdout = &stdout
	err := execute(cmd)
	return stdout.Bytes(), err
}

// execute runs a command, whose standard output goes to the null device unless it is set.
func execute(cmd *exec.Cmd) error {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	if err := cmd.Run(); err != nil {
		return commandError(cmd, err, stderr.String())
	}
	return nil
}

// commandError adds the end of standard error, which is where a program says what went wrong.
func commandError(cmd *exec.Cmd, err error, stderr string) error {
	const shown = 1000
	if stderr = strings.TrimSpace(stderr); stderr != "" {
		err = fmt.Errorf("%w\n%s", err, stderr[max(0, len(stderr)-shown):])
	}
	return fmt.Errorf("%s: %w", filepath.Base(cmd.Path), err)
}
