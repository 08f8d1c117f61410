package mission

import (
	"errors"
	"strings"

	"ironstep/sim/internal/tomlfile"
	"ironstep/sim/rules"
)

// MaxProse is how many characters a value of the type Prose may have.
const MaxProse = maxProse

// FitProse returns a line as such a value holds it: printable, with single spaces, and not too long.
func FitProse(text string) string {
	return tomlfile.Fit(strings.Join(strings.Fields(text), " "), MaxProse)
}

// ParseDraft reads what it can of a mission that is being written. Its map, which need not be fit to play on, comes
// apart from the Document, and is nil in an add-on. mended lists the mistakes that made it leave something out or
// guess. It fails only if the file is no TOML, or has a map with no terrain. Its error is a rules.Problems.
func ParseDraft(data []byte) (d *Document, terrain *rules.Draft, mended rules.Problems, err error) {
	f, err := tomlfile.Open(data, tomlfile.Limits{Bytes: maxStoredBytes, Parts: 2 * maxParts})
	if err == nil {
		err = f.Format(format)
	}
	if err != nil {
		return nil, nil, nil, err
	}
	d = readTables(f)
	if f.Has("map") {
		terrain = rules.ReadDraft(f)
	}
	if err = f.Finish(); f.Has("map") && terrain == nil {
		return nil, nil, nil, err
	}
	errors.As(err, &mended)
	return d, terrain, mended, nil
}
