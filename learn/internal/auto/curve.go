package auto

import (
	"math"
	"sync"
)

// The logistic curve and the logarithm are taken from tables, because they are needed for every
// row many times over.
const (
	curveReach = 40 // log odds beyond this are as good as certain
	curveSteps = 16 // to a nat
)

type curves struct {
	points [2*curveReach*curveSteps + 1]struct{ chance, softplus float64 }
	logs   [256]float32
}

var sharedCurves = sync.OnceValue(func() *curves {
	c := new(curves)
	for i := range c.points {
		odds := math.Exp(float64(i)/curveSteps - curveReach)
		c.points[i].chance, c.points[i].softplus = odds/(1+odds), math.Log1p(odds)
	}
	for i := range c.logs {
		c.logs[i] = float32(math.Log(1 + (float64(i)+0.5)/float64(len(c.logs))))
	}
	return c
})

// nearest returns the point of the table nearest to z, and how far z lies past it.
func (c *curves) nearest(z float64) (i int, past float64) {
	i = min(max(int(z*curveSteps+(curveReach*curveSteps+0.5)), 0), len(c.points)-1)
	return i, z - (float64(i)/curveSteps - curveReach)
}

// chance returns 1 / (1 + e^−z).
func (c *curves) chance(z float64) float64 {
	i, past := c.nearest(z)
	p := c.points[i].chance
	return p + p*(1-p)*past*(1+(0.5-p)*past)
}

// softplus returns ln(1 + e^z).
func (c *curves) softplus(z float64) float64 {
	i, past := c.nearest(z)
	p := c.points[i].chance
	return c.points[i].softplus + past*(p+p*(1-p)*past*(0.5+(1-2*p)*past/6))
}

// log returns ln x to within 0.002, for a positive x.
func (c *curves) log(x float64) float32 {
	bits := math.Float64bits(x)
	return float32(int(bits>>52)-1023)*math.Ln2 + c.logs[byte(bits>>44)]
}
