package relational

import (
	"cmp"
	"context"
	"slices"

	"github.com/ifthen-ml/ifthen/learn"
)

const (
	fewOthers = 100 // examples outside the commonest class, below which evidence is scarce
	smallVote = 16  // conditions, for each class but one; a limit also makes max fit one vote, not a blend
)

// lookCloser runs auto again on the features, if it found a pattern that leaves
// much unexplained, and the options leave the choice open. With a class of interest it asks for a
// vote, since a short list ranks examples in only two or three steps. With scarce evidence it asks
// for more detail, since the features have already paid for being chosen. On facts that is a small
// vote, whose weights each rest on all the examples, where the late rules of a list rest on a handful.
func (r *Result) lookCloser(ctx context.Context, labels *learn.Labels, o learn.Options, ofFacts bool) error {
	if r.Learner != learn.DefaultLearner || r.HeldOut != nil || o.From != nil || o.Style != "" || o.Detail != "" || r.Model.Size() == 0 {
		return nil
	}
	predictions, err := r.Model.Predict(ctx, r.Table)
	if err != nil {
		return err
	}
	wrong, counts := 0, make([]int, len(labels.Target.Values))
	for _, row := range labels.Rows {
		counts[labels.Target.Codes[row]]++
		if predictions.Label(row) != labels.Target.Text(row) {
			wrong++
		}
	}
	others := len(labels.Rows) - slices.Max(counts)
	if len(o.Positive) > 0 {
		o.Style = "vote"
	}
	if others < fewOthers && ofFacts {
		limit := smallVote * (len(counts) - 1)
		o.Style, o.Detail, o.MaxConditions = "vote", "max", min(limit, cmp.Or(o.MaxConditions, limit))
	} else if others < fewOthers {
		o.Detail = "high"
	}
	if 10*wrong <= others || o.Style == "" && o.Detail == "" {
		return nil
	}
	o.Note = nil // the first run has said it all
	closer, err := learn.Run(ctx, r.Table, o)
	if err == nil && closer.Model.Size() > 0 {
		r.Result = closer
	}
	return err
}
