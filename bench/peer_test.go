package main

import (
	"io"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestFollowDriverReadsTheResult(t *testing.T) {
	const out = "a library's banner\nfitting\nseconds 1.5\nconditions 4\nprediction very good\nprediction bad\n"
	got, predictions, err := followDriver(strings.NewReader(out), time.Hour, func() {})
	if err != nil || got != (score{seconds: 1.5, conditions: 4}) || !slices.Equal(predictions, []string{"very good", "bad"}) {
		t.Errorf("got %+v, %q, %v", got, predictions, err)
	}
}

func TestFollowDriverStopsAFitThatNeverEnds(t *testing.T) {
	silence, driver := io.Pipe()
	out := io.MultiReader(strings.NewReader("fitting\n"), silence)
	if _, _, err := followDriver(out, time.Nanosecond, func() { driver.CloseWithError(errLimit) }); err == nil {
		t.Error("the driver was not stopped")
	}
}
