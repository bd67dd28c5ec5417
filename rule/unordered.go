package rule

import "github.com/ifthen-ml/ifthen/internal/bitset"

// unordered is what all votes share. The answer is the class, and the evidence is the set of rules
// that fired.
type unordered struct {
	program *program
	words   int
}

func newUnordered(p *program) unordered { return unordered{p, (len(p.rules) + 63) / 64} }

func (u unordered) evidenceWords() int { return u.words }
func (unordered) class(answer int) int { return answer }

// mark finds the rules that one row meets.
func (u unordered) mark(w *workspace) bitset.Set {
	fired := bitset.Set(w.evidence)
	clear(fired)
	for rule := range u.program.rules {
		if u.program.fires(rule, w.values) {
			fired.Add(rule)
		}
	}
	return fired
}

// markChunk is mark for each row of a chunk.
func (u unordered) markChunk(b *batch, byRow []uint64) {
	clear(byRow)
	for rule := range b.rules {
		if b.fire(b.fired, b.all, rule) {
			word, bit := rule/64, uint64(1)<<(rule%64)
			for row := range b.fired.All() {
				byRow[row*u.words+word] |= bit
			}
		}
	}
}

// rules lists the rules that fired, or else the default rule.
func (u unordered) rules(_ int, fired []uint64, into []int) []int {
	into = into[:0]
	for rule := range bitset.Set(fired).All() {
		into = append(into, rule)
	}
	if len(into) == 0 {
		return append(into, len(u.program.rules))
	}
	return into
}

func (unordered) recount(def *Definition) func(*counter) { return recountRules(def, false) }

// normalise scales numbers, of which one at least is positive, to a sum of 1.
func normalise(shares []float64) []float64 {
	total := 0.0
	for _, share := range shares {
		total += share
	}
	for i := range shares {
		shares[i] /= total
	}
	return shares
}
