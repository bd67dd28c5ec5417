package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// undefined stands for a figure that would divide by zero.
const undefined = "-"

// amount formats rows, or a sum of weights.
func amount[T int | float64](rows T) string {
	n := float64(rows)
	if n != math.Trunc(n) && n < 1000 {
		return strconv.FormatFloat(n, 'g', 4, 64)
	}
	digits := strconv.FormatFloat(n, 'f', 0, 64)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// counted formats a number of things, such as "1 rule" or "2 classes".
func counted[T int | float64](n T, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "s"):
		noun += "es"
	default:
		noun += "s"
	}
	return amount(n) + " " + noun
}

// percent formats a share, with the digits it takes not to round to all or to nothing.
func percent(share float64) string {
	if math.IsNaN(share) {
		return undefined
	}
	const mostDigits = 6
	digits := 1
	for edge := min(share, 1-share); edge > 1e-12 && edge < 0.0005 && digits < mostDigits; edge *= 10 {
		digits++
	}
	return strconv.FormatFloat(100*share, 'f', digits, 64) + "%"
}

func decimal(value float64, digits int) string {
	if math.IsNaN(value) {
		return undefined
	}
	return strconv.FormatFloat(value, 'f', digits, 64)
}

func duration(seconds float64) string {
	switch ms := 1000 * seconds; {
	case ms < 1:
		return "<1 ms"
	case ms < 999.5:
		return fmt.Sprintf("%.0f ms", ms)
	}
	return fmt.Sprintf("%.1f s", seconds)
}

func secondsSince(start time.Time) float64 { return time.Since(start).Seconds() }

// shellWord quotes an argument, if it must be, for a command that the user may paste.
func shellWord(word string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./,:=+@%", r)
	}
	if word != "" && !strings.ContainsFunc(word, special) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// figure is a number that JSON shows as null when it is undefined.
type figure float64

func (f figure) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(f)) || math.IsInf(float64(f), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(f))
}

func (a *app) printJSON(result any) error {
	a.status.Clear()
	return encodeJSON(a.out, result)
}

func encodeJSON(w io.Writer, result any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}
