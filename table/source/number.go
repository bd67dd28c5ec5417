package source

import (
	"math"
	"strconv"
	"unsafe"

	"github.com/ifthen-ml/ifthen/table/internal/spelling"
)

// The quick parsers take only plain decimals, and leave all else to package spelling. They agree
// with strconv to the bit: an integer below 2^53 and a power of ten up to 10^22 are both exact,
// so their quotient is rounded once.

const everyByte = 0x0101010101010101

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

// divisors carry the sign too, which spares a branch that random signs would mispredict.
var divisors = [2][8]float64{{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7}, {-1, -1e1, -1e2, -1e3, -1e4, -1e5, -1e6, -1e7}}

// shortNumbers is the hot loop. It reads the rows from the given one on, eight bytes at a time,
// and returns at the first cell that is not a decimal of that size, or that has a mark when mark
// is zero. It makes no calls, so that its state stays in registers.
func shortNumbers(c cursor, rows []uint32, values []float64, row int, mark byte) (next, empty int) {
	marks := uint64(mark^'0') * everyByte
	if mark == 0 {
		marks = 0
	}
	rows = rows[:len(values)]
	for ; uint(row) < uint(len(rows)); row++ {
		cell, n := c.span(rows[row])
		if n == 0 {
			values[row] = math.NaN()
			empty++
			continue
		}
		if byteAt(cell, n-1) == '\r' {
			n--
		}
		if first := byteAt(cell, 0); first == '"' && byteAt(cell, n-1) == first {
			cell, n = unsafe.Add(cell, 1), n-2
		} else if first == ' ' {
			cell, n = unsafe.Add(cell, 1), n-1
		}
		var minus uint64
		if byteAt(cell, 0) == '-' {
			minus = 1
		}
		if n -= minus; n-1 >= 8 {
			break
		}
		word := wordAt(cell, minus) ^ '0'*everyByte
		digits := word << (-8 * int64(n) & 63)
		others := (digits + 0x76*everyByte | digits) >> 7 & everyByte // a one in each byte that is no digit
		if others == 0 {
			if word&0xff<<4|(n-2) < 7 { // a zero and more digits, in one branch
				break
			}
			values[row] = float64(int64(eightDigits(digits))) * divisors[minus&1][0]
			continue
		}
		before, at := others-1, others<<8-others
		if others&before|(digits^marks)&at != 0 || n == 1 {
			break
		}
		digits = digits&before<<8 | digits&^(before|at)
		decimals := others * 0x0706050403020100 >> 56 & 7
		values[row] = float64(int64(eightDigits(digits))) / divisors[minus&1][decimals]
	}
	return row, empty
}

// eightDigits adds up neighbouring digits, then pairs, then fours. The lowest byte leads.
func eightDigits(digits uint64) uint64 {
	digits = digits * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	digits = digits * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return digits * (10000<<32 + 1) >> 32
}

// longNumber reads an unsigned decimal of any length.
func longNumber(cell []byte, mark byte) (value float64, marked, ok bool) {
	mantissa, whole := takeDigits(cell, 0)
	if whole == len(cell) {
		return float64(mantissa), false, whole == 1 || whole > 1 && whole <= spelling.ExactDigits && cell[0] != '0'
	}
	if cell[whole] != mark || whole == 0 {
		return 0, false, false
	}
	mantissa, decimals := takeDigits(cell[whole+1:], mantissa)
	end := whole + 1 + decimals
	if end == len(cell) && end <= len(powersOfTen) && mantissa < 1<<53 {
		return float64(int64(mantissa)) / powersOfTen[decimals], true, true
	}
	if mark != '.' || end < len(cell) && (cell[end]|0x20 != 'e' || !spelling.IsExponent(borrow(cell[end:]))) {
		return 0, false, false
	}
	value, err := strconv.ParseFloat(borrow(cell), 64)
	return value, true, err == nil
}

func takeDigits(text []byte, mantissa uint64) (uint64, int) {
	n := 0
	for ; n < len(text) && text[n]-'0' <= 9; n++ {
		mantissa = mantissa*10 + uint64(text[n]-'0')
	}
	return mantissa, n
}
