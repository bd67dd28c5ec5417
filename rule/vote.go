package rule

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/ifthen-ml/ifthen/internal/bitset"
)

// This file decides by points: every rule that fires adds its points to its class.

const (
	defaultDoubling = 10
	mostDoubling    = 1000
	mostPoints      = 1_000_000 // keeps every sum exact, even in a float64

	// Predictions remember which rules fired for as many rows as fit in the larger of these
	// budgets. Later rows are tested again when asked about.
	keptWords       = 4 << 20
	keptWordsPerRow = 4
)

// vote is the arithmetic of a model that decides by points.
type vote struct {
	start, lean []int // by class; lean may be nil
	ballots     []ballot
	doubling    float64
	words       int // in a set of rules
}

// ballot is what a rule adds when it fires.
type ballot struct{ class, points int }

func newVote(def Definition, classes map[string]int) *vote {
	return &vote{
		start:    def.Start,
		lean:     def.Lean,
		ballots:  mapped(def.Rules, func(r Rule) ballot { return ballot{classes[r.Class], r.Points} }),
		doubling: float64(def.Doubling),
		words:    (len(def.Rules) + 63) / 64,
	}
}

// resolvePoints checks the points of a definition whose target is sound, and fills in what they imply.
func (d *Definition) resolvePoints() error {
	hasPoints := func(r Rule) bool { return r.Points != 0 }
	if d.Decide != ByPoints {
		if anyPoints(d.Start) || anyPoints(d.Lean) || slices.ContainsFunc(d.withDefault(), hasPoints) {
			return errors.New("there are points, but Decide is not ByPoints")
		}
		d.Start, d.Lean, d.Doubling = nil, nil, 0
		return nil
	}
	if hasPoints(d.Default) {
		return errors.New("the default rule has points; put them in Start")
	}
	if d.Doubling == 0 {
		d.Doubling = defaultDoubling
	}
	classes := len(d.Target.Values)
	if len(d.Start) == 0 {
		d.Start = make([]int, classes)
	}
	if !anyPoints(d.Lean) {
		d.Lean = nil
	}
	if len(d.Start) != classes || d.Lean != nil && len(d.Lean) != classes {
		return fmt.Errorf("each of Start and Lean must be nil, or have points for all %d classes", classes)
	}
	for _, points := range slices.Concat(d.Start, d.Lean) {
		if err := checkPoints(points); err != nil {
			return err
		}
	}
	d.Default.Class = d.Target.Values[winner(d.Start, d.Lean)]
	return checkDoubling(d.Doubling)
}

func anyPoints(points []int) bool {
	return slices.ContainsFunc(points, func(n int) bool { return n != 0 })
}

func checkPoints(points int) error {
	if points < -mostPoints || points > mostPoints {
		return fmt.Errorf("points must be from %d to %+d", -mostPoints, mostPoints)
	}
	return nil
}

func checkDoubling(lead int) error {
	if lead < 1 || lead > mostDoubling {
		return fmt.Errorf("the lead that doubles the odds must be from 1 to %d points", mostDoubling)
	}
	return nil
}

// addUp returns each class's points without the lean, overwriting into if it has room.
func addUp[T int | float64](v *vote, fired bitset.Set, into []T) []T {
	into = slices.Grow(into[:0], len(v.start))[:len(v.start)]
	for class, points := range v.start {
		into[class] = T(points)
	}
	for i, word := range fired {
		for ; word != 0; word &= word - 1 {
			b := v.ballots[i*64+bits.TrailingZeros64(word)]
			into[b.class] += T(b.points)
		}
	}
	return into
}

// winner returns the first class with the most points and lean together.
func winner[T int | float64](points []T, lean []int) int {
	best, most := 0, T(0)
	for class, sum := range points {
		if lean != nil {
			sum += T(lean[class])
		}
		if class == 0 || sum > most {
			best, most = class, sum
		}
	}
	return best
}

// probabilities turns each class's points into its probability, in place.
func (v *vote) probabilities(points []float64) []float64 {
	most, total := slices.Max(points), 0.0
	for class, sum := range points {
		points[class] = math.Exp2((sum - most) / v.doubling)
		total += points[class]
	}
	for class := range points {
		points[class] /= total
	}
	return points
}

// rulesIn lists the rules that fired, or else the default rule.
func (v *vote) rulesIn(fired bitset.Set, into []int) []int {
	into = into[:0]
	for rule := range fired.All() {
		into = append(into, rule)
	}
	if len(into) == 0 {
		return append(into, len(v.ballots))
	}
	return into
}

// votes returns the class of each row, and the set of rules that fired for each of the first rows.
func (b *batch) votes(ctx context.Context, v *vote) (classes []int32, kept []uint64, err error) {
	classes = make([]int32, b.rows)
	keptRows := b.rows
	if v.words > keptWordsPerRow {
		keptRows = min(b.rows, max(keptWords, keptWordsPerRow*b.rows)/v.words)
	}
	kept = make([]uint64, 0, keptRows*v.words)
	fired, byRow := b.newSet(), make([]uint64, min(b.rows, chunkRows)*v.words)
	var points []int
	err = b.eachChunk(ctx, func() {
		fired, byRow = fired[:len(b.all)], byRow[:(b.end-b.start)*v.words]
		clear(byRow)
		for rule := range b.rules {
			if b.fire(fired, b.all, rule) {
				word, bit := rule/64, uint64(1)<<(rule%64)
				for row := range fired.All() {
					byRow[row*v.words+word] |= bit
				}
			}
		}
		for row := range b.end - b.start {
			points = addUp(v, byRow[row*v.words:][:v.words], points)
			classes[b.start+row] = int32(winner(points, v.lean))
		}
		kept = append(kept, byRow[:min(len(byRow), cap(kept)-len(kept))]...)
	})
	return classes, kept, err
}

// markFiring adds to fired the rules that one row meets, given as a value for each input.
func (p *program) markFiring(fired bitset.Set, values []float64) {
	for rule := range p.rules {
		if p.fires(rule, values) {
			fired.Add(rule)
		}
	}
}
