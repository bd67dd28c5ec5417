package linked

import (
	"fmt"
	"strings"
)

// key is a column's parent. One with no parent says that the column is no key.
type key struct {
	from, to place
	origin   string
}

const (
	given    = "given"
	declared = "declared"
	inferred = "inferred"
)

func (k key) String() string { return fmt.Sprintf("%s -> %s", k.from, k.to) }

// settle records what a column refers to, unless that is known already.
func (l *loader) settle(k key) {
	if l.settled[k.from] {
		return
	}
	l.settled[k.from] = true
	if k.to.entry != nil {
		l.keys = append(l.keys, k)
		k.from.kinds.Keys = append(k.from.kinds.Keys, k.from.column)
		k.to.kinds.Keys = append(k.to.kinds.Keys, k.to.column)
	}
}

func (l *loader) addGivenKeys() error {
	for _, text := range l.Keys {
		k, err := l.parseKey(text)
		switch {
		case err != nil:
			return err
		case l.settled[k.from]:
			return fmt.Errorf("--key: %s is given twice", k.from)
		case k.from == k.to:
			return fmt.Errorf("--key: %s cannot refer to itself", k.from)
		case k.to.entry != nil && (k.from == l.target || k.to == l.target):
			return fmt.Errorf("--key: %s is the target, and what it joins would give it away", l.target)
		}
		l.settle(k)
	}
	return nil
}

func (l *loader) parseKey(text string) (k key, err error) {
	child, parent, ok := strings.Cut(text, "->")
	if !ok {
		child, parent, ok = strings.Cut(text, "=")
	}
	if !ok {
		return k, fmt.Errorf("--key %q: write CHILD.COLUMN=PARENT.COLUMN, or CHILD.COLUMN=none for no key", text)
	}
	k.origin = given
	k.from, err = l.place("--key", child)
	if parent = strings.TrimSpace(parent); err == nil && parent != "" && !strings.EqualFold(parent, "none") {
		k.to, err = l.place("--key", parent)
	}
	if err != nil && strings.ContainsAny(text, ",+") {
		err = fmt.Errorf("%w; a key is one column", err)
	}
	return k, err
}

// addDeclaredKeys passes over a key whose columns are gone, which SQLite allows.
func (l *loader) addDeclaredKeys() {
	for _, e := range l.entries {
		for _, foreign := range e.Foreign {
			l.hasSchema = true
			parent, err := l.table(foreign.Parent)
			if err != nil {
				continue
			}
			for i, column := range foreign.Columns {
				from, err := e.place(column)
				if err != nil || l.settled[from] {
					continue
				}
				l.opaque[from] = from != l.target
				if to, err := parent.place(foreign.ParentColumns[i]); err == nil && len(foreign.Columns) == 1 && from != l.target && to != l.target {
					l.settle(key{from, to, declared})
				} else if len(foreign.Columns) == 1 {
					l.settle(key{from: from})
				}
			}
		}
	}
}

// noteKeys shows the keys in use, and the tables and keys that are not.
func (l *loader) noteKeys() {
	for _, origin := range []string{given, declared, inferred} {
		var keys []key
		for _, k := range l.usedKeys() {
			if k.origin == origin {
				keys = append(keys, k)
			}
		}
		switch {
		case len(keys) > 0 && origin == inferred:
			l.note("inferred keys: %s; --key corrects one", joined(keys))
		case len(keys) > 0:
			l.note("%s keys: %s", origin, joined(keys))
		}
	}
	var apart []string
	for _, e := range l.usable() {
		switch {
		case e.empty:
			l.note("the table %s has no rows, and is left out", e.Name)
		case !l.reached[e]:
			apart = append(apart, e.Name)
		}
		for _, foreign := range e.Foreign {
			if parent, err := l.table(foreign.Parent); err == nil && len(foreign.Columns) > 1 && (l.reached[e] || l.reached[parent]) {
				l.note("the key from %s (%s) to %s has several columns, and is not followed; join them into one in a view, and give that with --key",
					e.Name, joined(foreign.Columns), foreign.Parent)
			}
		}
	}
	if len(apart) > 0 {
		l.note("no key leads from %s to these tables, which are left out: %s; --key CHILD.COLUMN=PARENT.COLUMN adds one", l.target.Name, joined(apart))
	}
}
