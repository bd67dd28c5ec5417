package source

import (
	"bytes"
	"io"

	"github.com/ifthen-ml/ifthen/table/internal/limit"
)

const firstHeadSize = 32 << 10

// head is the start of the text, read as far as the header needs.
type head struct {
	source   io.Reader
	text     []byte
	nextSize int
	complete bool // text is the whole file
	err      error
}

func newHead(text io.Reader, fileSize int64) *head {
	h := &head{source: text, nextSize: firstHeadSize}
	if fileSize > 0 && fileSize < firstHeadSize {
		h.nextSize = int(fileSize) + 1
	}
	return h
}

func (h *head) extend() bool {
	if h.complete || h.err != nil || len(h.text) > limit.RowBytes {
		return false
	}
	h.text, h.complete, h.err = fill(h.source, h.text, h.nextSize)
	h.text = unifyLineEnds(h.text, h.complete)
	h.nextSize = min(2*h.nextSize, limit.RowBytes+1)
	return true
}

// line returns the line at offset with its line feed, or nil if there is none within the limit.
func (h *head) line(offset int) []byte {
	for {
		if n := bytes.IndexByte(h.text[offset:], '\n'); n >= 0 {
			return h.text[offset : offset+n+1]
		}
		if !h.extend() {
			return nil
		}
	}
}

var lineFeed = []byte{'\n'}

// unifyLineEnds makes every line end in a line feed, the file's last too. The carriage return
// of a pair stays, as white space.
func unifyLineEnds(text []byte, complete bool) []byte {
	for rest := text; ; {
		at := bytes.IndexByte(rest, '\r')
		if at < 0 || at == len(rest)-1 {
			break
		}
		if rest[at+1] != '\n' {
			rest[at] = '\n'
		}
		rest = rest[at+1:]
	}
	if complete && len(text) > 0 && text[len(text)-1] != '\n' {
		text = append(text, '\n')
	}
	return text
}
