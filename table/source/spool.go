package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
)

const spoolMemory = 32 << 20

// spool keeps a copy of a pipe: the start in memory, and the rest in a temporary file. Failing
// to keep it is an error only if the copy is needed.
type spool struct {
	source   io.Reader
	chunks   [][]byte
	inMemory int
	file     *os.File
	inFile   int64
	lost     error
}

func (s *spool) Read(p []byte) (int, error) {
	n, err := s.source.Read(p)
	if s.lost == nil && n > 0 {
		if err := s.keep(p[:n]); err != nil {
			s.lost = fmt.Errorf("a temporary copy failed (%w); set TMPDIR to a folder with room", err)
		}
	}
	return n, err
}

func (s *spool) keep(p []byte) (err error) {
	if s.inMemory < spoolMemory {
		s.chunks = append(s.chunks, bytes.Clone(p))
		s.inMemory += len(p)
		return nil
	}
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "ifthen-*"); err != nil {
			return err
		}
		// Where an open file can be unlinked, not even a crash leaves the data behind.
		os.Remove(s.file.Name())
	}
	n, err := s.file.Write(p)
	s.inFile += int64(n)
	return err
}

// replay returns all that was read, and then the rest of the source.
func (s *spool) replay() (io.Reader, error) {
	if s.lost != nil {
		return nil, fmt.Errorf("cannot read the data a second time: %w", s.lost)
	}
	var parts []io.Reader
	for _, chunk := range s.chunks {
		parts = append(parts, bytes.NewReader(chunk))
	}
	if s.file != nil {
		parts = append(parts, io.NewSectionReader(s.file, 0, s.inFile))
	}
	return io.MultiReader(append(parts, s)...), nil
}

// stop keeps nothing more, so that a stream of any length takes constant room.
func (s *spool) stop() { s.lost = errors.New("no copy was kept; save it as a file") }

func (s *spool) discard() {
	s.stop()
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name())
	}
	s.chunks, s.file = nil, nil
}
