package relational_test

import (
	"context"
	"fmt"
	"log"

	"github.com/ifthen-ml/ifthen/eval"
	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/relational"
)

func Example() {
	ctx := context.Background()
	orders, err := relational.Open(ctx, "../examples/orders/tables", relational.Options{Target: "orders.inspect"})
	if err != nil {
		log.Fatal(err)
	}
	trained, err := orders.Train(ctx, learn.Options{})
	if err != nil {
		log.Fatal(err)
	}
	model := trained.Model
	fmt.Println(model.RuleText(0))

	validation, err := orders.CrossValidate(ctx, learn.Options{}, eval.Plan{Folds: 5})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("held-out accuracy:", validation.Accuracy())

	// The model says which tables and keys it needs, so new data takes no options.
	fresh, err := relational.OpenFor(ctx, "../examples/orders/tables", model, relational.Options{})
	if err != nil {
		log.Fatal(err)
	}
	rows, err := fresh.Table(ctx, model)
	if err != nil {
		log.Fatal(err)
	}
	predictions, err := model.Predict(ctx, rows)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(fresh.Name(0), "->", predictions.Label(0))
	// Output:
	// IF {a parcel exists with weight = heavy and seal = unsealed} THEN yes
	// held-out accuracy: 1
	// order_id 1 -> yes
}
