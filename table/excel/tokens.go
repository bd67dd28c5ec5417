package excel

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"

	"github.com/ifthen-ml/ifthen/table/internal/limit"
)

const mostNesting = 256

var errLongCell = fmt.Errorf("a cell or a tag is longer than the limit of %d MiB", limit.RowBytes>>20)

// tokens bounds what a decoder holds: the token in hand, and the elements that are open.
type tokens struct {
	raw    *xml.Decoder
	text   limit.Reader
	buffer *bufio.Reader // of text; raw takes from it only what it needs
	taken  int64         // the bytes that raw has not seen
	depth  int
}

type decoder struct {
	*xml.Decoder
	tokens *tokens
}

func newDecoder(r io.Reader) *decoder {
	t := &tokens{text: limit.Reader{Source: r}}
	t.buffer = bufio.NewReaderSize(&t.text, 64<<10)
	t.raw = xml.NewDecoder(t.buffer)
	return &decoder{xml.NewTokenDecoder(t), t}
}

// moveOn starts the limit afresh.
func (t *tokens) moveOn() { t.text.Start = t.raw.InputOffset() + t.taken }

func (t *tokens) Token() (xml.Token, error) {
	t.moveOn()
	token, err := t.raw.RawToken()
	switch token.(type) {
	case xml.StartElement:
		if t.depth++; t.depth > mostNesting {
			return nil, fmt.Errorf("its XML nests more deeply than the limit of %d", mostNesting)
		}
	case xml.EndElement:
		t.depth--
	}
	if err != nil && errors.Is(err, limit.ErrRow) {
		return nil, errLongCell
	}
	return token, err
}
