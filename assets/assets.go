// Package assets embeds the game's data files. It imports nothing of ours.
package assets

import (
	"embed"
	"io/fs"
	"path"
	"strings"
)

//go:embed rules/standard.toml
var standardRules string

//go:embed maps/*.toml
var mapFiles embed.FS

// Rules returns the text of the standard rules.
func Rules() []byte { return []byte(standardRules) }

// Map returns the text of the built-in map with the given name, or nil.
func Map(name string) []byte {
	text, _ := mapFiles.ReadFile("maps/" + name + ".toml")
	return text
}

// MapNames lists the built-in maps in alphabetical order.
func MapNames() []string { return names(mapFiles, "maps") }

func names(files fs.FS, folder string) []string {
	names, _ := fs.Glob(files, folder+"/*.toml") // the pattern is well formed
	for i, file := range names {
		names[i] = strings.TrimSuffix(path.Base(file), ".toml")
	}
	return names
}
