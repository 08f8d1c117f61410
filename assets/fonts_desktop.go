//go:build !js

package assets

import _ "embed" // for the font

//go:embed fonts/NotoSansSC.otf
var chineseFont string

// ChineseFont returns the full Chinese font.
func ChineseFont() []byte { return []byte(chineseFont) }
