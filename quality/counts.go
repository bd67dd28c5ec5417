// Package quality measures rules and rankings. Every measure is a plain function of counts, so that learners,
// reports and tests share one definition.
//
// Counts may be sums of weights. A measure that would divide by zero is NaN.
package quality

// Counts is the contingency table of a rule that predicts one class.
type Counts struct {
	P, N           float64 // covered rows of the rule's class, and of the others
	TotalP, TotalN float64 // the same among all rows
	Classes        int     // how many classes the data has

	// ParentP and ParentN are P and N of the rule that this one refines, for the gains.
	// If both are zero, the parent is the empty rule.
	ParentP, ParentN float64
	// ByClass and TotalByClass are the covered rows and all rows of each class, for the measures
	// that are marked NeedsClasses. If they are nil, all other classes count as one.
	ByClass, TotalByClass []float64
}

// CountsOf returns the counts of a rule for a class, from the rows of each class that it covers
// and the rows of each class in all. The result shares the two slices.
func CountsOf(class int, covered, total []float64) Counts {
	var c, all Counts
	for i := range total {
		c.Add(i == class, covered[i])
		all.Add(i == class, total[i])
	}
	c.SetTotals(all.P, all.Covered(), len(total))
	c.ByClass, c.TotalByClass = covered, total
	return c
}

// Add counts covered rows, which are either of the rule's class or not.
func (c *Counts) Add(ofClass bool, rows float64) {
	if ofClass {
		c.P += rows
	} else {
		c.N += rows
	}
}

// SetTotals describes the data: its rows of the rule's class, all its rows, and its classes.
func (c *Counts) SetTotals(ofClass, all float64, classes int) {
	c.TotalP, c.TotalN, c.Classes = ofClass, all-ofClass, classes
}

// Covered is the number of rows that the rule covers.
func (c Counts) Covered() float64 { return c.P + c.N }

// Total is the number of rows in the data.
func (c Counts) Total() float64 { return c.TotalP + c.TotalN }

// Prior is the share of all rows that have the rule's class.
func (c Counts) Prior() float64 { return c.TotalP / c.Total() }

// Parent returns the rows of the rule's class that its parent covers, and all that it covers.
func (c Counts) Parent() (ofClass, all float64) {
	if all = c.ParentP + c.ParentN; all > 0 {
		return c.ParentP, all
	}
	return c.TotalP, c.Total()
}
