package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"reflect"
	"slices"
	"testing"
	"testing/fstest"
	"time"
)

var sample = archive{
	name:     "ifthen_v1",
	modified: time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC),
	files:    []file{{"ifthen", []byte("program"), true}, {"docs/a.md", []byte("page"), false}},
}

func wantEntry(t *testing.T, i int, name string, info fs.FileInfo, content io.Reader) {
	t.Helper()
	want, mode := sample.files[i], []fs.FileMode{0o755, 0o644}[i]
	data, err := io.ReadAll(content)
	if err != nil || name != "ifthen_v1/"+want.name || !bytes.Equal(data, want.data) ||
		info.Mode() != mode || !info.ModTime().Equal(sample.modified) {
		t.Errorf("%s reads back as %s, %v, %q (%v)", want.name, name, fs.FormatFileInfo(info), data, err)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTarballReadsBack(t *testing.T) {
	var written bytes.Buffer
	must(t, sample.writeTarball(&written))
	plain, err := gzip.NewReader(&written)
	must(t, err)
	entries := tar.NewReader(plain)
	for i := range sample.files {
		header, err := entries.Next()
		must(t, err)
		wantEntry(t, i, header.Name, header.FileInfo(), entries)
	}
}

func TestZipReadsBack(t *testing.T) {
	var written bytes.Buffer
	must(t, sample.writeZip(&written))
	entries, err := zip.NewReader(bytes.NewReader(written.Bytes()), int64(written.Len()))
	must(t, err)
	for i := range sample.files {
		entry := entries.File[i]
		content, err := entry.Open()
		must(t, err)
		wantEntry(t, i, entry.Name, entry.FileInfo(), content)
	}
}

func TestLicencesOfAModule(t *testing.T) {
	found, err := licencesOf("m", fstest.MapFS{
		"License.txt": {}, "THIRD_PARTY_LICENSES/other": {}, "README": {}, "license.go": {}, "testdata/LICENSE": {},
	})
	must(t, err)
	if want := []file{{name: "licenses/m/License.txt"}, {name: "licenses/m/THIRD_PARTY_LICENSES/other"}}; !slices.EqualFunc(found, want,
		func(a, b file) bool { return a.name == b.name }) {
		t.Errorf("found %v", found)
	}
	if _, err := licencesOf("m", fstest.MapFS{"README": {}}); err == nil {
		t.Error("a module without a licence may be shipped")
	}
}

func TestTargets(t *testing.T) {
	got, err := parseTargets("linux/arm64,windows/amd64,linux/arm64")
	if want := []target{{"linux", "arm64"}, {"windows", "amd64"}}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v (%v), want %v", got, err, want)
	}
	for _, list := range []string{"", "linux", "macos/arm64"} {
		if _, err := parseTargets(list); err == nil {
			t.Errorf("%q is accepted", list)
		}
	}
}
