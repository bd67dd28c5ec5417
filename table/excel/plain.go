package excel

import (
	"bytes"
	"unsafe"
)

// The XML decoder takes a microsecond for a cell. Nearly all cells are written in one plain way,
// and those are taken from the text ahead of it. Anything else is left to the decoder.

// lookAhead is far more than a plain cell needs; a longer one only goes the slow way.
const lookAhead = 1 << 10

// storedCell is a cell's attributes and value, as they are in the file. They may be borrowed.
type storedCell struct{ reference, kind, style, text string }

// plainCell takes the next cell if it is plain. The decoder must have just read a tag.
func (d *decoder) plainCell() (c storedCell, ok bool) {
	ahead, _ := d.tokens.buffer.Peek(lookAhead) // the decoder will meet any error
	if !bytes.HasPrefix(ahead, []byte("<c")) {
		return c, false
	}
	rest := scanner(ahead[len("<c"):])
	reference, style, kind := rest.between(` r="`, `"`), rest.between(` s="`, `"`), rest.between(` t="`, `"`)
	text := rest.between("><v>", "</v></c>")
	if text == nil {
		if text = rest.between("><is><t>", "</t></is></c>"); text == nil {
			return c, false
		}
	}
	size := len(ahead) - len(rest)
	c = storedCell{borrow(reference), borrow(kind), borrow(style), borrow(text)}
	_, _ = d.tokens.buffer.Discard(size)
	d.tokens.taken += int64(size)
	d.tokens.moveOn()
	return c, true
}

// borrow gives a text that lasts until the next read.
func borrow(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

type scanner []byte

// between takes plain text in the given brackets. If that is not next, it returns nil and stays.
func (s *scanner) between(opening, closing string) []byte {
	rest, ok := bytes.CutPrefix(*s, []byte(opening))
	if !ok {
		return nil
	}
	n := 0
	for n < len(rest) && isPlain(rest[n]) {
		n++
	}
	after, ok := bytes.CutPrefix(rest[n:], []byte(closing))
	if !ok {
		return nil
	}
	*s = after
	return rest[:n]
}

// isPlain reports whether a byte stands for itself anywhere in XML.
func isPlain(c byte) bool {
	return c >= ' ' && c <= '~' && c != '<' && c != '>' && c != '&' && c != '"'
}
