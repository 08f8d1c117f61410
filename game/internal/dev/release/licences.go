package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// addLicences adds one file with the terms of the fonts, of Go, and of every module that some programs
// link. The programs are listed by platform. A module with no licence is an error.
func (c contents) addLicences(programs map[string][]string) error {
	goRoot, err := goCommand("", "env", "GOROOT")
	if err != nil {
		return err
	}
	folders := map[string][]string{"Fonts": {"assets/fonts"}, "Go": {goRoot}}
	for platform, commands := range programs {
		const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}\t{{$.Dir}}{{end}}{{end}}"
		packages, err := goCommand(platform, append([]string{"list", "-deps", "-f", format}, commands...)...)
		if err != nil {
			return err
		}
		for line := range strings.Lines(packages) {
			fields := strings.Split(strings.TrimSpace(line), "\t")
			// Code that a module has borrowed keeps its own terms beside it.
			for dir := fields[2]; strings.HasPrefix(dir, fields[1]); dir = filepath.Dir(dir) {
				folders[fields[0]] = append(folders[fields[0]], dir)
			}
		}
	}
	text, err := licences(folders)
	c[licencesName] = file{text, 0o644}
	return err
}

// licences joins the licence files in the folders of each work.
func licences(folders map[string][]string) ([]byte, error) {
	legal := regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)[^.]*(\.txt|\.md)?$`)
	text := []byte("Ironstep includes the works below, each under its own terms.\n")
	for _, work := range slices.Sorted(maps.Keys(folders)) {
		before := len(text)
		for _, dir := range slices.Compact(slices.Sorted(slices.Values(folders[work]))) {
			entries, err := os.ReadDir(dir)
			if err != nil {
				return nil, err
			}
			for _, entry := range entries {
				if entry.IsDir() || !legal.MatchString(entry.Name()) {
					continue
				}
				terms, err := os.ReadFile(filepath.Join(dir, entry.Name()))
				if err != nil {
					return nil, err
				}
				text = fmt.Appendf(text, "\n==== %s: %s ====\n\n%s", work, entry.Name(), terms)
			}
		}
		if len(text) == before {
			return nil, fmt.Errorf("%s has no licence file in %s", work, slices.Min(folders[work]))
		}
	}
	return text, nil
}
