package quality

import (
	"math/rand/v2"
	"testing"
)

func TestFOILGainOfTheContactLensRule(t *testing.T) {
	if got := FOILGain(4, 6, 4, 12); got != 4 {
		t.Errorf("gain %v, want 4", got)
	}
}

func TestTheQuickBoundNeverHidesAGain(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 50_000 {
		p0, n0 := 1+random.IntN(1000), 1+random.IntN(100_000)
		p, n := float64(1+random.IntN(p0)), float64(random.IntN(n0))
		gain := FOILGain(p, p+n, float64(p0), float64(p0+n0))
		if gain > 1e-6 && !FOILGainMayExceed(p, p+n, float64(p0), float64(p0+n0), gain*0.999999) {
			t.Fatalf("a gain of %v is hidden for %v, %v of %v, %v", gain, p, n, p0, n0)
		}
	}
}
