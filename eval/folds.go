package eval

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/table"
)

// Fold is one split of the rows of a table.
type Fold struct {
	Test []int // the rows to score
	// Withheld are the rows not to learn from. They include Test, and may be more, as when only
	// the past may predict the future.
	Withheld []int
}

// Stratified deals the labelled rows of t into count folds, so that each row is tested once and
// each fold has its share of each class, to within one row. With fewer rows than that, each row is
// a fold. The folds depend on the seed and on what the rows hold, not on their order.
func Stratified(t *table.Table, labels *learn.Labels, count int, seed uint64) ([]Fold, error) {
	if count < 2 {
		return nil, fmt.Errorf("cross-validation needs at least 2 folds, not %d", count)
	}
	if len(labels.Rows) < 2 {
		return nil, problem(t.Name, "cross-validation needs at least 2 rows with a class")
	}
	rows := byContent(t, labels.Rows)
	random := rand.New(rand.NewPCG(seed, 0))
	random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })

	// Each class is dealt on from where the one before stops, so the folds' sizes are even too.
	turn := make([]int, len(labels.Target.Values)+1)
	for _, row := range rows {
		turn[labels.Target.Codes[row]+1]++
	}
	for class := 1; class < len(turn); class++ {
		turn[class] += turn[class-1]
	}
	folds := make([]Fold, min(count, len(rows)))
	foldOf := make([]int, t.Len())
	for _, row := range rows {
		class := labels.Target.Codes[row]
		foldOf[row] = turn[class] % len(folds)
		turn[class]++
	}
	for _, row := range labels.Rows {
		fold := &folds[foldOf[row]]
		fold.Test = append(fold.Test, row)
		fold.Withheld = fold.Test
	}
	return folds, nil
}

// byContent orders rows by a hash of their values. Rows that tie are alike, so either may go first.
func byContent(t *table.Table, rows []int) []int {
	type hashedRow struct {
		hash uint64
		row  int
	}
	hashed := make([]hashedRow, len(rows))
	for i, row := range rows {
		hashed[i].row = row
	}
	for _, c := range t.Columns {
		for i := range hashed {
			h := &hashed[i]
			h.hash = (h.hash ^ valueBits(c, h.row)) * 0x9e3779b97f4a7c15
			h.hash ^= h.hash >> 32
		}
	}
	slices.SortFunc(hashed, func(a, b hashedRow) int { return cmp.Compare(a.hash, b.hash) })
	ordered := make([]int, len(rows))
	for i, h := range hashed {
		ordered[i] = h.row
	}
	return ordered
}

func valueBits(c *table.Column, row int) uint64 {
	if !c.Kind.Ordered() {
		return uint64(c.Codes[row] + 1)
	}
	if math.IsNaN(c.Numbers[row]) {
		return math.MaxUint64
	}
	return math.Float64bits(c.Numbers[row])
}
