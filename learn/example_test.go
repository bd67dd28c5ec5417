package learn_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
	"github.com/ifthen-ml/ifthen/table/source"
)

// Read a table, learn from it, save the model, load it again, and predict.
func Example() {
	ctx := context.Background()
	path := filepath.Join(os.TempDir(), fmt.Sprintf("lenses-%d.rules", os.Getpid()))
	defer os.Remove(path)

	patients, err := source.ReadFile(ctx, "../examples/contact-lenses.arff")
	check(err)
	model, err := learn.Train(ctx, patients, learn.Options{Target: "contact-lenses"})
	check(err)
	check(model.Save(path))

	model, err = rule.Load(path)
	check(err)
	predictions, err := model.Predict(ctx, patients)
	check(err)
	fmt.Println(predictions.Label(0), predictions.Label(1))
	// Output: none soft
}

// Build a table from slices, and score a single row.
func ExampleTrain() {
	var amounts []float64
	var abroad, fraud []bool
	for i := range 200 {
		amounts, abroad = append(amounts, float64(i/2*10)), append(abroad, i%2 == 0)
		fraud = append(fraud, amounts[i] >= 700 && abroad[i])
	}
	payments, err := table.New(table.Numbers("amount", amounts), table.Booleans("abroad", abroad), table.Booleans("fraud", fraud))
	check(err)
	model, err := learn.Train(context.Background(), payments, learn.Options{})
	check(err)

	prediction, err := model.PredictRow(map[string]any{"amount": 950, "abroad": true})
	check(err)
	fmt.Println(prediction.Class, "from", model.Size(), "conditions")
	// Output: true from 2 conditions
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
