package source

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"

	"github.com/ifthen-ml/ifthen/table/internal/spelling"
)

// The quick parsers take only plain decimals, and leave all else to package spelling. They agree
// with strconv to the bit: an integer below 2^53 and a power of ten up to 10^22 are both exact,
// so their quotient is rounded once.

const everyByte = 0x0101010101010101

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

// loadWord may read into the slack after a text.
func loadWord(text []byte, at uint32) uint64 {
	return binary.LittleEndian.Uint64(text[at : at+8 : at+8])
}

// shortNumbers is the hot loop. It reads the rows from the given one on, eight bytes at a time,
// and returns at the first cell that is not a decimal of that size, or that has a mark when mark
// is zero. It makes no calls, so that its state stays in registers.
func shortNumbers(b *block, column int, values []float64, row int, mark byte) (next, empty int) {
	text, starts, rows := b.text, b.starts[column:], b.rows[:len(values)]
	for ; row < len(rows); row++ {
		first := rows[row]
		start, end := starts[first], starts[first+1]-1
		if start == end {
			values[row] = math.NaN()
			empty++
			continue
		}
		if text[end-1] == '\r' {
			end--
		}
		if c := text[start]; c == '"' && text[end-1] == c {
			start, end = start+1, end-1
		} else if c == ' ' {
			start++
		}
		var minus uint32
		if text[start] == '-' {
			minus = 1
		}
		n := end - start - minus
		if n-1 >= 8 {
			break
		}
		word := loadWord(text, start+minus)
		digits := (word ^ '0'*everyByte) << ((64 - 8*n) & 63)
		others := (digits + 0x76*everyByte | digits) & (0x80 * everyByte)
		if others == 0 {
			if uint32(byte(word)^'0')<<4|(n-2) < 7 { // a zero and more digits, in one branch
				break
			}
			values[row] = withSign(float64(int64(eightDigits(digits))), minus)
			continue
		}
		shift := uint(bits.TrailingZeros64(others)) & 56
		if others&(others-1) != 0 || byte(digits>>shift)^'0' != mark || n == 1 || mark == 0 {
			break
		}
		before := uint64(1)<<shift - 1
		digits = digits&before<<8 | digits&^(before<<8|0xff)
		values[row] = withSign(float64(int64(eightDigits(digits)))/powersOfTen[7-shift/8], minus)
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

// withSign negates value if minus is one, without a branch that random signs would mispredict.
func withSign(value float64, minus uint32) float64 {
	return math.Float64frombits(math.Float64bits(value) | uint64(minus)<<63)
}
