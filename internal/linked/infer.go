package linked

import (
	"cmp"
	"context"
	"slices"

	"github.com/ifthen-ml/ifthen/table"
)

// candidate is a parent that a column's name suggests.
type candidate struct {
	to       place
	evidence evidence
}

// suspect is a column that may be a key, with its candidates, the likeliest first.
type suspect struct {
	from       place
	candidates []candidate
}

// header is what the names of a table's columns say.
type header struct {
	*entry
	name     name
	columns  []name
	identity int // of the column that the rows seem to be known by
	sure     bool
}

func newHeader(e *entry) header {
	column, sure := e.identity()
	h := header{entry: e, name: e.parsedName(), identity: slices.Index(e.names, column), sure: sure}
	for _, column := range e.names {
		h.columns = append(h.columns, parseName(column))
	}
	return h
}

// suspects goes by names alone, so that no table is read for it.
func (l *loader) suspects() (all []suspect) {
	var headers []header
	for _, e := range l.usable() {
		headers = append(headers, newHeader(e))
	}
	for _, child := range headers {
		for i, n := range child.columns {
			s := suspect{from: place{child.entry, child.names[i]}}
			if n.marked && !n.glued && s.from != l.target {
				child.kinds.Keys = append(child.kinds.Keys, s.from.column)
			}
			if s.from == l.target || i == child.identity && (n.text() == "" || n.pointsAt(child.name) == tableName) {
				continue
			}
			for _, parent := range headers {
				c := child.candidate(i, parent)
				if c.evidence > unrelated && c.to != s.from && c.to != l.target && child.Schema == parent.Schema && (!l.hasSchema || c.evidence >= sameName) {
					s.candidates = append(s.candidates, c)
				}
			}
			slices.SortStableFunc(s.candidates, func(a, b candidate) int { return int(b.evidence - a.evidence) })
			all = append(all, s)
		}
	}
	return all
}

func (h header) candidate(column int, parent header) candidate {
	n, known := h.columns[column], parent.columns[parent.identity]
	c := candidate{place{parent.entry, parent.names[parent.identity]}, n.pointsAt(parent.name)}
	twin, err := table.Find(parent.names, h.names[column])
	hasTwin := err == nil && parent.entry != h.entry && n.text() != ""
	switch {
	case hasTwin && c.evidence > unrelated && (n.marked || n.counted):
		c.to.column, c.evidence = parent.names[twin], max(c.evidence, sameName) // product_code, beside the products' id
	case hasTwin && twin == parent.identity, n.marked && known.marked && known.text() != "" && n.endsWith(known) && parent.entry != h.entry:
		c.evidence = max(c.evidence, sameName)
	case column == h.identity && (c.evidence == hinted || parent.entry == h.entry) && n.abbreviates(h.name):
		c.evidence = unrelated // the cid of cars is their own, not that of customers
	case parent.entry == h.entry && slices.Contains(selfWords, n.text()):
		c.evidence = roleOfTable
	case parent.entry == h.entry && c.evidence == hinted:
		c.evidence = unrelated
	case c.evidence == unrelated && hasTwin && (n.marked && !n.glued || n.counted):
		c = candidate{place{parent.entry, parent.names[twin]}, sharedName}
	}
	return c
}

// inferByName settles the suspects that would lead from or to a table that has been reached.
func (l *loader) inferByName(ctx context.Context, suspects []suspect) error {
	for _, s := range suspects {
		if l.settled[s.from] || l.tried[s.from] || len(s.candidates) == 0 ||
			!l.reached[s.from.entry] && !slices.ContainsFunc(s.candidates, func(c candidate) bool { return l.reached[c.to.entry] }) {
			continue
		}
		if best := s.candidates[0]; best.evidence >= roleOfTable && l.reached[best.to.entry] {
			// The child is all but sure to be needed, and one pass over it is half the work of two.
			if err := s.from.readWhole(ctx); err != nil {
				return err
			}
		}
		if err := l.choose(ctx, s); err != nil {
			return err
		}
	}
	return nil
}

// choose settles a column on the candidate with the plainest name of those that its values fit.
func (l *loader) choose(ctx context.Context, s suspect) error {
	var best candidate
	var bestFit fit
	for _, c := range s.candidates {
		if c.evidence < best.evidence {
			break
		}
		if l.leadsTo(c.to, s.from) {
			continue
		}
		f, err := measure(ctx, s.from, c.to)
		if err != nil {
			return err
		}
		_, sure := c.to.identity()
		// A few repeats in a plain key are a fault in the data, which linking reports.
		unique := f.repeats == 0 || sure && c.evidence >= roleOfTable && f.repeats < f.keys
		switch {
		case unique && f.supports(c.evidence):
			if best.evidence == unrelated || cmp.Or(cmp.Compare(f.included(), bestFit.included()), cmp.Compare(f.covered(), bestFit.covered())) > 0 {
				best, bestFit = c, f
			}
		case c.evidence == tableName && f.rows > 0 && f.keys > 0:
			l.note("%s is not taken as a key to %s: %s", s.from, c.to, f.fault())
		}
	}
	if best.evidence == unrelated {
		l.tried[s.from] = true
		return nil
	}
	l.settle(key{s.from, best.to, inferred})
	return nil
}

// leadsTo reports whether keys lead from one column to another, so that a key back would add nothing.
func (l *loader) leadsTo(from, to place) bool {
	for range l.keys {
		i := slices.IndexFunc(l.keys, func(k key) bool { return k.from == from })
		if i < 0 {
			break
		}
		if from = l.keys[i].to; from == to {
			return true
		}
	}
	return false
}

// inferByValue looks for keys that no name suggests, from the tables that have been reached. Small
// numbers are found in any key, so it takes only codes, and an id that two tables share row for row.
func (l *loader) inferByValue(ctx context.Context) error {
	for _, parent := range l.usable() {
		column, _ := parent.identity()
		to := place{parent, column}
		if to == l.target {
			continue
		}
		keys, err := to.values(ctx)
		if err != nil {
			continue // a table that nothing points at need not be readable
		}
		for _, from := range l.freeColumns() {
			c := from.columns[from.column]
			identity, _ := from.identity()
			codes := isCodes(keys) && isCodes(c) && len(keys.Values) >= fewestCodes && overlap(c, keys)
			twins := !l.reached[parent] && from.column == identity && identity == column && c.Len() == keys.Len()
			if from == to || from.Schema != to.Schema || !codes && !twins || l.leadsTo(to, from) {
				continue
			}
			f, err := measure(ctx, from, to)
			if err != nil {
				return err
			}
			if f.repeats == 0 && (codes && f.included() >= nearlyAll && f.hit > 1 || twins && f.hit == c.Len()) {
				l.settle(key{from, to, inferred})
			}
		}
	}
	return nil
}

// freeColumns returns the columns in use that refer to nothing yet.
func (l *loader) freeColumns() (free []place) {
	for _, e := range l.entries {
		for _, column := range e.names {
			if p := (place{e, column}); l.reached[e] && e.columns[column] != nil && !l.settled[p] && p != l.target && !p.isIgnored() {
				free = append(free, p)
			}
		}
	}
	return free
}

func (p place) isIgnored() bool { return slices.Contains(p.kinds.Ignore, p.column) }
