package large_test

import (
	"context"
	"fmt"
	"log"

	"github.com/ifthen-ml/ifthen/large"
	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/table/source"
)

// Learn from a file while holding only a megabyte of it.
func Example() {
	file, err := source.Open("../examples/flights.csv", source.Options{})
	if err != nil {
		log.Fatal(err)
	}
	flights := large.File("flights.csv", file, source.Columns{})
	result, err := large.Train(context.Background(), flights, learn.Options{Target: "late"}, 1<<20)
	file.Close()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Model.Classes(), "from", result.Rows, "rows; sampled:", int64(result.Sampled) < result.Rows)
	// Output: [no yes] from 10000 rows; sampled: true
}
