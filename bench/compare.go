package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
)

// score is how one learner did on one split.
type score struct {
	seconds    float64
	stopped    bool    // the fit reached the limit, so only seconds is known, as a lower bound
	accuracy   float64 // percent
	conditions int     // or notCounted
	peakBytes  int64   // 0 if unknown
	rowSeconds float64 // to predict a row of a batch; 0 if unknown
}

const notCounted = -1

// comparison is a run of the learners and their rivals over the tables.
type comparison struct {
	options
	subject  ifthen
	report   *report
	speeds   *speeds
	failures int
}

func compare(ctx context.Context, subject ifthen, opts options) error {
	// What can fail fast comes first, since a run may take an hour.
	paths := make([]string, len(opts.only))
	for i, name := range opts.only {
		var err error
		if paths[i], err = locate(name, opts); err != nil {
			return err
		}
	}
	version, err := subject.version(ctx)
	if err != nil {
		return err
	}
	versions, err := installRivals(ctx, opts)
	if err != nil {
		return err
	}
	speeds, err := newSpeeds(ctx, subject, opts.work)
	if err != nil {
		return err
	}
	printSetting(os.Stdout, slices.Insert(versions, 0, version))

	c := comparison{options: opts, subject: subject, report: startReport(os.Stdout, opts.runs), speeds: speeds}
	defer speeds.print(os.Stdout)
	defer c.report.finish()
	for i, name := range opts.only {
		if err := c.runTable(ctx, name, paths[i]); err != nil {
			return err
		}
	}
	for _, learner := range opts.learners {
		c.failed(ctx, speeds.measureSmall(ctx, learner, opts.work), learner, "a small table")
	}
	if c.failures > 0 {
		return fmt.Errorf("%d of the runs failed, and are left out above", c.failures)
	}
	return nil
}

func (c *comparison) runTable(ctx context.Context, name, path string) error {
	data, err := readDataset(path)
	if err != nil {
		return err
	}
	files, err := writeSplit(data, filepath.Join(c.work, name))
	if err != nil {
		return err
	}
	fitted := map[*peer]score{} // two learners may share a rival
	var trained []string
	for _, learner := range c.learners {
		ours, err := c.subject.score(ctx, learner, files)
		if c.failed(ctx, err, learner, name) {
			continue
		}
		trained = append(trained, learner)
		row := match{table: name, learner: learner, ours: ours}
		if len(rivals[learner]) == 0 {
			c.report.add(row)
		}
		for _, rival := range rivals[learner] {
			theirs, done := fitted[rival]
			if !done {
				if theirs, err = rival.score(ctx, c.options, files); c.failed(ctx, err, rival.name, name) {
					continue
				}
				fitted[rival] = theirs
			}
			row.rival, row.theirs = rival.name, theirs
			c.report.add(row)
		}
	}
	for _, learner := range trained {
		c.failed(ctx, c.speeds.measure(ctx, name, learner, files, fitted[lightGBM].rowSeconds), learner, name)
	}
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	return nil
}

// failed notes an error, so that one broken run does not cost the others.
func (c *comparison) failed(ctx context.Context, err error, learner, table string) bool {
	if err != nil && ctx.Err() == nil {
		log.Printf("%s on %s: %v", learner, table, err)
		c.failures++
	}
	return err != nil
}
