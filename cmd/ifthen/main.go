// Command ifthen learns IF-THEN rules from a table, and applies them. Run ifthen --help.
package main

import (
	"os"

	"github.com/ifthen-ml/ifthen/internal/cli"
)

func main() {
	tuneCollector(os.Args[1:])
	os.Exit(cli.Main())
}
