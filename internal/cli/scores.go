package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/ifthen-ml/ifthen/eval"
	"github.com/ifthen-ml/ifthen/internal/cli/terminal"
	"github.com/ifthen-ml/ifthen/quality"
)

const (
	// dominantShare is the commonest class's share of the rows from which accuracy says little.
	dominantShare    = 0.85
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

// headline states accuracy beside the baseline. How the classes of interest fare comes first.
func headline(c *eval.Confusion, where string) (lines []string) {
	counts := c.ByClass()
	for _, class := range leadingClasses(c) {
		k := counts[class]
		kind, precision, flagged := "Rare", "precision "+percent(quality.Precision(k)), ""
		if k.Covered() == 0 {
			precision = "never predicted"
		}
		if c.Positive != "" {
			kind, flagged = "Positive", fmt.Sprintf(", flagging %s of rows", percent(quality.Coverage(k)))
		}
		lines = append(lines, fmt.Sprintf("%s class %q (%s of rows) %s: %s, recall %s%s.",
			kind, c.Classes[class], percent(k.Prior()), where, precision, percent(quality.Recall(k)), flagged))
	}
	commonest, baseline := c.Baseline()
	return append(lines, fmt.Sprintf("Accuracy %s: %s, against %s for always saying %q.",
		where, percent(c.Accuracy()), percent(baseline), commonest))
}

// leadingClasses returns the classes whose figures say more than accuracy: the one that the model
// names, or else the others where one has nearly every row.
func leadingClasses(c *eval.Confusion) []int {
	if class, ok := c.PositiveClass(); ok && c.Positive != "" {
		return []int{class}
	}
	if _, baseline := c.Baseline(); baseline < dominantShare {
		return nil
	}
	counts := c.ByClass()
	rare := slices.DeleteFunc(commonestFirst(counts)[1:], func(class int) bool { return counts[class].TotalP == 0 })
	return rare[:min(len(rare), mostRareNamed)]
}

// printSummary prints the headline, and the figures that judge the probabilities.
func (a *app) printSummary(c *eval.Confusion, s eval.Scores, where string) {
	for _, line := range headline(c, where) {
		a.line("%s", line)
	}
	subject := "Mean over the classes"
	if class, ok := c.PositiveClass(); ok && c.Known == 2 {
		subject = fmt.Sprintf("Ranking %q", c.Classes[class])
	}
	if !math.IsNaN(s.AUC) {
		a.line("%s: ROC AUC %s, average precision %s.", subject, decimal(s.AUC, 3), decimal(s.AveragePrecision, 3))
	}
	a.line("Probabilities: log loss %s, calibration error %s.", decimal(s.LogLoss, 3), decimal(s.CalibrationError, 3))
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
func (a *app) printClasses(c *eval.Confusion, s eval.Scores) {
	counts := c.ByClass()
	shown := commonestFirst(counts)
	if len(shown) > mostClassesShown {
		shown = shown[:mostClassesShown/2]
	} else {
		slices.Sort(shown)
	}
	grid := new(terminal.Grid).Columns(terminal.Left, "class").
		Columns(terminal.Right, "rows", "precision", "recall", "F1", "AUC").Columns(terminal.Left, "")
	for _, class := range shown {
		remark := ""
		if class >= c.Known {
			remark = "unknown to the model"
		}
		k := counts[class]
		grid.Row(c.Classes[class], amount(k.TotalP), percent(quality.Precision(k)), percent(quality.Recall(k)), percent(quality.F1(k)),
			decimal(rankingOf(s, class).AUC, 3), remark)
	}
	a.section(grid)
	if len(shown) < len(counts) {
		a.line("These are the commonest of %s; --json has them all.", counted(len(counts), "class"))
	}
}

// rankingOf is undefined for a class that the model does not know.
func rankingOf(s eval.Scores, class int) eval.Ranking {
	if class >= len(s.ByClass) {
		return eval.Ranking{AUC: math.NaN(), AveragePrecision: math.NaN()}
	}
	return s.ByClass[class]
}

// scoreJSON is the part of their JSON that eval and cv share.
type scoreJSON struct {
	*positiveJSON
	Accuracy         figure      `json:"accuracy"`
	Baseline         figure      `json:"baseline"`
	BaselineClass    string      `json:"baseline_class"`
	AUC              figure      `json:"auc"`
	AveragePrecision figure      `json:"average_precision"`
	LogLoss          figure      `json:"log_loss"`
	CalibrationError figure      `json:"calibration_error"`
	Rows             int         `json:"rows"`
	Classes          []classJSON `json:"classes"`
	Confusion        [][]float64 `json:"confusion"`
}

type positiveJSON struct {
	Positive  string `json:"positive"`
	Precision figure `json:"precision"`
	Recall    figure `json:"recall"`
	Flagged   figure `json:"flagged"`
}

type classJSON struct {
	Class            string  `json:"class"`
	Rows             float64 `json:"rows"`
	Precision        figure  `json:"precision"`
	Recall           figure  `json:"recall"`
	F1               figure  `json:"f1"`
	AUC              figure  `json:"auc"`
	AveragePrecision figure  `json:"average_precision"`
	Unknown          bool    `json:"unknown_to_model,omitempty"`
}

func newScoreJSON(c *eval.Confusion, s eval.Scores, rows int) scoreJSON {
	commonest, baseline := c.Baseline()
	j := scoreJSON{
		Accuracy: figure(c.Accuracy()), Baseline: figure(baseline), BaselineClass: commonest, Rows: rows, Confusion: c.Cells,
		AUC: figure(s.AUC), AveragePrecision: figure(s.AveragePrecision), LogLoss: figure(s.LogLoss), CalibrationError: figure(s.CalibrationError),
	}
	counts := c.ByClass()
	for class, k := range counts {
		ranking := rankingOf(s, class)
		j.Classes = append(j.Classes, classJSON{
			c.Classes[class], k.TotalP, figure(quality.Precision(k)), figure(quality.Recall(k)), figure(quality.F1(k)),
			figure(ranking.AUC), figure(ranking.AveragePrecision), class >= c.Known,
		})
	}
	if class, ok := c.PositiveClass(); ok {
		p := j.Classes[class]
		j.positiveJSON = &positiveJSON{p.Class, p.Precision, p.Recall, figure(quality.Coverage(counts[class]))}
	}
	return j
}
