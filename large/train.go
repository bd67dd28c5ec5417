package large

import (
	"context"
	"errors"

	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/table"
)

// DefaultMemory is the budget, in bytes, that a zero stands for.
const DefaultMemory = 512 << 20

// Result is a model whose counts are those of the whole table, and what it took to learn it.
type Result struct {
	learn.Result
	// Confusion is the weight of all rows by actual and then predicted class, as Model.Classes.
	Confusion [][]float64
	Rows      int64 // that have a class
	Passes    int
	Sampled   int // the most rows that were held at once
}

// Refitted is a model with its figures renewed from the whole table.
type Refitted struct {
	learn.Refitted
	Confusion [][]float64 // as in Result
	Passes    int
}

// Train learns a model in at most 8 passes. Memory is the bytes that the rows held and the
// learner's work on them may take. If all rows fit, the model is the one that [learn.Run] gives.
func Train(ctx context.Context, t *Table, o learn.Options, memory int64) (*Result, error) {
	return nil, errors.ErrUnsupported
}

// RowsWithin returns how many rows like those of head can be learned from in so many bytes.
func RowsWithin(memory int64, head *table.Table) int64 {
	return memory / int64(100+12*len(head.Columns))
}
