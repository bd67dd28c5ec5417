package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// relatedTask is a task of facts or related tables, with the figures listed for FOIL 6.4.
type relatedTask struct {
	name, path   string // the path is the end of where it lies
	folds        int
	flags        string
	foilAccuracy float64 // in percent; zero if there is none
	foilSeconds  float64
}

var relatedTasks = []relatedTask{
	{"trains1", "trains1", 10, "", 100, 0.06},
	{"trains4", "trains4", 10, "", 100, 0.34},
	{"krk", "krk.b", 10, "", 100, 0.01},
	{"mutagenesis", "mutagenesis.b", 10, "", 85.1, 0.05},
	{"amine", "amine.b", 5, "", 86.0, 0.12},
	{"toxic", "toxic.b", 5, "", 90.5, 0.08},
	{"imdb3", "imdb3", 5, "", 100, 2.7},
	{"mutagenesis as CSV", "mutagenesis/csv", 10, "--target molecule.mutagenic", 0, 0},
	{"financial", "financial", 10, "--target loan.status --positive B,D --cutoff loan.date --dated trans.date,card.issued --ignore order", 0, 0},
	{"imdb_top", "imdb_top.sqlite3", 10, "--target movies.quality", 0, 0},
}

// shortestCompared is the least of FOIL's times that is more than start-up and rounding.
const shortestCompared = 0.05

// benchRelated prints a row for each task that the folder holds.
func benchRelated(ctx context.Context, subject ifthen, opts options) error {
	var paths []string
	if err := filepath.WalkDir(opts.relational, func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	}); err != nil {
		return fmt.Errorf("-relational: %w", err)
	}
	printHeader(os.Stdout, "task", "learner", "folds", "accuracy", "FOIL", "AUC", "conditions", "CPU seconds", "FOIL")
	var found, compared int
	var logRatios float64
	for _, task := range relatedTasks {
		i := slices.IndexFunc(paths, func(path string) bool { return strings.HasSuffix("/"+filepath.ToSlash(path), "/"+task.path) })
		if i < 0 {
			continue
		}
		seconds, err := subject.measureRelated(ctx, task, paths[i])
		if err != nil {
			return fmt.Errorf("%s: %w", task.name, err)
		}
		if found++; task.foilSeconds >= shortestCompared {
			compared, logRatios = compared+1, logRatios+math.Log(seconds/task.foilSeconds)
		}
	}
	if found == 0 {
		return fmt.Errorf("no known task lies under %s; README.md in the bench folder lists them", opts.relational)
	}
	if compared > 0 {
		fmt.Printf("\nCPU time is %s of FOIL's, as a geometric mean over the %d tasks where that is %g s or more.\n",
			rounded(math.Exp(logRatios/float64(compared))), compared, shortestCompared)
	}
	return nil
}

// measureRelated prints a task's row, and returns the median CPU time of the whole train process.
func (p ifthen) measureRelated(ctx context.Context, task relatedTask, path string) (float64, error) {
	args := append([]string{path}, strings.Fields(task.flags)...)
	times := make([]float64, p.runs)
	for i := range times {
		cmd := p.command(ctx, append([]string{"train"}, args...)...)
		if _, err := output(cmd); err != nil {
			return 0, err
		}
		times[i] = (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
	}
	folds := strconv.Itoa(task.folds)
	text, err := output(p.command(ctx, append([]string{"cv", "--json", "--folds", folds}, args...)...))
	if err != nil {
		return 0, err
	}
	var cv struct {
		Learner                   string
		Accuracy, AUC, Conditions float64
	}
	if err := json.Unmarshal(text, &cv); err != nil {
		return 0, err
	}
	printRow(os.Stdout, task.name, cv.Learner, folds, rounded(100*cv.Accuracy), measured(task.foilAccuracy), rounded(cv.AUC),
		rounded(cv.Conditions), rounded(median(times)), measured(task.foilSeconds))
	return median(times), nil
}
