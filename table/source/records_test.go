package source_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/ifthen-ml/ifthen/table"
	"github.com/ifthen-ml/ifthen/table/internal/sample"
	"github.com/ifthen-ml/ifthen/table/source"
)

func records(end error, declared []table.Field, rows ...[]string) sample.Opener {
	return func(o source.Options) (*source.File, error) {
		rest := rows[1:]
		return source.OpenRecords("data", source.Records{Names: rows[0], Declared: declared, Next: func(context.Context) (row []string, err error) {
			if len(rest) == 0 {
				return nil, end
			}
			row, rest = rest[0], rest[1:]
			return row, nil
		}}, o)
	}
}

func TestRecords(t *testing.T) {
	rows := [][]string{{"n", "n"}, {"1", "a,\"b\"\nc"}, {}, {`\N`, " x "}, {"2", ""}, {"3", "x"}}
	records(io.EOF, nil, rows...).Same(t, strings.Join([]string{"n,n", "1,\"a,\"\"b\"\"\nc\"", `\N,x`, "2,", "3,x"}, "\n"), source.Options{}, source.Columns{})

	records(io.EOF, nil, append(rows, []string{"oops", "x"})...).Fails(t, `data, row 6: column "n" holds numbers`)
	records(io.EOF, nil, append(rows, []string{"4"})...).Fails(t, "data, row 6: this row has 1 cell")
	records(errors.New("gone"), nil, rows...).Fails(t, "data, row 6: gone")
	records(io.EOF, []table.Field{{Name: "n", Kind: table.Category, Values: []string{"1", "2"}}}, rows...).Fails(t, `row 5: attribute "n" does not declare the value "3"`)
}
