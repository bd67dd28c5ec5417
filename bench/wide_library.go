package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/ifthen-ml/ifthen/eval"
	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
	"github.com/ifthen-ml/ifthen/table/source"
)

// libraryCall is a call that -wide times in a process of its own, so that its memory is its own
// and the limit can stop it.
type libraryCall struct {
	name       string
	needsModel bool
	call       func(context.Context, *table.Table, *rule.Model) error // nil times the reading
}

var libraryCalls = []libraryCall{
	{"source.ReadFile", false, nil},
	{"learn.Train", false, func(ctx context.Context, t *table.Table, _ *rule.Model) error {
		_, err := learn.Train(ctx, t, learn.Options{})
		return err
	}},
	{"Model.Predict", true, func(ctx context.Context, t *table.Table, m *rule.Model) error {
		_, err := m.Predict(ctx, t)
		return err
	}},
	{"eval.Evaluate", true, func(ctx context.Context, t *table.Table, m *rule.Model) error {
		_, err := eval.Evaluate(ctx, m, t, "")
		return err
	}},
}

// callArgument, as the first argument, makes the benchmark one such process.
const callArgument = "library-call"

// timeCall prints the seconds of one call. Its arguments are the call's name, a table and perhaps a model.
func timeCall(ctx context.Context, w io.Writer, args []string) (err error) {
	at := slices.IndexFunc(libraryCalls, func(c libraryCall) bool { return len(args) >= 2 && c.name == args[0] })
	if at < 0 {
		return fmt.Errorf("%s needs the name of a call, and a table", callArgument)
	}
	var model *rule.Model
	if len(args) > 2 {
		if model, err = rule.Load(args[2]); err != nil {
			return err
		}
	}
	start := time.Now()
	data, err := source.ReadFile(ctx, args[1])
	if call := libraryCalls[at].call; err == nil && call != nil {
		start = time.Now()
		err = call(ctx, data, model)
	}
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(w, time.Since(start).Seconds())
	return err
}
