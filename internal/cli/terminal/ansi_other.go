//go:build !windows

package terminal

import "os"

func enableANSI(*os.File) bool { return true }
