package rule

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/ifthen-ml/ifthen/internal/bitset"
	"github.com/ifthen-ml/ifthen/table"
)

// exactIntegers is the size below which table.FormatNumber spells an integer digit for digit.
const exactIntegers = 1e15

var rowBuffers = sync.Pool{New: func() any { return new(make([]float64, 0, 64)) }}

// PredictRow classifies one row as [Model.Predict] would. A value is a float, an integer, a string,
// a bool, a [time.Time], a pointer to one of these, or nil for a missing value. An absent key is an
// error, since it is more often a slip than a missing value. PredictRow does not allocate when keys
// and categories are spelled as in the model, unless it is a vote of more than 4,096 rules.
func (m *Model) PredictRow(row map[string]any) (Prediction, error) {
	buffer := rowBuffers.Get().(*[]float64)
	defer rowBuffers.Put(buffer)
	*buffer = (*buffer)[:0]
	for _, in := range m.program.list {
		cell, err := m.program.cell(row, in)
		if err != nil {
			return Prediction{}, err
		}
		value, err := m.program.read(in, cell)
		if err != nil {
			return Prediction{}, fmt.Errorf("column %q: %w", in.Name, err)
		}
		*buffer = append(*buffer, value)
	}
	if m.vote == nil {
		return m.prediction(m.program.firstMatch(*buffer)), nil
	}
	p := Prediction{model: m}
	if m.vote.words > len(p.few) {
		many := bitset.New(len(m.def.Rules))
		p.many = &many
	}
	m.program.markFiring(p.fired(), *buffer)
	*buffer = addUp(m.vote, p.fired(), *buffer)
	p.Class = m.def.Target.Values[winner(*buffer, m.vote.lean)]
	return p, nil
}

func (p *program) fires(rule int, values []float64) bool {
	for _, i := range p.rules[rule] {
		if t := &p.tests[i]; !t.holds(values[t.input]) {
			return false
		}
	}
	return true
}

func (p *program) cell(row map[string]any, in *input) (any, error) {
	if cell, ok := row[in.Name]; ok {
		return cell, nil
	}
	keys := slices.Sorted(maps.Keys(row))
	place, err := p.find(keys, in)
	if err != nil {
		return nil, err
	}
	return row[keys[place]], nil
}

// read returns a cell as tests see it.
func (p *program) read(in *input, cell any) (float64, error) {
	switch cell := cell.(type) {
	case nil:
		return math.NaN(), nil
	case time.Time:
		return p.readTime(in, cell)
	}
	switch v := reflect.ValueOf(cell); {
	case v.CanFloat():
		return p.readNumber(in, v.Float())
	case v.Kind() == reflect.String:
		return p.readText(in, v.String())
	case v.Kind() == reflect.Bool:
		return p.readText(in, strconv.FormatBool(v.Bool()))
	case v.CanInt() && math.Abs(float64(v.Int())) < exactIntegers:
		return p.readNumber(in, float64(v.Int()))
	case v.CanInt():
		return p.readText(in, strconv.FormatInt(v.Int(), 10))
	case v.CanUint() && v.Uint() < exactIntegers:
		return p.readNumber(in, float64(v.Uint()))
	case v.CanUint():
		return p.readText(in, strconv.FormatUint(v.Uint(), 10))
	case v.Kind() == reflect.Pointer && v.IsNil():
		return math.NaN(), nil
	case v.Kind() == reflect.Pointer && v.Elem().Kind() != reflect.Pointer && v.Elem().Kind() != reflect.Interface:
		return p.read(in, v.Elem().Interface())
	}
	return 0, fmt.Errorf("cannot read a %T; give a number, a string, a bool, a time.Time or nil", cell)
}

func (p *program) readNumber(in *input, number float64) (float64, error) {
	switch {
	case math.IsInf(number, 0):
		return 0, errors.New("the value is infinite; use nil for a missing one")
	case math.IsNaN(number) || slices.Contains(p.missingNumbers, number):
		return math.NaN(), nil
	case in.Kind == table.Number:
		return number, nil
	}
	if code, ok := in.byNumber[number]; ok {
		return float64(code), nil
	}
	return p.readText(in, table.FormatNumber(number))
}

func (p *program) readTime(in *input, t time.Time) (float64, error) {
	switch {
	case t.IsZero():
		return math.NaN(), nil
	case in.Kind == table.Date:
		return table.Seconds(t), nil
	}
	return p.readText(in, table.FormatDate(table.Seconds(t)))
}

func (p *program) readText(in *input, text string) (float64, error) {
	switch text = table.Trim(text); {
	case text == "" || slices.Contains(p.missing, text):
		return math.NaN(), nil
	case in.Kind.Ordered():
		return in.Parse(text)
	}
	return float64(in.code(text)), nil
}
