package main

import (
	"strings"
	"testing"
)

func TestReportPrintsRowsAtOnceAndMeansAtTheEnd(t *testing.T) {
	var out strings.Builder
	r := startReport(&out, 3)
	ours := score{seconds: 0.5, accuracy: 90, conditions: 7, peakBytes: 12e6}
	for _, step := range []struct {
		match
		want string
	}{
		{match{"a", "ripper", "JRip", ours, score{seconds: 6, accuracy: 89.5, conditions: 9}},
			"| a | ripper | 12.0 | 0.500 | 90.00 | 7 | JRip | 6.00 | 89.50 | 9 | 12.0 |\n"},
		{match{"a", "auto", "LightGBM", ours, score{seconds: 1, accuracy: 91, conditions: notCounted}},
			"| LightGBM | 1.00 | 91.00 | – | 2.00 |\n"},
		{match{"b", "ripper", "JRip", ours, score{seconds: 600, stopped: true}},
			"| JRip | at least 600 | – | – | at least 1200 |\n"},
		{match{table: "b", learner: "irep", ours: score{seconds: 1, accuracy: 50}},
			"| b | irep | – | 1.00 | 50.00 | 0 | – | – | – | – | – |\n"},
	} {
		r.add(step.match)
		if !strings.HasSuffix(out.String(), step.want) {
			t.Fatalf("got\n%s\nwant it to end with\n%s", &out, step.want)
		}
	}
	r.finish()
	const means = "---|\n| ripper | JRip | a, b | at least 120 |\n| auto | LightGBM | a | 2.00 |\n"
	if !strings.HasSuffix(out.String(), means) {
		t.Errorf("got\n%s\nwant it to end with\n%s", &out, means)
	}
}

func TestMedian(t *testing.T) {
	if odd, even := median([]float64{9, 1, 2}), median([]float64{9, 1, 2, 4}); odd != 2 || even != 3 {
		t.Errorf("got %v and %v, want 2 and 3", odd, even)
	}
}
