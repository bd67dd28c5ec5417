package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strconv"
	"strings"
	"time"
)

// peer is another project's learner, with its default settings.
type peer struct {
	name   string
	driver *driver
	method string
}

var errLimit = errors.New("the fit reached the limit")

func (p *peer) score(ctx context.Context, opts options, files *split) (score, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	cmd, err := p.driver.command(ctx, opts.peers, p.method, files)
	if err != nil {
		return score{}, err
	}
	killGroupOnCancel(cmd)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return score{}, err
	}
	if err := cmd.Start(); err != nil {
		return score{}, err
	}
	result, predictions, readErr := followDriver(stdout, opts.limit, func() { cancel(errLimit) })
	if readErr != nil {
		cancel(readErr)
	}
	err = cmd.Wait()
	if errors.Is(context.Cause(ctx), errLimit) {
		return score{seconds: opts.limit.Seconds(), stopped: true}, nil
	}
	if err = errors.Join(readErr, err); err != nil {
		return score{}, commandError(cmd, err, stderr.String())
	}
	result.accuracy, err = files.accuracy(predictions)
	return result, err
}

// followDriver reads what a driver prints, and calls stop if the fit outlasts the limit.
// Loading does not count, so the limit is a true lower bound on a stopped fit.
func followDriver(out io.Reader, limit time.Duration, stop func()) (result score, predictions []string, err error) {
	result.conditions = notCounted
	timer := time.AfterFunc(time.Hour, stop)
	timer.Stop()
	defer timer.Stop()
	lines := bufio.NewScanner(out)
	for err == nil && lines.Scan() {
		switch key, value, _ := strings.Cut(lines.Text(), " "); key {
		case "fitting":
			timer.Reset(limit)
		case "seconds":
			timer.Stop()
			result.seconds, err = strconv.ParseFloat(value, 64)
		case "row_seconds":
			result.rowSeconds, err = strconv.ParseFloat(value, 64)
		case "conditions":
			result.conditions, err = strconv.Atoi(value)
		case "prediction":
			predictions = append(predictions, value)
		}
	}
	return result, predictions, errors.Join(err, lines.Err())
}
