package source

import (
	"encoding/binary"
	"unsafe"
)

// cursor walks down one column of a block without bounds checks, which would leave the hot loops
// short of registers. The splitter has checked that each row has the column, and that loadSlack
// bytes follow the text.
type cursor struct{ text, starts unsafe.Pointer }

func (b *block) cursor(column int) cursor {
	_ = b.text[:len(b.text)+inlineBytes]
	return cursor{unsafe.Pointer(&b.text[0]), unsafe.Pointer(&b.starts[column])}
}

// span returns where the column's cell starts in the row with the given first cell, and its length.
func (c cursor) span(first uint32) (start unsafe.Pointer, n uint64) {
	starts := (*[2]uint32)(unsafe.Add(c.starts, 4*uintptr(first)))
	return unsafe.Add(c.text, starts[0]), uint64(starts[1] - starts[0] - 1)
}

func byteAt(p unsafe.Pointer, i uint64) byte { return *(*byte)(unsafe.Add(p, i)) }

func wordAt(p unsafe.Pointer, i uint64) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(p, i))[:])
}
