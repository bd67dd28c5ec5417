package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	promptLine   = regexp.MustCompile(`(?m)^\$ (.*)\n`)
)

func TestTutorial(t *testing.T)       { checkPage(t, "../../docs/tutorial.md") }
func TestRelationalPage(t *testing.T) { checkPage(t, "../../docs/relational.md") }

// checkPage runs each command of a page, and compares what it prints with what the page shows.
// With UPDATE=1, it rewrites the page.
func checkPage(t *testing.T, path string) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the page needs sh")
	}
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	folder, commands := t.TempDir(), 0
	if err := os.CopyFS(filepath.Join(folder, "examples"), os.DirFS("../../examples")); err != nil {
		t.Fatal(err)
	}
	fresh := consoleBlock.ReplaceAllStringFunc(string(page), func(shown string) string {
		var block strings.Builder
		for _, prompt := range promptLine.FindAllStringSubmatch(shown, -1) {
			command := exec.CommandContext(t.Context(), "sh", "-c", prompt[1])
			command.Dir = folder
			output, err := command.Output()
			if err != nil {
				t.Errorf("%s: %v", prompt[1], err)
			}
			block.WriteString(prompt[0] + string(output))
			commands++
		}
		got := "```console\n" + block.String() + "```"
		if got != shown && os.Getenv("UPDATE") == "" {
			t.Errorf("the page shows\n%s\nbut the commands print\n%s", shown, got)
		}
		return got
	})
	if commands == 0 {
		t.Error("the page has no commands")
	}
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(path, []byte(fresh), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
