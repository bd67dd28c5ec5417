// Package view lays out results as text or JSON. It knows nothing of flags or files.
package view

import (
	"bufio"
	"fmt"

	"github.com/ifthen-ml/ifthen/internal/cli/terminal"
)

// Printer writes results to standard output.
type Printer struct {
	// Out keeps the first error that it meets, so results are printed unchecked and Flush tells.
	Out    *bufio.Writer
	Screen terminal.Screen  // of Out
	Status *terminal.Status // standard error, whose progress line gives way to a result
}

// Print writes results, which must be escaped already.
func (p *Printer) Print(text string) {
	p.Status.Clear()
	_, _ = p.Out.WriteString(text)
}

// Line writes one line of results, escaped.
func (p *Printer) Line(format string, args ...any) {
	p.Print(terminal.Escape(fmt.Sprintf(format, args...)) + "\n")
}

// Section writes a grid, set off from what came before.
func (p *Printer) Section(grid *terminal.Grid) { p.Print("\n" + grid.Render(p.Screen)) }
