// Package outline looks into a player's TOML file without parsing it, so that a draft which does not
// parse yet can still be told from other kinds of file, and named. It imports only tomlfile.
package outline

import "ironstep/sim/internal/tomlfile"

// MaxName is the most characters in a file's name.
const MaxName = tomlfile.MaxName

// maxParts is how many keys, tables and items are looked at.
const maxParts = 24_000

// Outline is a file's tidied text, and where its keys and tables stand.
type Outline = tomlfile.Outline

// Read fails only for data that is not text, or is longer than maxBytes. Its error is a rules.Problems.
func Read(data []byte, maxBytes int) (Outline, error) {
	return tomlfile.ReadOutline(data, tomlfile.Limits{Bytes: maxBytes, Parts: maxParts})
}
