// Probe uses the library in a process of its own, for the benchmark to measure.
//
//	probe load MODEL DATA      read every column into memory
//	probe stream MODEL DATA    read the model's columns as a stream, and drop them
//	probe predict MODEL DATA   print the seconds a row in a batch, then alone, then the allocations alone
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"testing"
	"time"

	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
	"github.com/ifthen-ml/ifthen/table/source"
)

const batchRows = 10_000 // as in drivers/python_peers.py

var jobs = map[string]func(context.Context, *rule.Model, string) error{"load": load, "stream": stream, "predict": predict}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 || jobs[os.Args[1]] == nil {
		log.Fatal("usage: probe load|stream|predict MODEL DATA")
	}
	model, err := rule.Load(os.Args[2])
	if err == nil {
		err = jobs[os.Args[1]](context.Background(), model, os.Args[3])
	}
	if err != nil {
		log.Fatal(err)
	}
}

func load(ctx context.Context, _ *rule.Model, path string) error {
	_, err := source.ReadFile(ctx, path)
	return err
}

func stream(ctx context.Context, model *rule.Model, path string) error {
	file, err := source.Open(path, source.Options{})
	if err != nil {
		return err
	}
	defer file.Close()
	def := model.Definition()
	return file.Stream(ctx, source.Want{Fields: def.Columns, Missing: def.Missing}, func(*source.Batch) (func() error, error) { return nil, nil })
}

func predict(ctx context.Context, model *rule.Model, path string) error {
	data, err := source.ReadFile(ctx, path)
	if err != nil {
		return err
	}
	rows := min(data.Len(), batchRows)
	for _, c := range data.Columns {
		c.Numbers, c.Codes = c.Numbers[:min(rows, len(c.Numbers))], c.Codes[:min(rows, len(c.Codes))]
	}
	batch := bestOfThree(func() { _, err = model.Predict(ctx, data) })
	row := model.NewRow()
	oneByOne := func() {
		for i := 0; i < rows && err == nil; i++ {
			fill(row, data, i)
			_, err = row.Predict()
		}
	}
	alone, allocations := bestOfThree(oneByOne), testing.AllocsPerRun(1, oneByOne)
	fmt.Println(batch/float64(rows), alone/float64(rows), allocations/float64(rows))
	return err
}

func fill(row *rule.Row, data *table.Table, i int) {
	for _, c := range data.Columns {
		if c.Kind == table.Number {
			row.SetNumber(c.Name, c.Numbers[i])
		} else {
			row.SetText(c.Name, c.Text(i))
		}
	}
}

func bestOfThree(job func()) float64 {
	seconds := func() float64 {
		start := time.Now()
		job()
		return time.Since(start).Seconds()
	}
	return min(seconds(), seconds(), seconds())
}
