package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/ifthen-ml/ifthen/large"
	"github.com/ifthen-ml/ifthen/table"
	"github.com/ifthen-ml/ifthen/table/source"
)

// oneTable is DATA under a budget: held whole, or else seen through passes.
type oneTable struct {
	whole *table.Table

	passes *large.Table
	budget byteSize
	how    string // what the passes do, as "working in Trino"
	close  func()
}

// choosing tells from DATA's header how its columns are to be read.
type choosing func(header *dataFile) (source.Columns, error)

// openWithin reads one table if it fits the budget, and otherwise opens it for passes.
func (a *app) openWithin(ctx context.Context, path string, f *readFlags, b *budgetFlags, choose choosing) (*oneTable, error) {
	s, err := a.lookAt(ctx, path, f)
	if err != nil {
		return nil, err
	}
	if s == nil {
		return a.streamWithin(ctx, path, f, b, choose)
	}
	defer s.close()
	columns, err := choose(s.header)
	if err != nil {
		return nil, err
	}
	t, past := &oneTable{budget: b.size(s.onServer), how: "working in " + s.place()}, b.pushdown
	if !past {
		if past, err = s.longerThan(ctx, rowsWithin(t.budget, s.header.Names(), columns)); err != nil {
			return nil, err
		}
	}
	if s.close(); !past {
		data, err := a.openData(ctx, path, f, "reading")
		if err != nil {
			return nil, err
		}
		err = t.hold(ctx, data, columns)
		if data.Close(); t.whole != nil || err != nil {
			return t, err
		}
	}
	if t.passes, err = a.inEngine(ctx, s, columns); err != nil {
		return nil, err
	}
	t.limit(func() {})
	return t, nil
}

// streamWithin is openWithin for a reader of rows, whatever is behind it.
func (a *app) streamWithin(ctx context.Context, path string, f *readFlags, b *budgetFlags, choose choosing) (*oneTable, error) {
	data, err := a.openData(ctx, path, f, "reading")
	if err != nil {
		return nil, err
	}
	t := &oneTable{budget: b.size(false), how: "streaming it"}
	columns, err := choose(data)
	if err == nil && !b.pushdown {
		err = t.hold(ctx, data, columns)
	}
	if t.whole != nil || err != nil {
		data.Close()
		return t, err
	}
	t.passes = large.File(data.name, data.File, columns)
	t.passes.Progress = a.showPass
	t.limit(func() { data.Close() })
	return t, nil
}

// hold reads the whole table, unless it turns out to be past the budget.
func (t *oneTable) hold(ctx context.Context, data *dataFile, columns source.Columns) (err error) {
	t.close = func() {}
	if bytes, known := data.Footprint(ctx, columns); known && bytes > 2*t.budget.bytes {
		return nil // an estimate only saves a reading that is plainly in vain
	}
	columns.MostRows, columns.MostBytes = int(rowsWithin(t.budget, data.Names(), columns)), t.budget.forColumns()
	if t.whole, err = data.Read(ctx, columns); errors.Is(err, source.ErrTooLarge) {
		debug.FreeOSMemory()
		return nil
	}
	return err
}

// limit keeps memory near the budget until the table is closed, which also calls release.
func (t *oneTable) limit(release func()) {
	undo := limitMemory(t.budget)
	t.close = func() {
		_ = t.passes.Close() // it only read
		release()
		undo()
	}
}

// announce tells that the rows will stay where they are, and why.
func (a *app) announce(t *oneTable, path string, b *budgetFlags) {
	why := fmt.Sprintf("%s does not fit in --memory %s, so ifthen is", displayName(path), t.budget.text)
	if b.pushdown {
		why = fmt.Sprintf("under --pushdown, %s stays where it is, and ifthen is", displayName(path))
	}
	a.notef("%s %s, by passes over all rows", why, t.how)
}
