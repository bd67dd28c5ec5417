package facts

import (
	"math"
	"slices"
)

// keptDigits is how many digits of the sum of the magnitudes a total keeps, as over related tables.
const keptDigits = 12

// Summarize returns the Sum, Mean, Min or Max of numbers, which it sorts, or NaN for a missing value.
// A total loses the digits that depend on the order of adding, so 0.1 + 0.2 is 0.3 here and in SQL.
func Summarize(k Kind, numbers []float64) float64 {
	if len(numbers) == 0 && k != Sum {
		return math.NaN()
	}
	slices.Sort(numbers)
	var x float64
	switch k {
	case Min:
		x = numbers[0]
	case Max:
		x = numbers[len(numbers)-1]
	case Mean:
		x = total(numbers, float64(len(numbers)))
	default:
		x = total(numbers, 1)
	}
	if math.IsInf(x, 0) {
		return math.NaN()
	}
	return x
}

func total(numbers []float64, divisor float64) float64 {
	var sum, magnitude float64
	for _, x := range numbers {
		sum, magnitude = sum+x, magnitude+math.Abs(x)
	}
	sum /= divisor
	decimals := max(0, keptDigits-1-math.Floor(math.Log10(magnitude/divisor)))
	if !(decimals <= 300) { // the scale would overflow
		return sum
	}
	scale := math.Pow10(int(decimals))
	return math.Round(sum*scale)/scale + 0 // adding 0 turns -0 into 0
}
