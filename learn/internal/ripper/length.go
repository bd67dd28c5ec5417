package ripper

import (
	"math"

	"github.com/ifthen-ml/ifthen/internal/bitset"
	"github.com/ifthen-ml/ifthen/internal/search"
)

func possibleConditions(d *search.Data) float64 {
	count := 0
	for _, f := range d.Features {
		count += f.Distinct
		if f.Ordered() {
			count += f.Distinct
		}
	}
	return float64(count)
}

// ruleBits is the cost of saying how many conditions a rule has and which. It is halved, since
// many choices of conditions make the same rule.
func (c *class) ruleBits(m member) float64 {
	k := float64(len(m.tests))
	sizeBits := math.Log2(k)
	if k > 1 {
		sizeBits += 2 * math.Log2(sizeBits)
	}
	possible := max(c.possible, k)
	return (sizeBits + subsetBits(possible, k, k/possible)) / 2
}

// errorBits is the cost of pointing out the errors when the rules cover the given rows. As in
// Quinlan (1995), the larger side is coded by the errors expected of it, which favours a rule set
// whose errors are balanced.
func (c *class) errorBits(rows bitset.Set) float64 {
	p, falsePositives := c.count(rows)
	all := c.positives + c.negatives
	covered := p + falsePositives
	uncovered, falseNegatives := max(all-covered, 0), max(c.positives-p, 0)
	errors, share := falsePositives+falseNegatives, c.positives/all
	if covered > uncovered {
		return subsetBits(covered, falsePositives, share*errors/covered) +
			subsetBits(uncovered, falseNegatives, falseNegatives/uncovered)
	}
	return subsetBits(covered, falsePositives, falsePositives/covered) +
		subsetBits(uncovered, falseNegatives, (1-share)*errors/uncovered)
}

// subsetBits is the cost of picking k of n things, each of which is picked with the given chance.
func subsetBits(n, k, chance float64) float64 {
	const nearly = 1e-12
	if n <= 0 {
		return 0
	}
	chance = min(max(chance, nearly), 1-nearly)
	return -k*math.Log2(chance) - (n-k)*math.Log2(1-chance)
}
