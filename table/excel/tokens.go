package excel

import (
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
	raw   *xml.Decoder
	text  limit.Reader
	depth int
}

func newDecoder(r io.Reader) *xml.Decoder {
	t := &tokens{text: limit.Reader{Source: r}}
	t.raw = xml.NewDecoder(&t.text)
	return xml.NewTokenDecoder(t)
}

func (t *tokens) Token() (xml.Token, error) {
	t.text.Start = t.raw.InputOffset()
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
