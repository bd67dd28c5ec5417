package learn

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/ifthen-ml/ifthen/internal/search"
	"github.com/ifthen-ml/ifthen/internal/study"
	"github.com/ifthen-ml/ifthen/rule"
	"github.com/ifthen-ml/ifthen/table"
)

// sampler is the [study.Study], whose comments say what each step does.
type sampler struct {
	options Options
	job     *job         // of the last sample
	data    *search.Data // its rows, weighted as evidence
	unit    float64      // the evidence in one unit of the user's weights, were all rows seen
	round   uint64
	columns []table.Field // of every model so far
	drafts  []rule.Definition
	waiting []rule.Rule // drafted since the last choice
}

func init() { study.Provide(newStudy) }

func newStudy(o Options) (study.Study[Result], error) {
	if o.LearnsClauses() {
		return nil, ErrNeedsRelations
	}
	if len(o.HoldOut) > 0 {
		return nil, badOption("the rows of a table that is seen in passes have no numbers, so none can be named to hold out")
	}
	return &sampler{options: o}, o.Validate()
}

var errNoSample = errors.New("the study has not been shown a sample")

func (s *sampler) Look(ctx context.Context, sample *table.Table, stands []float64) error {
	if sample == nil || len(stands) != sample.Len() {
		return errors.New("each row of a sample must say how many it stands for")
	}
	o, rows := s.options, 0.0
	for _, n := range stands {
		rows += n
	}
	o.sampledShare, o.Seed = float64(len(stands))/math.Round(rows), o.Seed+s.round
	if s.round > 0 {
		o.Note, sample = nil, allChosen(sample)
	}
	j, err := newJob(ctx, sample, o)
	if err != nil {
		return err
	}
	if s.round == 0 {
		s.unit = j.scale
		s.options.Ignore = slices.DeleteFunc(j.table.Names(), func(name string) bool {
			return slices.ContainsFunc(j.columns, func(c *table.Column) bool { return c.Name == name })
		})
	}
	j.weights = slices.Clone(stands)
	for row, weight := range j.labels.Weights {
		j.weights[row] *= weight
	}
	j.labels.Weights, j.importance, j.Note = j.weights, false, s.options.Note
	if s.data, err = j.encode(ctx, j.labels.Rows); err != nil {
		return err
	}
	if s.round == 0 {
		j.warnOfLeaks(s.data)
	}
	j.scale = min(evidenceScale(s.data), s.unit)
	j.weights = slices.Clone(j.weights)
	for _, weights := range [][]float64{j.weights, s.data.Weights} {
		for row := range weights {
			weights[row] *= j.scale
		}
	}
	j.labels.Rows = nil
	s.job, s.round = j, s.round+1
	return nil
}

func (s *sampler) Forget() { s.job, s.data, s.drafts = nil, nil, nil }

// allChosen returns a table from which no column is left out for its looks.
func allChosen(t *table.Table) *table.Table {
	chosen := &table.Table{Name: t.Name, Missing: t.Missing}
	for _, c := range t.Columns {
		copied := *c
		copied.Chosen = true
		chosen.Columns = append(chosen.Columns, &copied)
	}
	return chosen
}

// evidenceScale returns the factor that makes sums of weights as noisy as counts of real rows. It is
// Kish's, with each row counted by how surprising its class is. So a row of a rare class that was
// kept whole counts as one, and so does each row of an even sample.
func evidenceScale(d *search.Data) float64 {
	all := d.All()
	total := d.Weigh(all, all)
	var sum, squares float64
	for class, size := range d.Counts(all) {
		surprise := max(1-size/total, 1e-9)
		start, end := d.ClassSpan(class)
		for _, weight := range d.Weights[start:end] {
			sum, squares = sum+weight*surprise*surprise, squares+weight*weight*surprise*surprise
		}
	}
	return sum / squares
}

func (s *sampler) Learn(ctx context.Context) (Result, error) {
	if s.job == nil {
		return Result{}, errNoSample
	}
	g := s.job.goal()
	if g == nil {
		model, err := s.job.fitAtCost(ctx, s.data)
		return Result{Model: model}, err
	}
	result, err := s.job.reach(ctx, s.data, g)
	if h := result.HeldOut; h != nil {
		// Stated for the rows that were held, not for the many that they stand for.
		for _, figure := range []*float64{&h.Rows, &h.Positives, &h.Flagged, &h.Caught} {
			*figure *= s.job.sampledShare
		}
	}
	return result, err
}

func (s *sampler) Decide(model *rule.Model) (*rule.Model, error) {
	j := s.job
	if j == nil {
		return nil, errNoSample
	}
	def := model.Definition()
	restoreCounts(&def, 1)
	if def.Bayes != nil {
		def.Bayes.Smoothing = j.task(s.data, attempt{}).Smoothing / s.unit
	}
	model, err := j.compile(def)
	settled := def.Decide == rule.FirstMatch || def.Decide == rule.ByTree
	if err != nil || j.HasGoal() || settled && len(j.Monotone) > 0 || !settled && !j.priced() {
		return model, err
	}
	a, p, err := j.pricedAttempt(def.Target.Values, classSizes(def))
	if err != nil {
		return nil, err
	}
	return j.atLeastCost(model, a, p)
}

// classSizes returns the weight of each class by a model's counts.
func classSizes(def rule.Definition) []float64 {
	sizes := slices.Clone(def.Default.Counts)
	if def.Decide == rule.FirstMatch {
		for _, r := range def.Rules {
			for class, count := range r.Counts {
				sizes[class] += count
			}
		}
	}
	return sizes
}

func (s *sampler) Review(model *rule.Model) {
	if s.job != nil {
		s.job.reviewKept(model)
	}
}
