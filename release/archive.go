package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"path"
	"time"
)

// An archive holds files in one folder of its own name. It records no owner and only the commit's
// time, so its bytes do not depend on who built it, or when.
type archive struct {
	name     string
	modified time.Time
	files    []file
}

type file struct {
	name       string
	data       []byte
	executable bool
}

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

func (a *archive) writeTarball(w io.Writer) error {
	compressed := gzip.NewWriter(w)
	out := tar.NewWriter(compressed)
	for _, f := range a.files {
		err := out.WriteHeader(&tar.Header{
			Name: path.Join(a.name, f.name), Size: int64(len(f.data)), Mode: int64(f.mode()), ModTime: a.modified,
		})
		if err != nil {
			return err
		}
		if _, err := out.Write(f.data); err != nil {
			return err
		}
	}
	return errors.Join(out.Close(), compressed.Close())
}

func (a *archive) writeZip(w io.Writer) error {
	out := zip.NewWriter(w)
	for _, f := range a.files {
		header := &zip.FileHeader{Name: path.Join(a.name, f.name), Method: zip.Deflate, Modified: a.modified}
		header.SetMode(f.mode())
		entry, err := out.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(f.data); err != nil {
			return err
		}
	}
	return out.Close()
}
