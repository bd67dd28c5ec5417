package main

import (
	"bytes"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

const mainPackage = "./cmd/ifthen"

// assemble builds the program for a target, and gathers what is shipped beside it.
func assemble(t target) (*archive, error) {
	program, err := t.build()
	if err != nil {
		return nil, err
	}
	version, committed, err := stamp(program.data)
	if err != nil {
		return nil, err
	}
	manual, err := t.manual()
	if err != nil {
		return nil, err
	}
	licences, err := t.licences()
	if err != nil {
		return nil, err
	}
	return &archive{
		name:     fmt.Sprintf("ifthen_%s_%s_%s", version, t.os, t.arch),
		modified: committed,
		files:    slices.Concat([]file{program}, manual, licences),
	}, nil
}

// lines runs a command and returns its output. It overrides the builder's own settings of Go,
// which would change the bytes or the processors that can run them.
func (t target) lines(name string, args ...string) ([]string, error) {
	command := exec.Command(name, args...)
	command.Env = append(os.Environ(), "GOOS="+t.os, "GOARCH="+t.arch, "CGO_ENABLED=0",
		"GOAMD64=v1", "GOARM64=v8.0", "GOFLAGS=-mod=readonly", "GOEXPERIMENT=", "GOWORK=off")
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", name, args[0], err)
	}
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' }), nil
}

func (t target) build() (file, error) {
	program := file{name: "ifthen", executable: true}
	if t.os == "windows" {
		program.name += ".exe"
	}
	folder, err := os.MkdirTemp("", "ifthen-release")
	if err != nil {
		return file{}, err
	}
	defer os.RemoveAll(folder)
	built := filepath.Join(folder, program.name)
	_, err = t.lines("go", "build", "-trimpath", "-buildvcs=true", "-ldflags=-s -w", "-o", built, mainPackage)
	if err != nil {
		return file{}, err
	}
	program.data, err = os.ReadFile(built)
	return program, err
}

// stamp reads what Go recorded in a program, so an archive's name is what --version prints.
func stamp(program []byte) (version string, committed time.Time, err error) {
	info, err := buildinfo.Read(bytes.NewReader(program))
	if err != nil {
		return "", time.Time{}, err
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.time" {
			committed, err = time.Parse(time.RFC3339, setting.Value)
			return info.Main.Version, committed, err
		}
	}
	return "", time.Time{}, errors.New("the program has no version: build it in a git clone")
}

// manual is the licence, the README and what it refers to, so that its links and commands work.
func (t target) manual() ([]file, error) {
	names, err := t.lines("git", "ls-files", "--", "LICENSE", "README.md", "CHANGELOG.md", "docs", "examples", ":!*.go")
	if err != nil {
		return nil, err
	}
	return readFiles(os.DirFS("."), names, "")
}

// licences is the terms of Go and of each module that the target's program links.
func (t target) licences() ([]file, error) {
	root, err := t.lines("go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	const pathAndFolder = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}"
	modules, err := t.lines("go", "list", "-deps", "-f", pathAndFolder, mainPackage)
	if err != nil {
		return nil, err
	}
	modules = append(modules, "go "+root[0])
	slices.Sort(modules)
	var all []file
	for _, line := range slices.Compact(modules) {
		module, folder, _ := strings.Cut(line, " ")
		found, err := licencesOf(module, os.DirFS(folder))
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

var licenceName = regexp.MustCompile(`(?i)(^|/)(third_party_)?(licen[cs]e|copying|notice|patents)`)

// licencesOf looks at the top of a module, and in a folder there that is named like a licence.
func licencesOf(module string, folder fs.FS) ([]file, error) {
	var names []string
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch wanted := licenceName.MatchString(name); {
		case err != nil:
			return err
		case entry.IsDir() && !wanted && name != ".":
			return fs.SkipDir
		case !entry.IsDir() && wanted && path.Ext(name) != ".go":
			names = append(names, name)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s has no licence file", module)
	}
	return readFiles(folder, names, path.Join("licenses", module))
}

func readFiles(folder fs.FS, names []string, under string) ([]file, error) {
	files := make([]file, len(names))
	for i, name := range names {
		data, err := fs.ReadFile(folder, name)
		if err != nil {
			return nil, err
		}
		files[i] = file{name: path.Join(under, name), data: data}
	}
	return files, nil
}
