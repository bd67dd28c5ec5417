package source

import (
	"math"
	"strconv"
	"strings"
	"testing"
)

// checkAnyText requires a sound table or an error, whatever the size of the blocks.
func checkAnyText(t *testing.T, text string) {
	whole, err := setup{}.read(text)
	split, splitErr := setup{blockSize: 3, pipe: true}.read(text)
	if (err == nil) != (splitErr == nil) {
		t.Fatalf("one block gave %v, and many gave %v", err, splitErr)
	}
	if err != nil {
		return
	}
	if err := whole.Validate(); err != nil {
		t.Fatal(err)
	}
	if dump(whole) != dump(split) {
		t.Fatalf("one block gave\n%sand many gave\n%s", dump(whole), dump(split))
	}
	if _, err := (setup{}).stream(text, whole); err != nil {
		t.Fatalf("a file that was read cannot be streamed: %v", err)
	}
}

func FuzzDelimited(f *testing.F) {
	for _, form := range untidyForms {
		f.Add(form.text)
	}
	f.Fuzz(checkAnyText)
}

func FuzzARFF(f *testing.F) {
	f.Add("@attribute 'a b' {x,'y,\\'z'}\n@attribute n real\n@attribute s string\n@data\n'y,\\'z', 1.5,\"q\"\n% c\n?,?,?\n")
	f.Fuzz(func(t *testing.T, text string) { checkAnyText(t, "@relation r\n"+text) })
}

func FuzzQuickNumbers(f *testing.F) {
	for _, cell := range []string{"0", "1.", ".5", ".", "12345678", "1234.567", "1.2.3", "9007199254740993.0", "1.5e300", "1\xff"} {
		f.Add(cell)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		value, _, ok := longNumber([]byte(cell), '.')
		b := &block{rows: []uint32{0}}
		b.text, b.starts = []byte(cell + "\n" + strings.Repeat("9", loadSlack))[:len(cell)+1], []uint32{0, uint32(len(cell) + 1)}
		short := []float64{0}
		if read, empty := shortNumbers(b.cursor(0), b.rows, short, 0, '.'); read > empty {
			value, ok, cell = short[0], true, strings.Trim(cell, "\" \r")
		}
		if want, err := strconv.ParseFloat(cell, 64); ok && (err != nil || math.Float64bits(want) != math.Float64bits(value)) {
			t.Fatalf("%q gave %v; strconv gives %v, %v", cell, value, want, err)
		}
	})
}

func FuzzSparseRows(f *testing.F) {
	f.Add("{0 1.5, 1 'b,\\'c', 2 x}\n% {\n{}\n2,a,?\n")
	f.Fuzz(func(t *testing.T, rows string) {
		checkAnyText(t, "@relation r\n@attribute n real\n@attribute c {a,'b,\\'c'}\n@attribute s string\n@data\n{}\n"+rows)
	})
}
