package parquet

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	pq "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/ifthen-ml/ifthen/table/internal/sample"
)

func TestFooterThatClaimsTooMuch(t *testing.T) {
	for _, footer := range []string{
		"\x15\x02\x19\xfc\xff\xff\xff\xff\x07",         // a schema of 2^31 elements
		"\x68\xff\xff\xff\xff\x07",                     // a writer's name of 2 GiB
		strings.Repeat("\xfc", 5<<20) + "\x00\x00\x00", // structures within structures
	} {
		file := binary.LittleEndian.AppendUint32([]byte("PAR1"+footer), uint32(len(footer)))
		opener(append(file, "PAR1"...)).Fails(t, "its footer is not valid")
	}
}

func TestPageThatClaimsTooMuch(t *testing.T) {
	type row struct {
		S string `parquet:"S,dict"`
	}
	for _, c := range []struct {
		option pq.WriterOption
		change func(*format.PageHeader)
		want   string
	}{
		{pq.Compression(&pq.Gzip), func(h *format.PageHeader) { h.UncompressedPageSize = largestPage + 1 }, "larger than the limit of 256 MiB"},
		{pq.Compression(&pq.Gzip), func(h *format.PageHeader) { h.DictionaryPageHeader.V.NumValues = mostPageValues + 1 }, "more values than the limit"},
		{pq.Compression(&pq.Gzip), func(h *format.PageHeader) { h.CompressedPageSize = largestPage }, "a page is damaged"},
		{pq.Compression(&pq.Snappy), func(h *format.PageHeader) { h.UncompressedPageSize = 10 }, "a page is damaged"},
		{pq.Compression(&pq.Zstd), func(h *format.PageHeader) { h.UncompressedPageSize = 10 }, "a page is damaged"},
	} {
		var file bytes.Buffer
		if err := pq.Write(&file, []row{{strings.Repeat("x", 5000)}}, c.option); err != nil {
			t.Fatal(err)
		}
		magic, rest := file.Bytes()[:4], file.Bytes()[4:]
		header, size, err := readHeader(sample.Section(rest), bufio.NewReader(nil))
		if err != nil {
			t.Fatal(err)
		}
		c.change(&header)
		changed, err := thrift.Marshal(new(thrift.CompactProtocol), &header)
		if err != nil {
			t.Fatal(err)
		}
		opener(slices.Concat(magic, changed, rest[size:])).Fails(t, c.want)
	}
}
