//go:build unix

package main

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

const executableSuffix = ""

// killGroupOnCancel ends the command's children too, which would otherwise slow the next run.
func killGroupOnCancel(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}

func peakBytes(state *os.ProcessState) int64 {
	unit := int64(1024)
	if runtime.GOOS == "darwin" {
		unit = 1
	}
	return unit * int64(state.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // int32 on 32-bit systems
}
