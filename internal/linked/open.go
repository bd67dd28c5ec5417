package linked

import (
	"context"
	"errors"

	"github.com/ifthen-ml/ifthen/rule"
)

// Is reports whether location is a folder that holds table files.
func Is(location string) bool { return false }

// Open reads a folder of table files, a SQLite file or a postgres:// URL.
func Open(ctx context.Context, location string, o Options) (*Set, error) {
	return nil, errors.ErrUnsupported
}

// OpenFor reads what a model needs, as the model says. The target may be absent.
func OpenFor(ctx context.Context, location string, def rule.Definition, o Options) (*Set, error) {
	return nil, errors.ErrUnsupported
}
