package database

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

const (
	sqliteMagic = "SQLite format 3\x00"
	// The header's byte at journalOffset is writeAhead in a database with a write-ahead log.
	journalOffset, writeAhead = 18, 2
)

// IsSQLite reports whether path is a file with SQLite's header, whatever its name.
func IsSQLite(path string) bool {
	_, err := inspectSQLite(path)
	return err == nil
}

type sqliteFile struct {
	path string
	info fs.FileInfo
	// unlocked is set for a write-ahead database that nobody has open. To lock it, even a reader
	// would leave two files beside it, so it is read without locks and checked afterwards.
	unlocked bool
	logged   int64 // the bytes in its write-ahead log
}

var errNotSQLite = errors.New("this is not a SQLite database")

func inspectSQLite(path string) (f sqliteFile, err error) {
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return f, err
	}
	if f.path, err = filepath.Abs(path); err != nil {
		return f, err
	}
	if f.info, err = os.Stat(f.path); err != nil {
		return f, err
	}
	if !f.info.Mode().IsRegular() {
		return f, errNotSQLite // reading a pipe would take from it
	}
	file, err := os.Open(f.path)
	if err != nil {
		return f, err
	}
	defer file.Close()
	header := make([]byte, journalOffset+1)
	if _, err := io.ReadFull(file, header); err != nil || !bytes.HasPrefix(header, []byte(sqliteMagic)) {
		return f, errNotSQLite
	}
	log, err := os.Stat(f.path + "-wal")
	if err == nil {
		f.logged = log.Size()
	}
	f.unlocked = header[journalOffset] == writeAhead && errors.Is(err, fs.ErrNotExist)
	return f, nil
}

func (f sqliteFile) uri() string {
	query := "mode=ro&_pragma=query_only(1)"
	if f.unlocked {
		query += "&immutable=1"
	}
	return f.uriWith(query)
}

func (f sqliteFile) uriWith(query string) string {
	// Without _dqs, a misspelt "column" would be read as a string.
	query += "&_dqs=false&_pragma=busy_timeout(5000)"
	path := "/" + strings.TrimPrefix(filepath.ToSlash(f.path), "/") // a drive letter needs a slash before it
	return (&url.URL{Scheme: "file", Path: path, RawQuery: query}).String()
}

func (f sqliteFile) checkUnchanged() error {
	if !f.unlocked {
		return nil
	}
	if now, err := os.Stat(f.path); err == nil && (now.Size() != f.info.Size() || !now.ModTime().Equal(f.info.ModTime())) {
		return transient("another program changed the database while it was read; try again")
	}
	return nil
}
