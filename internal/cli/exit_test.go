package cli

import (
	"fmt"
	"io/fs"
	"net"
	"os"
	"syscall"
	"testing"
)

func TestBrokenConnectionIsNoClosedPipe(t *testing.T) {
	if closedPipe(fmt.Errorf("query: %w", &net.OpError{Op: "write", Net: "tcp", Err: os.NewSyscallError("write", syscall.EPIPE)})) {
		t.Error("a lost server would end the command with success")
	}
	if !closedPipe(fmt.Errorf("rows: %w", &fs.PathError{Op: "write", Path: "/dev/stdout", Err: syscall.EPIPE})) {
		t.Error("a reader that has seen enough would be a failure")
	}
}
