package view

import (
	"encoding/json"
	"io"
	"math"
)

// Figure is a number that JSON shows as null when it is undefined.
type Figure float64

// MarshalJSON implements [json.Marshaler].
func (f Figure) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(f)) || math.IsInf(float64(f), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(f))
}

// PrintJSON prints a result, indented.
func (p *Printer) PrintJSON(result any) error {
	p.Status.Clear()
	return encodeJSON(p.Out, result)
}

func encodeJSON(w io.Writer, result any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}
