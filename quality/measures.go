package quality

// Measure is a function of counts, with the name that reports give it.
type Measure struct {
	Name    string // in lower case: a column's heading, and a key in JSON
	Summary string
	Of      func(Counts) float64
}

// Measures lists the measures that reports print, in their order.
func Measures() []Measure {
	return []Measure{
		{"coverage", "share of all rows that the rule takes", Coverage},
		{"support", "share of all rows that it takes and gets right", Support},
		{"precision", "share of its rows that it gets right", Precision},
		{"recall", "share of its class that it takes", Recall},
		{"lift", "precision over the share of its class in the data", Lift},
		{"wracc", "weighted relative accuracy: coverage × (precision − share of its class)", WRAcc},
		{"laplace", "precision with one more row of each class", Laplace},
	}
}

// Coverage is (p + n) / (P + N).
func Coverage(c Counts) float64 { return c.Covered() / c.Total() }

// Support is p / (P + N).
func Support(c Counts) float64 { return c.P / c.Total() }

// Precision is p / (p + n), also known as confidence or rule accuracy.
func Precision(c Counts) float64 { return c.P / c.Covered() }

// Recall is p / P.
func Recall(c Counts) float64 { return c.P / c.TotalP }

// FalsePositiveRate is n / N.
func FalsePositiveRate(c Counts) float64 { return c.N / c.TotalN }

// F1 is the harmonic mean of precision and recall. It is computed as 2p / (p + n + P), so that it
// is 0, not NaN, for a class that is present and never predicted.
func F1(c Counts) float64 { return 2 * c.P / (c.Covered() + c.TotalP) }

// Lift is precision / prior: 1 for a rule that says nothing of its class.
func Lift(c Counts) float64 { return Precision(c) / c.Prior() }

// WRAcc is the weighted relative accuracy, coverage · (precision − prior). It is 0 for a rule
// that covers nothing.
func WRAcc(c Counts) float64 { return (c.P - c.Covered()*c.Prior()) / c.Total() }

// Laplace is (p + 1) / (p + n + k), for k classes.
func Laplace(c Counts) float64 { return (c.P + 1) / (c.Covered() + float64(c.Classes)) }
