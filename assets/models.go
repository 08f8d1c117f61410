package assets

import "embed"

// Models holds models/*.model, the shapes of every unit, building and prop.
//
//go:embed models/*.model
var Models embed.FS
