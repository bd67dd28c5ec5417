package answers

import (
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ifthen-ml/ifthen/rule"
)

type syntax uint8

const (
	csvSyntax syntax = iota
	tsvSyntax
	jsonSyntax
	linesSyntax
	parquetSyntax
)

var endings = map[string]syntax{
	".csv": csvSyntax, ".tsv": tsvSyntax, ".tab": tsvSyntax, ".json": jsonSyntax,
	".jsonl": linesSyntax, ".ndjson": linesSyntax, ".parquet": parquetSyntax, ".pq": parquetSyntax,
}

// refused are the endings under which CSV would be a damaged file to the program that opens it.
var refused = strings.Fields(`.xlsx .xlsm .xlsb .xls .ods .arff .db .sqlite .sqlite3 .duckdb .feather .arrow .avro .orc
	.rules .zip .zst .bz2 .xz .gz`)

// File is a kind of output.
type File struct {
	syntax  syntax
	gzipped bool
}

// FileNamed returns the kind of output that a name's ending asks for. An ending that says nothing
// gives CSV, or one JSON document if wantJSON is set.
func FileNamed(name string, wantJSON bool) (File, error) {
	name, gzipped := strings.CutSuffix(strings.ToLower(name), ".gz")
	ending := filepath.Ext(name)
	chosen, known := endings[ending]
	switch {
	case slices.Contains(refused, ending):
		return File{}, fmt.Errorf("rows cannot be written as %s; end the name in .csv, .tsv, .jsonl or .parquet", ending)
	case gzipped && chosen == parquetSyntax:
		return File{}, errors.New("a Parquet file is compressed already; leave out .gz")
	case wantJSON && !known:
		chosen = jsonSyntax
	case wantJSON && chosen != jsonSyntax && chosen != linesSyntax:
		return File{}, fmt.Errorf("--json does not go with the ending %s; leave it out, or end the name in .json", ending)
	}
	return File{chosen, gzipped}, nil
}

// NewWriter returns a writer of the model's predictions as this kind of file.
func (f File) NewWriter(w io.Writer, model *rule.Model, o Options) Writer {
	o.syntax = f.syntax
	if !f.gzipped {
		return newWriter(w, model, o)
	}
	compressor := gzip.NewWriter(w)
	return gzipWriter{newWriter(compressor, model, o), compressor}
}

type gzipWriter struct {
	Writer
	compressor io.Closer
}

func (w gzipWriter) Close() error { return cmp.Or(w.Writer.Close(), w.compressor.Close()) }
