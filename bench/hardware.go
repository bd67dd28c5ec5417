package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
)

// printSetting says where the figures were measured, and with what.
func printSetting(w io.Writer, versions []string) {
	fmt.Fprintf(w, "- Hardware: %s, %d cores, %s/%s\n", processor(), runtime.GOMAXPROCS(0), runtime.GOOS, runtime.GOARCH)
	fmt.Fprintf(w, "- Versions: %s, %s\n\n", strings.Join(versions, ", "), runtime.Version())
}

var modelName = regexp.MustCompile(`model name\s*: (.+)`)

func processor() string {
	if runtime.GOOS == "darwin" {
		if name, err := output(exec.Command("sysctl", "-n", "machdep.cpu.brand_string")); err == nil {
			return strings.TrimSpace(string(name))
		}
	}
	info, _ := os.ReadFile("/proc/cpuinfo")
	if parts := modelName.FindSubmatch(info); parts != nil {
		return string(parts[1])
	}
	return "unknown processor"
}
