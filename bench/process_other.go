//go:build !unix

package main

import (
	"os"
	"os/exec"
)

const executableSuffix = ".exe"

// killGroupOnCancel leaves the default, which kills the command alone: there are no groups here.
func killGroupOnCancel(*exec.Cmd) {}

// peakBytes is unknown here once the process has ended.
func peakBytes(*os.ProcessState) int64 { return 0 }
