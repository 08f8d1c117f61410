package assets

import (
	"embed"
	"io/fs"
)

//go:embed lang/*.toml
var lang embed.FS

// Lang returns the translations, as lang/AREA.LANGUAGE.toml.
func Lang() fs.FS { return lang }
