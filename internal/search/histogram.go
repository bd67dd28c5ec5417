package search

import (
	"math"

	"github.com/ifthen-ml/ifthen/internal/bitset"
	"github.com/ifthen-ml/ifthen/internal/kernel"
	"github.com/ifthen-ml/ifthen/internal/parallel"
)

// Sum is two fixed-point totals in one word, so that one addition updates both: a signed gain
// (rows of the class, or a gradient) and a mass that is never negative (all rows, or a curvature).
// Over all rows, neither may pass [SumLimit] in size.
type Sum int64

// SumLimit is the greatest total that either half of a Sum may be planned for. Half of the range
// is left over for rounding up.
const SumLimit = 1 << 30

// Pack makes a Sum.
func Pack(gain, mass int32) Sum { return Sum(gain)<<32 + Sum(mass) }

// Gain returns the signed half.
func (s Sum) Gain() float64 { return float64(s >> 32) }

// Mass returns the half that is never negative.
func (s Sum) Mass() float64 { return float64(int32(s)) }

// ScaleFor returns the greatest power of two by which a total can be multiplied and still fit a Sum.
func ScaleFor(total float64) float64 {
	_, exponent := math.Frexp(total)
	return math.Ldexp(SumLimit, -max(exponent, -900))
}

// stride is the distance between narrow features in a histogram. It is past 256 so that the
// first bins of different features do not compete for the same cache sets.
const stride = 264

// Histogram holds, for a set of rows, the sum under each code of each feature.
type Histogram struct {
	Total Sum
	bins  []Sum
}

// NewHistogram returns the histogram of no rows.
func (d *Data) NewHistogram() *Histogram { return &Histogram{bins: make([]Sum, d.bins)} }

// Of returns a feature's bins, by code.
func (h *Histogram) Of(f *Feature) []Sum { return h.bins[f.offset : f.offset+f.Levels+1] }

// Copy makes dst equal to src.
func (d *Data) Copy(dst, src *Histogram) {
	dst.Total = src.Total
	for _, f := range d.Features {
		copy(dst.Of(f), src.Of(f))
	}
}

func (d *Data) reset(h *Histogram) {
	h.Total = 0
	for _, f := range d.Features {
		clear(h.Of(f))
	}
}

// Fill makes h the histogram of the rows.
func (s *Searcher) Fill(h *Histogram, rows bitset.Set) {
	s.data.reset(h)
	s.accumulate(h, rows, 1)
}

// Move makes dst the histogram of the rows to, given src, the histogram of the rows from. It visits
// whichever are fewer: those rows, or the rows that are in only one of the sets. Dst may be src.
func (s *Searcher) Move(dst, src *Histogram, from, to bitset.Set) {
	shared, size := to.CountAnd(from), to.Count()
	if from.Count() >= 2*shared {
		s.Fill(dst, to)
		return
	}
	if dst != src {
		s.data.Copy(dst, src)
	}
	s.accumulate(dst, s.passed.AndNot(from, to), -1)
	if size > shared {
		s.accumulate(dst, s.passed.AndNot(to, from), 1)
	}
}

// A scanner is one thread's memory for filling histograms.
type scanner struct {
	rows    []uint32
	amounts [chunkWords * 64]Sum
	partial *Histogram
	touched byte
}

const (
	chunkWords  = 32
	cachedCells = 1 << 20 // the size up to which the cells stay in a core's own cache
	// sharedScan is the number of cells from which a scan is worth waking other threads for.
	sharedScan = 1 << 18
)

func (s *Searcher) accumulate(h *Histogram, rows bitset.Set, sign Sum) {
	d := s.data
	threads := 1
	if s.Threads > 1 && d.Rows*d.width >= sharedScan {
		threads = min(s.Threads, 1+rows.Count()*d.width/sharedScan)
	}
	for len(s.scanners) < threads {
		s.scanners = append(s.scanners, &scanner{})
	}
	chunks := (len(rows) + chunkWords - 1) / chunkWords
	if threads == 1 {
		for chunk := range chunks {
			s.scanners[0].scan(s, h, rows, chunk, sign)
		}
		return
	}
	others := s.scanners[1:threads]
	for _, other := range others {
		if other.partial == nil {
			other.partial = d.NewHistogram()
		}
	}
	s.scanners[0].partial = h
	parallel.For(threads, chunks, func(worker, chunk int) {
		s.scanners[worker].scan(s, s.scanners[worker].partial, rows, chunk, sign)
	})
	for _, other := range others {
		h.Total += other.partial.Total
		for _, f := range d.Features {
			bins := h.Of(f)
			for code, sum := range other.partial.Of(f) {
				bins[code] += sum
			}
		}
		d.reset(other.partial)
	}
}

// scan adds one chunk of rows to h. A chunk's cells stay in cache while the features take turns.
func (sc *scanner) scan(s *Searcher, h *Histogram, set bitset.Set, chunk int, sign Sum) {
	d, first := s.data, chunk*chunkWords
	sc.rows = kernel.Positions(sc.rows, set[first:min(first+chunkWords, len(set))], uint32(first*64))
	rows, amounts := sc.rows, sc.amounts[:len(sc.rows)]
	if len(rows) == 0 {
		return
	}
	var total Sum
	for i, row := range rows {
		amounts[i] = sign * s.sumOf(row)
		total += amounts[i]
	}
	h.Total += total
	if len(d.cells) > cachedCells {
		sc.touched = touch(d.cells, d.width, rows)
	}
	slot := 0
	for ; slot+8 <= d.width; slot += 8 {
		addEight((*[8 * stride]Sum)(h.bins[slot*stride:]), d.cells[slot:], d.width, rows, amounts)
	}
	if slot < d.width {
		addFour((*[4 * stride]Sum)(h.bins[slot*stride:]), d.cells[slot:], d.width, rows, amounts)
	}
	if d.bins == d.width*stride {
		return
	}
	for _, f := range d.Features {
		if f.codes == nil {
			bins := h.Of(f)
			for i, row := range rows {
				bins[f.wideCodes[row]] += amounts[i]
			}
		}
	}
}

// touch reads a cell of each row. Its loop is so short that many loads from memory overlap.
func touch(cells []byte, width int, rows []uint32) (sum byte) {
	for _, row := range rows {
		sum += cells[int(row)*width]
	}
	return sum
}

func addEight(bins *[8 * stride]Sum, cells []byte, width int, rows []uint32, amounts []Sum) {
	amounts = amounts[:len(rows)]
	for i, row := range rows {
		at, amount := int(row)*width, amounts[i]
		codes := (*[8]byte)(cells[at : at+8])
		bins[int(codes[0])] += amount
		bins[int(codes[1])+stride] += amount
		bins[int(codes[2])+2*stride] += amount
		bins[int(codes[3])+3*stride] += amount
		bins[int(codes[4])+4*stride] += amount
		bins[int(codes[5])+5*stride] += amount
		bins[int(codes[6])+6*stride] += amount
		bins[int(codes[7])+7*stride] += amount
	}
}

func addFour(bins *[4 * stride]Sum, cells []byte, width int, rows []uint32, amounts []Sum) {
	amounts = amounts[:len(rows)]
	for i, row := range rows {
		at, amount := int(row)*width, amounts[i]
		codes := (*[4]byte)(cells[at : at+4])
		bins[int(codes[0])] += amount
		bins[int(codes[1])+stride] += amount
		bins[int(codes[2])+2*stride] += amount
		bins[int(codes[3])+3*stride] += amount
	}
}
