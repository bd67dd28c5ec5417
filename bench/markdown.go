package main

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

const unknown = "–"

func printHeader(w io.Writer, names ...string) {
	printRow(w, names...)
	fmt.Fprintln(w, strings.Repeat("|---", len(names))+"|")
}

func printRow(w io.Writer, cells ...string) { fmt.Fprintf(w, "| %s |\n", strings.Join(cells, " | ")) }

// rounded keeps three significant digits, or all those before the point.
func rounded(value float64) string {
	decimals := 0
	if value > 0 {
		decimals = max(0, 2-int(math.Floor(math.Log10(value))))
	}
	return strconv.FormatFloat(value, 'f', decimals, 64)
}

func atLeast(lowerBound bool, value float64) string {
	if lowerBound {
		return "at least " + rounded(value)
	}
	return rounded(value)
}

// measured shows a quantity for which zero means that the system does not report it.
func measured(value float64) string {
	if value == 0 {
		return unknown
	}
	return rounded(value)
}

func megabytes(bytes int64) string { return measured(float64(bytes) / 1e6) }
