package excel

import (
	"cmp"
	"context"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

// The size of a sheet in Excel, and the most of it that may lie within the used rows and columns.
const (
	mostRows    = 1 << 20
	mostColumns = 1 << 14
	mostCells   = 1 << 28
	// A shared text is stored once, and may be used by every cell.
	mostText = 4 << 30
)

type cell struct {
	row, column int32 // from 1
	text        string
}

// grid is the cells of a sheet that are not empty, in the order of rows.
type grid struct {
	cells      []cell
	uncomputed string // the first formula with no stored result

	row, column int // of the cell in hand
	used        [mostColumns + 1]bool
	width       int
	textSize    int64
}

// readSheet stops at the first value if peek is set.
func (b *book) readSheet(ctx context.Context, s sheet, peek bool) (*grid, error) {
	g := &grid{}
	err := b.walk(ctx, s.part, func(d *decoder, element xml.StartElement) (err error) {
		switch {
		case peek && len(g.cells) > 0:
			return errEnough
		case element.Name.Local == "row":
			err = g.startRow(attribute(element, "r"))
		case element.Name.Local == "c" && g.row > 0:
			err = b.readCell(g, d, element)
		default:
			return nil
		}
		for err == nil {
			c, ok := d.plainCell()
			if !ok {
				break
			}
			if err = g.startCell(c.reference); err == nil {
				err = b.addCell(g, c)
			}
		}
		return cmp.Or(err, ctx.Err())
	})
	if err != nil {
		return nil, fmt.Errorf("sheet %q: %w", s.Name, err)
	}
	return g, nil
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (g *grid) startRow(number string) error {
	row := g.row + 1
	if number != "" {
		row, _ = strconv.Atoi(number)
	}
	if row < max(g.row, 1) || row > mostRows {
		return fmt.Errorf("the row after row %d is out of order, or beyond the last", g.row)
	}
	g.row, g.column = row, 0
	return nil
}

// startCell takes a reference such as AB12, or none for the next cell.
func (g *grid) startCell(reference string) error {
	if g.column++; reference != "" {
		g.column = 0
		for _, letter := range []byte(strings.TrimRightFunc(reference, func(r rune) bool { return r >= '0' && r <= '9' })) {
			g.column = min(g.column*26+int(letter&31), mostColumns+1)
		}
	}
	if g.column < 1 || g.column > mostColumns {
		return fmt.Errorf("a cell in row %d is beyond the last column", g.row)
	}
	return nil
}

func (g *grid) reference() string {
	letters := ""
	for n := g.column; n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	return letters + strconv.Itoa(g.row)
}

func (b *book) readCell(g *grid, d *decoder, element xml.StartElement) error {
	if err := g.startCell(attribute(element, "r")); err != nil {
		return err
	}
	text, uncomputed, err := content(d, "c")
	kind := attribute(element, "t")
	if uncomputed && kind != "str" && g.uncomputed == "" {
		g.uncomputed = g.reference()
	}
	if err != nil {
		return err
	}
	return b.addCell(g, storedCell{kind: kind, style: attribute(element, "s"), text: text})
}

func (b *book) addCell(g *grid, c storedCell) error {
	if c.text == "" {
		return nil
	}
	text, ok := b.spell(c.text, c.kind, c.style)
	if !ok {
		return fmt.Errorf("cell %s is damaged", g.reference())
	}
	return g.add(text)
}

func (b *book) spell(stored, kind, styleIndex string) (string, bool) {
	switch kind {
	case "s":
		i, err := strconv.Atoi(strings.TrimSpace(stored))
		if err != nil || i < 0 || i >= len(b.texts) {
			return "", false
		}
		return b.texts[i], true
	case "b":
		truth, err := strconv.ParseBool(stored)
		return strings.ToUpper(strconv.FormatBool(truth)), err == nil
	case "", "n":
		value, err := strconv.ParseFloat(strings.TrimSpace(stored), 64)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return strings.Clone(stored), true
		}
		var s style
		if i, _ := strconv.Atoi(styleIndex); i >= 0 && i < len(b.styles) {
			s = b.styles[i]
		}
		return s.spell(value, b.from1904), true
	}
	return unescape(strings.Clone(stored)), true
}

func (g *grid) add(text string) error {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	if !g.used[g.column] {
		g.used[g.column] = true
		g.width++
	}
	if g.textSize += int64(len(text)); int64(g.width)*int64(g.row) > mostCells || len(g.cells) == mostCells || g.textSize > mostText {
		return fmt.Errorf("at cell %s it passes the limit of %d cells or %d GiB of text; save it as CSV", g.reference(), mostCells, mostText>>30)
	}
	g.cells = append(g.cells, cell{int32(g.row), int32(g.column), text})
	return nil
}

// rows gives each row up to the last that has a value, without the columns that have none.
func (g *grid) rows() func(context.Context) ([]string, error) {
	places := make([]int, len(g.used))
	for column := 1; column < len(places); column++ {
		if places[column] = places[column-1]; g.used[column-1] {
			places[column]++
		}
	}
	texts, row := make([]string, g.width), int32(0)
	return func(context.Context) ([]string, error) {
		if len(g.cells) == 0 {
			g.cells = nil
			return nil, io.EOF
		}
		clear(texts)
		for row++; len(g.cells) > 0 && g.cells[0].row == row; g.cells = g.cells[1:] {
			texts[places[g.cells[0].column]] = g.cells[0].text
		}
		return texts, nil
	}
}
