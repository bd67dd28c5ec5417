package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ifthen-ml/ifthen/eval"
	"github.com/ifthen-ml/ifthen/internal/cli/terminal"
	"github.com/ifthen-ml/ifthen/quality"
)

const (
	// rareShare is the share of rows outside the commonest class below which accuracy says little.
	rareShare        = 0.1
	mostRareNamed    = 3
	mostClassesShown = 40
	mostMistakes     = 10
	pipeWidth        = 120 // the widest matrix that is printed when there is no terminal to measure
)

func weighted(weight string) string {
	if weight == "" {
		return ""
	}
	return "weighted "
}

// headline states accuracy beside the baseline. Where one class has nearly every row, how the
// others fare comes first.
func headline(c *eval.Confusion, where string) (lines []string) {
	commonest, baseline := c.Baseline()
	if baseline >= 1-rareShare {
		counts := c.ByClass()
		for _, class := range commonestFirst(counts)[1:] {
			if rare := counts[class]; rare.TotalP > 0 && len(lines) < mostRareNamed {
				precision := "precision " + percent(quality.Precision(rare))
				if rare.Covered() == 0 {
					precision = "never predicted"
				}
				lines = append(lines, fmt.Sprintf("Rare class %q (%s of rows) %s: %s, recall %s.",
					c.Classes[class], percent(rare.Prior()), where, precision, percent(quality.Recall(rare))))
			}
		}
	}
	return append(lines, fmt.Sprintf("Accuracy %s: %s, against %s for always saying %q.",
		where, percent(c.Accuracy()), percent(baseline), commonest))
}

func (a *app) printHeadline(c *eval.Confusion, where string) {
	for _, line := range headline(c, where) {
		a.line("%s", line)
	}
}

func commonestFirst(counts []quality.Counts) []int {
	order := make([]int, len(counts))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(counts[b].TotalP, counts[a].TotalP) })
	return order
}

// printConfusion prints the matrix, or its largest errors if it is too wide to read.
func (a *app) printConfusion(c *eval.Confusion) {
	if len(c.Classes) <= mostClassesShown {
		if grid := matrixGrid(c); grid.Width() <= cmp.Or(a.screen.Width, pipeWidth) {
			a.section(grid)
			return
		}
	}
	type mistake struct {
		actual, predicted string
		rows              float64
	}
	var mistakes []mistake
	for actual, cells := range c.Cells {
		for predicted, rows := range cells {
			if rows > 0 && actual != predicted {
				mistakes = append(mistakes, mistake{c.Classes[actual], c.Classes[predicted], rows})
			}
		}
	}
	if len(mistakes) == 0 {
		return
	}
	slices.SortStableFunc(mistakes, func(a, b mistake) int { return cmp.Compare(b.rows, a.rows) })
	grid := new(terminal.Grid).Columns(terminal.Left, "actual", "predicted").Columns(terminal.Right, "rows")
	for _, m := range mistakes[:min(len(mistakes), mostMistakes)] {
		grid.Row(m.actual, m.predicted, amount(m.rows))
	}
	a.section(grid)
	a.line("These are the commonest mistakes; --json has the whole confusion matrix.")
}

func matrixGrid(c *eval.Confusion) *terminal.Grid {
	grid := new(terminal.Grid).Columns(terminal.Left, `actual \ predicted`).Columns(terminal.Right, c.Classes[:c.Known]...)
	for actual, cells := range c.Cells {
		row := []string{c.Classes[actual]}
		for _, rows := range cells {
			row = append(row, amount(rows))
		}
		grid.Row(row...)
	}
	return grid
}

// printClasses prints each class's figures, or only the commonest classes' if there are many.
func (a *app) printClasses(c *eval.Confusion) {
	counts := c.ByClass()
	shown := commonestFirst(counts)
	if len(shown) > mostClassesShown {
		shown = shown[:mostClassesShown/2]
	} else {
		slices.Sort(shown)
	}
	grid := new(terminal.Grid).Columns(terminal.Left, "class").
		Columns(terminal.Right, "rows", "precision", "recall", "F1").Columns(terminal.Left, "")
	for _, class := range shown {
		remark := ""
		if class >= c.Known {
			remark = "unknown to the model"
		}
		k := counts[class]
		grid.Row(c.Classes[class], amount(k.TotalP), percent(quality.Precision(k)), percent(quality.Recall(k)), percent(quality.F1(k)), remark)
	}
	a.section(grid)
	if len(shown) < len(counts) {
		a.line("These are the commonest of %s; --json has them all.", counted(len(counts), "class"))
	}
}

// scoreJSON is the part of their JSON that eval and cv share.
type scoreJSON struct {
	Accuracy      figure      `json:"accuracy"`
	Baseline      figure      `json:"baseline"`
	BaselineClass string      `json:"baseline_class"`
	Rows          int         `json:"rows"`
	Classes       []classJSON `json:"classes"`
	Confusion     [][]float64 `json:"confusion"`
}

type classJSON struct {
	Class     string  `json:"class"`
	Rows      float64 `json:"rows"`
	Precision figure  `json:"precision"`
	Recall    figure  `json:"recall"`
	F1        figure  `json:"f1"`
	Unknown   bool    `json:"unknown_to_model,omitempty"`
}

func newScoreJSON(c *eval.Confusion, rows int) scoreJSON {
	commonest, baseline := c.Baseline()
	s := scoreJSON{Accuracy: figure(c.Accuracy()), Baseline: figure(baseline), BaselineClass: commonest, Rows: rows, Confusion: c.Cells}
	for class, k := range c.ByClass() {
		s.Classes = append(s.Classes, classJSON{
			c.Classes[class], k.TotalP, figure(quality.Precision(k)), figure(quality.Recall(k)), figure(quality.F1(k)), class >= c.Known,
		})
	}
	return s
}
