package source

import (
	"errors"
	"io"
	"io/fs"
)

var errChanged = errors.New("the file changed while it was being read; try again when nothing writes to it, or use a copy")

// repeats holds what the passes over a file must agree on.
type repeats struct {
	seen  func(rows int)
	stamp func() stamp
	first stamp
	sum   uint32
	whole int // the passes that have gone to the end, and left their sum
}

type stamp struct{ size, modified int64 }

// Repeat readies f to be streamed many times, and must come before the first. A source that cannot
// go back is copied to a temporary file as it is read. A pass fails if the file has changed. In
// place of Options.Progress, seen is told the rows of the pass under way.
func (f *File) Repeat(seen func(rows int)) {
	var origin any = f.input.raw
	if f.columnar != nil {
		origin = f.columnar.Origin
	}
	if section, ok := origin.(*io.SectionReader); ok {
		origin, _, _ = section.Outer()
	}
	f.repeats = &repeats{seen: seen, stamp: func() stamp { return stampOf(origin) }, first: stampOf(origin)}
}

// Passes returns how many times f has been read to the end since [File.Repeat].
func (f *File) Passes() int {
	if f.repeats == nil {
		return 0
	}
	return f.repeats.whole
}

func stampOf(origin any) stamp {
	if file, ok := origin.(fs.File); ok {
		if info, err := file.Stat(); err == nil {
			return stamp{info.Size(), info.ModTime().UnixNano()}
		}
	}
	return stamp{}
}

// changed compares a pass with those before it. The checksum of the text catches a writer that
// leaves the size and the time as they were.
func (r *repeats) changed(sum uint32, whole bool) bool {
	if whole {
		if r.whole++; r.whole == 1 {
			r.sum = sum
		}
	}
	return whole && sum != r.sum || r.stamp() != r.first
}
