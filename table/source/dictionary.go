package source

import (
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
)

// dictionary numbers the distinct cells of a column as they are written, quotes and padding
// included, so that each spelling is cleaned once and not once a row. It belongs to one worker.
type dictionary struct {
	slots []slot // open addressing; the length is a power of two
	cells []byte // the distinct cells, end to end
	ends  []int
	lines []int // where each was first met
}

// slot holds a cell of up to 16 bytes whole. Of a longer one it holds a hash.
type slot struct {
	low, high uint64
	size      uint32 // the cell's length plus one, so that zero is a free slot
	code      int32
}

const inlineBytes = 16

// inlineMasks keep the first n bytes of two words.
var inlineMasks = func() (masks [inlineBytes + 1][2]uint64) {
	for n := range masks {
		masks[n] = [2]uint64{1<<(8*min(n, 8)) - 1, 1<<(8*max(n-8, 0)) - 1}
	}
	return masks
}()

// The seeds are random so that no file can be slow by design. Codes do not depend on them.
var (
	longSeed          = maphash.MakeSeed()
	lowSeed, highSeed = rand.Uint64(), rand.Uint64()
)

func (s slot) hash() uint64 {
	high, low := bits.Mul64(s.low^lowSeed, s.high^highSeed)
	return (high ^ low) * 0x9e3779b97f4a7c15 >> 32
}

func (d *dictionary) encode(b *block, column int, codes []int32) {
	if d.slots == nil {
		d.slots = make([]slot, 16)
	}
	if b.columns == nil {
		d.encodeFrom(0, b, column, codes)
		return
	}
	// Rows that share a cell need one search between them.
	b, column = b.column(column)
	known := make([]int32, len(b.starts))
	for row, cell := range b.rows[:len(codes)] {
		if known[cell] == 0 {
			d.encodeFrom(row, b, column, codes[:row+1])
			known[cell] = codes[row] + 1
		}
		codes[row] = known[cell] - 1
	}
}

func (d *dictionary) encodeFrom(row int, b *block, column int, codes []int32) {
	c, rows := b.cursor(column), b.rows[:len(codes)]
	for ; ; row++ {
		var key slot
		if row, key = lookUp(c, rows, codes, row, d.slots); row == len(codes) {
			return
		}
		cell := b.raw(int(rows[row]) + column)
		if len(cell) > inlineBytes {
			key.low = maphash.Bytes(longSeed, cell)
		}
		codes[row] = d.find(key, cell, b.lines[row])
	}
}

// lookUp is the hot loop. It returns at the first cell that is long, or is not in its own slot.
func lookUp(c cursor, rows []uint32, codes []int32, row int, slots []slot) (int, slot) {
	rows = rows[:len(codes)]
	for ; uint(row) < uint(len(rows)); row++ {
		cell, n := c.span(rows[row])
		key := slot{size: uint32(n) + 1}
		if n > inlineBytes {
			return row, key
		}
		key.low, key.high = wordAt(cell, 0)&inlineMasks[n][0], wordAt(cell, 8)&inlineMasks[n][1]
		s := &slots[key.hash()&uint64(len(slots)-1)]
		if s.low != key.low || s.high != key.high || s.size != key.size {
			return row, key
		}
		codes[row] = s.code
	}
	return row, slot{}
}

// find returns the code of a cell, which it adds if it is new.
func (d *dictionary) find(key slot, cell []byte, line int) int32 {
	last := uint64(len(d.slots) - 1)
	at := key.hash() & last
	for ; d.slots[at].size != 0; at = (at + 1) & last {
		s := d.slots[at]
		if s.low == key.low && s.high == key.high && s.size == key.size && (len(cell) <= inlineBytes || string(d.cell(int(s.code))) == string(cell)) {
			return s.code
		}
	}
	key.code = int32(len(d.ends))
	d.slots[at] = key
	d.cells = append(d.cells, cell...)
	d.ends, d.lines = append(d.ends, len(d.cells)), append(d.lines, line)
	// A small table is kept sparse, as each collision costs a mispredicted branch in every row.
	if n := len(d.ends); 2*n > len(d.slots) || 16*n > len(d.slots) && len(d.slots) < 1024 {
		d.grow()
	}
	return key.code
}

func (d *dictionary) grow() {
	old := d.slots
	d.slots = make([]slot, 2*len(old))
	last := uint64(len(d.slots) - 1)
	for _, s := range old {
		if s.size == 0 {
			continue
		}
		at := s.hash() & last
		for d.slots[at].size != 0 {
			at = (at + 1) & last
		}
		d.slots[at] = s
	}
}

func (d *dictionary) cell(code int) []byte {
	if code == 0 {
		return d.cells[:d.ends[0]]
	}
	return d.cells[d.ends[code-1]:d.ends[code]]
}

// appendValues adds the value of each code, or "" for a missing one. The values borrow the
// dictionary's bytes, which are never written again.
func (d *dictionary) appendValues(values []string, in dialect, missing *markers) []string {
	for code := range d.ends {
		value := in.value(d.cell(code))
		if missing.has(value) {
			value = ""
		}
		values = append(values, value)
	}
	return values
}

// valueBytes is about what a distinct value takes beside its text, while a column is put together.
const valueBytes = 112

func (d *dictionary) bytes() int { return len(d.cells) + valueBytes*len(d.ends) }

func (d *dictionary) reset() {
	clear(d.slots)
	d.cells, d.ends, d.lines = nil, d.ends[:0], d.lines[:0]
}

// recode replaces each code by its place.
func recode(codes, places []int32) {
	for row, code := range codes {
		codes[row] = places[code]
	}
}
