package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	link        = regexp.MustCompile(`\]\(([^):#\s]*)(?:#([^)\s]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
	flagName    = regexp.MustCompile(`--[a-z][a-z-]*`)
	listedName  = regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`)
)

func TestDocsLinks(t *testing.T) {
	readme := readPage(t, filepath.Join(repository, "README.md"))
	eachPage(t, func(t *testing.T, path, page string) {
		if filepath.Base(filepath.Dir(path)) == "docs" && !strings.Contains(readme, "(docs/"+filepath.Base(path)+")") {
			t.Error("the README does not list this page")
		}
		for _, parts := range link.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
			target, anchor := path, parts[2]
			if parts[1] != "" {
				target = filepath.Join(filepath.Dir(path), parts[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Error(err)
			} else if anchor != "" && !slices.Contains(anchors(readPage(t, target)), anchor) {
				t.Errorf("%s has no heading for #%s", target, anchor)
			}
		}
	})
}

// anchors spells a page's headings as GitHub does in links.
func anchors(page string) (spelled []string) {
	for _, parts := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
		spelled = append(spelled, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(parts[1]), ""), " ", "-"))
	}
	return spelled
}

// The commands page has each command of --help, and it or a page that it links to has each flag.
func TestDocsCoverTheHelp(t *testing.T) {
	docs := filepath.Join(repository, "docs")
	page := readPage(t, filepath.Join(docs, "commands.md"))
	documented := flagName.FindAllString(page, -1)
	for _, parts := range link.FindAllStringSubmatch(page, -1) {
		if parts[1] != "" {
			documented = append(documented, flagName.FindAllString(readPage(t, filepath.Join(docs, parts[1])), -1)...)
		}
	}
	help, _ := succeed(t, "--help")
	commands, offered := listedName.FindAllStringSubmatch(help, -1), flagName.FindAllString(help, -1)
	for _, listed := range commands {
		if !strings.Contains(page, "`"+listed[1]+" ") {
			t.Errorf("commands.md lacks the command %s", listed[1])
		}
		help, _ := succeed(t, listed[1], "--help")
		offered = append(offered, flagName.FindAllString(help, -1)...)
	}
	for _, flag := range offered {
		if !slices.Contains(documented, flag) {
			t.Errorf("no page describes %s", flag)
		}
	}
	for _, flag := range flagName.FindAllString(page, -1) {
		if !slices.Contains(offered, flag) {
			t.Errorf("commands.md has %s, which no command takes", flag)
		}
	}
}
