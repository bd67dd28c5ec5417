package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// environment is a set of conda-forge packages, in a folder of its own under -peers.
type environment struct {
	folder   string
	packages []string
}

var (
	// RWeka's jar is Weka itself, and it brings a JDK.
	rEnvironment      = &environment{"r", []string{"r-base", "r-c50", "r-rweka", "r-rwekajars", "openjdk"}}
	pythonEnvironment = &environment{"py", []string{"python=3.11", "orange3", "lightgbm", "scikit-learn", "pandas"}}
)

// installRivals makes the rivals of the chosen learners ready, and returns their packages' versions.
func installRivals(ctx context.Context, opts options) ([]string, error) {
	var ready []*environment
	var versions []string
	for _, learner := range opts.learners {
		for _, rival := range rivals[learner] {
			if env := rival.driver.environment; !slices.Contains(ready, env) {
				installed, err := env.ensure(ctx, opts.peers)
				if err != nil {
					return nil, err
				}
				ready, versions = append(ready, env), append(versions, installed...)
			}
		}
	}
	return versions, nil
}

func (e *environment) prefix(peers string) (string, error) {
	return filepath.Abs(filepath.Join(peers, e.folder))
}

func (e *environment) ensure(ctx context.Context, peers string) ([]string, error) {
	prefix, err := e.prefix(peers)
	if err != nil {
		return nil, err
	}
	if versions, complete := e.versions(prefix); complete {
		return versions, nil
	}
	log.Printf("installing %s in %s", strings.Join(e.packages, ", "), prefix)
	args := []string{"create", "--yes", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"}
	_, err = output(exec.CommandContext(ctx, "micromamba", append(args, e.packages...)...))
	if errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("%s lacks the peers; put micromamba on the PATH to install them", prefix)
	}
	versions, _ := e.versions(prefix)
	return versions, err
}

// versions reads the records that an install leaves, which are named NAME-VERSION-BUILD.json.
func (e *environment) versions(prefix string) (versions []string, complete bool) {
	for _, spec := range e.packages {
		name, _, _ := strings.Cut(spec, "=")
		records, _ := filepath.Glob(filepath.Join(prefix, "conda-meta", name+"-[0-9]*.json"))
		if len(records) > 0 {
			version, _, _ := strings.Cut(strings.TrimPrefix(filepath.Base(records[0]), name+"-"), "-")
			versions = append(versions, name+" "+version)
		}
	}
	return versions, len(versions) == len(e.packages)
}
