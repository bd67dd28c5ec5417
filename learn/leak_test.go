package learn_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ifthen-ml/ifthen/learn"
	"github.com/ifthen-ml/ifthen/table"
)

func TestLeaks(t *testing.T) {
	for _, c := range []struct{ rows, every int }{{300, 2}, {20000, 5}, {60000, 2000}} {
		random := rand.New(rand.NewPCG(1, uint64(c.rows)))
		bad := column(c.rows, func(row int) bool { return row%c.every == 0 })
		numbers := func(name string, ifBad, ifGood func() float64) *table.Column {
			return table.Numbers(name, column(c.rows, func(row int) float64 {
				if bad[row] {
					return ifBad()
				}
				return ifGood()
			}))
		}
		high := func() float64 { return 1.01 + random.Float64() }
		// The telling column catches every bad row, but is wrong about three times in ten.
		telling := func() float64 { return float64(min(int(random.Float64()*float64(c.every-1)/0.4), 1)) }
		data := must(table.New(
			numbers("refund", high, random.Float64), numbers("closed", random.Float64, math.NaN),
			numbers("noise", random.Float64, random.Float64), numbers("telling", func() float64 { return 0 }, telling),
			table.Categories("shop", column(c.rows, func(int) string { return fmt.Sprint("s", random.IntN(2*c.rows)) })),
			table.Booleans("bad", bad),
		))
		var notes []string
		must(learn.Train(t.Context(), data, learn.Options{Learner: "irep", Note: func(note string) { notes = append(notes, note) }}))
		if len(notes) != 2 || !strings.Contains(notes[0], `"refund" alone`) || !strings.Contains(notes[1], `"closed" just by being missing`) {
			t.Errorf("%+v: notes %q", c, notes)
		}
	}
}
