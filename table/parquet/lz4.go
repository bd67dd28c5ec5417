package parquet

import (
	"bufio"
	"errors"
	"io"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"
)

// checkLZ4 unpacks the pages of a chunk in LZ4 on trial. Given a damaged one, parquet-go doubles
// its buffer until memory runs out, from which a program cannot recover.
func checkLZ4(file io.ReaderAt, chunk *format.ColumnMetaData) error {
	if chunk.Codec != format.Lz4Raw {
		return nil
	}
	const mostCompression = 256
	damaged := errors.New("a page in LZ4 is damaged")
	start := chunk.DataPageOffset
	if chunk.DictionaryPageOffset != 0 {
		start = chunk.DictionaryPageOffset
	}
	r := bufio.NewReader(io.NewSectionReader(file, start, chunk.TotalCompressedSize))
	decoder := thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(r))
	for _, end := r.Peek(1); end == nil; _, end = r.Peek(1) {
		var header format.PageHeader
		if decoder.Decode(&header) != nil {
			return damaged
		}
		packed, err := io.ReadAll(io.LimitReader(r, int64(header.CompressedPageSize)))
		if err != nil {
			return err
		}
		if v2 := header.DataPageHeaderV2; v2.Valid {
			if v2.V.IsCompressed.Valid && !v2.V.IsCompressed.V {
				continue
			}
			packed = packed[v2.V.DefinitionLevelsByteLength+v2.V.RepetitionLevelsByteLength:]
		}
		room := min(int(header.UncompressedPageSize), mostCompression*len(packed))
		if _, err := lz4.UncompressBlock(packed, make([]byte, room)); err != nil {
			return damaged
		}
	}
	return nil
}
