package quality

import "math"

// FOILGain is p · (log₂ p/r − log₂ p₀/r₀), for a rule that covers p rows of its class among r,
// and whose parent covers p₀ among r₀.
func FOILGain(p, r, p0, r0 float64) float64 {
	if p == 0 {
		return 0
	}
	return p * math.Log2(p*r0/(r*p0))
}

// FOILGainMayExceed is false only if the FOIL gain is at most floor, which must not be negative.
// It takes no logarithm, so a search can pass over most candidates quickly.
func FOILGainMayExceed(p, r, p0, r0, floor float64) bool {
	// For x = a/b ≥ 1, ln x ≤ (x − 1)(x + 5) / (4x + 2); for x < 1 both are negative.
	a, b := p*r0, r*p0
	return p*(a-b)*(a+5*b) > floor*math.Ln2*(4*a+2*b)*b
}
