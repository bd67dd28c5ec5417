package logic

import (
	_ "embed" // for the library's text
	"fmt"
	"strconv"
	"strings"

	"github.com/ifthen-ml/ifthen/internal/suggest"
)

// procedure is what a goal's name means: one of control, builtin and definition is set.
type procedure struct {
	control    control
	builtin    builtin
	definition *definition
	tabled     bool
}

// procedureKey packs a functor and whether the library calls it, for the quickest kind of map.
type procedureKey uint64

func (m *Solver) procedure(f frame) *procedure {
	name := m.store.functorOf(f.goal.term)
	key := procedureKey(name.name)<<32 | procedureKey(name.arity)<<1
	if f.inLibrary {
		key++
	}
	if p := m.procedures[key]; p != nil {
		return p
	}
	if f.goal.unbound() {
		m.raise(ErrArgument, "a goal is an unbound variable")
	} else if !m.store.callable(f.goal.term) {
		m.raise(ErrArgument, "%.60s is not a goal", m.store.Format(f.goal.term, nil))
	}
	pred, p := m.store.predicate(name), &procedure{}
	if d := m.program.definitions[name]; d != nil && !f.inLibrary {
		p.definition, p.tabled = d, len(d.rules) > 0 && m.program.tabledSet()[name]
	} else if p.control, p.builtin = controlFor(pred), builtinFor(pred); p.control == noControl && p.builtin == nil {
		if p.definition = m.program.fromLibrary(name); p.definition == nil {
			kind, cause := m.program.whyUncallable(pred)
			m.raise(kind, "%s", cause)
		}
	}
	m.procedures[key] = p
	return p
}

// libraryText has a paragraph for each predicate, under a comment with its name and arity.
//
//go:embed library.pl
var libraryText string

func (p Predicate) key() string { return p.Name + "/" + strconv.Itoa(p.Arity) }

func librarySource(p Predicate) (string, bool) {
	_, rest, found := strings.Cut(libraryText, "\n% "+p.key()+"\n")
	source, _, _ := strings.Cut(rest, "\n% ")
	return source, found
}

func (p *Program) fromLibrary(f functor) *definition {
	if d, ok := p.library.Load(f); ok {
		return d.(*definition)
	}
	s := p.store
	d := &definition{store: s, predicate: s.predicate(f), library: true}
	source, found := librarySource(d.predicate)
	reader := &parser{lexer: lexer{store: s, text: source}, operators: readingOperators()}
	if !found || reader.clauses(new(int), func(c Clause) error {
		head, body := s.HeadBody(c.Term)
		d.add(c, head, body)
		return nil
	}) != nil {
		return nil
	}
	p.library.Store(f, d)
	return d
}

// IsBuiltin reports whether a program can call the predicate without defining it.
func IsBuiltin(p Predicate) bool {
	if controlFor(p) != noControl || builtinFor(p) != nil {
		return true
	}
	_, found := librarySource(p)
	return found
}

// forbiddenNames only choose the message: like any other unknown predicate, none of them exists.
const forbiddenNames = " abolish asserta assert assertz b_getval b_setval close consult delete_directory delete_file" +
	" ensure_loaded erase flag get_char getenv halt load_files load_foreign_library make_directory nb_getval nb_setval" +
	" open process_create read read_term recorda recorded recordz rename_file retract retractall see seen setarg setenv" +
	" shell tell told use_module "

func (p *Program) whyUncallable(pred Predicate) (kind error, cause string) {
	var names []string
	for _, known := range p.order {
		if known.Name == pred.Name {
			return ErrUnknown, fmt.Sprintf("%s; did you mean %s?", pred, known)
		}
		names = append(names, known.Name)
	}
	if strings.Contains(forbiddenNames, " "+pred.Name+" ") {
		return ErrForbidden, fmt.Sprintf("%s; rules cannot use files, run commands or change the program", pred)
	}
	if nearest, ok := suggest.Nearest(pred.Name, names); ok {
		for _, known := range p.order {
			if known.Name == nearest {
				return ErrUnknown, fmt.Sprintf("%s; did you mean %s?", pred, known)
			}
		}
	}
	for arity := range len(operands{}) + 1 {
		if other := (Predicate{pred.Name, arity}); IsBuiltin(other) {
			return ErrUnknown, fmt.Sprintf("%s; did you mean %s?", pred, other)
		}
	}
	return ErrUnknown, fmt.Sprintf(`%s; define it, or write ":- dynamic %s." if it has no facts`, pred, pred)
}
