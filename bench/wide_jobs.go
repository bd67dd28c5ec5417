package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ifthen-ml/ifthen/learn"
)

// job is a row of the wide tables.
type job struct {
	name    string
	args    []string // with the placeholders below
	learner bool     // it trains the model of its name
	library bool
}

const (
	dataFile     = "DATA"
	defaultModel = "MODEL"
	otherModel   = "OTHER"
)

// modelOf names the learner behind each placeholder for a model.
var modelOf = map[string]string{defaultModel: learn.DefaultLearner, otherModel: "irep"}

func trainingJob(learner string) job {
	return job{name: learner, args: []string{"train", dataFile, "--learner", learner}, learner: true}
}

func wideJobs() (jobs []job) {
	for _, l := range learn.Learners() {
		jobs = append(jobs, trainingJob(l.Name))
	}
	for _, line := range []string{
		"describe DATA", "cv DATA --folds 3", "predict MODEL DATA", "eval MODEL DATA", "explain MODEL DATA --row 7",
		"show MODEL", "check MODEL DATA", "diff OTHER MODEL DATA", "refit MODEL DATA", "export MODEL --to sql",
		"report MODEL DATA",
	} {
		args := strings.Fields(line)
		jobs = append(jobs, job{name: args[0], args: args})
	}
	for _, c := range libraryCalls {
		args := []string{callArgument, c.name, dataFile}
		if c.needsModel {
			args = append(args, defaultModel)
		}
		jobs = append(jobs, job{name: c.name, args: args, library: true})
	}
	return jobs
}

// timing is what one run took, or why there is no figure.
type timing struct {
	seconds   float64
	peakBytes int64
	err       error
}

var (
	errOverLimit = errors.New("over the limit")
	errNoModel   = errors.New("no model")
)

// workload is one shape at one size.
type workload struct {
	path    string
	smaller *workload
	trained map[string]timing // by learner
}

func (w *workload) modelPath(learner string) string { return w.path + "." + learner + ".rules" }

// timer runs jobs, each within a limit.
type timer struct {
	subject ifthen
	limit   time.Duration
}

func (t timer) run(ctx context.Context, j job, on *workload) timing {
	if !j.learner {
		return t.once(ctx, j, on)
	}
	if _, done := on.trained[j.name]; !done {
		j.args = append(slices.Clip(j.args), "-o", on.modelPath(j.name))
		on.trained[j.name] = t.once(ctx, j, on)
	}
	return on.trained[j.name]
}

// model returns a learner's model of a table or, if that takes too long, of the smaller table.
func (t timer) model(ctx context.Context, learner string, of *workload) (path string, ok bool) {
	for ; of != nil; of = of.smaller {
		if t.run(ctx, trainingJob(learner), of).err == nil {
			return of.modelPath(learner), true
		}
	}
	return "", false
}

func (t timer) once(ctx context.Context, j job, on *workload) timing {
	args := slices.Clone(j.args)
	for i, arg := range args {
		if learner, ok := modelOf[arg]; ok {
			if args[i], ok = t.model(ctx, learner, on); !ok {
				return timing{err: errNoModel}
			}
		} else if arg == dataFile {
			args[i] = on.path
		}
	}
	ctx, cancel := context.WithTimeout(ctx, t.limit)
	defer cancel()
	cmd := t.subject.command(ctx, args...)
	var stdout, stderr strings.Builder
	if j.library {
		self, err := os.Executable()
		if err != nil {
			return timing{err: err}
		}
		cmd = exec.CommandContext(ctx, self, args...)
		cmd.Stdout = &stdout
	}
	cmd.Stderr = &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return timing{err: errOverLimit}
		}
		return timing{err: commandError(cmd, err, stderr.String())}
	}
	result := timing{seconds: time.Since(start).Seconds(), peakBytes: peakBytes(cmd.ProcessState)}
	if j.library {
		result.seconds, result.err = strconv.ParseFloat(strings.TrimSpace(stdout.String()), 64)
	}
	return result
}
