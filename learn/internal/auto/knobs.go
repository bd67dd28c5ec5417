package auto

import (
	"os"
	"strconv"
	"strings"
)

func knob(name string, value float64) float64 {
	if s := os.Getenv(name); s != "" {
		v, err := strconv.ParseFloat(s, 64)
		if err != nil {
			panic(err)
		}
		return v
	}
	return value
}

var (
	kCost, kAlpha, kK, kFirst                 = knob("COST", 1.8), knob("ALPHA", 0.00006), knob("KK", 0.4), knob("FIRST", 0.5)
	kLCost, kLK                               = knob("LCOST", 1.3), knob("LK", 0.3)
	kL2, kMaxL2                               = knob("L2", 0.3), knob("ML2", 1)
	kStarts, kPasses, kRounds, kBatch, kLeave = int(knob("STARTS", 4)), int(knob("PASSES", 2)), int(knob("ROUNDS", 8)), int(knob("BATCH", 6)), int(knob("LEAVE", 4))
	kSkip, kStep                              = knob("SKIP", 0), knob("STEP", 0)
	kBlend                                    = func() (out []float64) {
		s := os.Getenv("BLEND")
		if s == "" {
			s = "0.25,0.35,0.5,0.7,1,1,1.4,2"
		}
		for _, w := range strings.Split(s, ",") {
			v, _ := strconv.ParseFloat(w, 64)
			out = append(out, v)
		}
		return out
	}()
)
