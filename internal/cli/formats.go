package cli

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/ifthen-ml/ifthen/table/excel"
	"github.com/ifthen-ml/ifthen/table/jsonl"
	"github.com/ifthen-ml/ifthen/table/parquet"
	"github.com/ifthen-ml/ifthen/table/source"
)

// open picks DATA's format by its content.
func (d *dataFile) open(ctx context.Context, in *dataInput, sheet string, o source.Options) (*source.File, error) {
	isExcel, isParquet, isJSON := excel.Detect(in.start), parquet.Detect(in.start), jsonl.Detect(in.start)
	switch {
	case sheet != "" && !isExcel:
		return nil, usagef("--sheet is for an Excel workbook, and %s is not one", d.name)
	case !isExcel && !isParquet && !isJSON:
		return source.OpenReader(d.name, in.reader, o)
	case o.Separator != 0 || !isJSON && o.Encoding != "":
		return nil, usagef("--separator and --encoding are for delimited text, and %s is not that", d.name)
	case o.Header != source.HeaderAuto && !isExcel:
		return nil, usagef("%s names its own columns, so --header does not apply", d.name)
	}
	whole, err := in.whole()
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", d.name, err)
	case isExcel:
		return excel.Open(ctx, d.name, whole, sheet, o)
	case isParquet:
		return parquet.Open(d.name, whole, o)
	}
	return jsonl.Open(ctx, d.name, whole, o)
}

// dataInput is the bytes of DATA.
type dataInput struct {
	reader io.Reader // an *os.File if it can seek
	start  []byte
	owned  *os.File // to be closed
	copied bool     // owned is a temporary file that is still to be removed
}

// sniffed is enough of an input's start to tell its format.
const sniffed = 4 << 10

func inputOf(content []byte) *dataInput {
	return &dataInput{reader: bytes.NewReader(content), start: content[:min(len(content), sniffed)]}
}

func (a *app) openInput(ctx context.Context, path string) (*dataInput, error) {
	stream, err := a.stream(ctx, path)
	if err != nil {
		return nil, err
	}
	in := &dataInput{reader: stream}
	if stream == nil {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return nil, fmt.Errorf("%s is a directory, not a table", path)
		}
		if in.owned, err = os.Open(path); err != nil {
			return nil, err
		}
		in.reader = in.owned
	}
	// An error here comes again when the format reads, which says where.
	if isRegular(in.reader) {
		if whole, err := in.whole(); err == nil {
			in.start, _ = io.ReadAll(io.LimitReader(whole, sniffed))
		}
	} else {
		buffered := bufio.NewReaderSize(stream, sniffed)
		in.start, _ = buffered.Peek(sniffed)
		in.reader = buffered
	}
	return in, nil
}

// whole serves a format that is not read in one pass from its start. A pipe is copied to a file.
func (in *dataInput) whole() (*io.SectionReader, error) {
	if content, ok := in.reader.(*bytes.Reader); ok {
		return io.NewSectionReader(content, 0, content.Size()), nil
	}
	if file, ok := in.reader.(*os.File); ok {
		info, err := file.Stat()
		if err != nil {
			return nil, err
		}
		at, err := file.Seek(0, io.SeekCurrent)
		return io.NewSectionReader(file, at, info.Size()-at), err
	}
	copied, err := in.copyToFile()
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Op != "read" {
		err = fmt.Errorf("a temporary copy failed (%w); set TMPDIR to a folder with room", err)
	}
	return copied, err
}

func (in *dataInput) copyToFile() (*io.SectionReader, error) {
	var err error
	if in.owned, err = os.CreateTemp("", "ifthen-*"); err != nil {
		return nil, err
	}
	// Where an open file can be unlinked, not even a crash leaves the data behind.
	in.copied = os.Remove(in.owned.Name()) != nil
	size, err := io.Copy(in.owned, in.reader)
	return io.NewSectionReader(in.owned, 0, size), err
}

func (in *dataInput) close() {
	if in == nil || in.owned == nil {
		return
	}
	if in.owned.Close(); in.copied {
		os.Remove(in.owned.Name())
	}
}
