package learn

// Options are the settings of one training run. The zero value learns the last column with the
// default learner.
type Options struct {
	Target  string   // the column to predict; empty means the last one
	Learner string   // one of [Learners]; empty means [DefaultLearner]
	Ignore  []string // columns to leave out
	Weight  string   // a column of row weights; a row of weight 3 counts as three rows
	Seed    uint64   // for learners that draw at random
	Threads int      // zero means every core; it never changes the model

	// Limits on the final model; zero means none. A bound counts as one condition, and so does
	// each value of a list. The default rule is not counted.
	MaxRules      int
	MaxLength     int // conditions in one rule
	MaxConditions int // conditions in the whole model

	// Note, if set, is told what a user should know: a column left out, rows without a class.
	Note func(message string)
	// Progress, if set, is told the share of the work done, from 0 to 1, and what is under way.
	// It may be called often, and from any goroutine.
	Progress func(done float64, doing string)
}
