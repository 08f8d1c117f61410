package assets

import "embed"

//go:embed fonts/Inter-Medium.otf fonts/Inter-Bold.otf fonts/NotoSansSC-Name.otf
var fonts embed.FS

// Font returns one of the fonts that every client carries, by its file name, or
// nil. The full Chinese font is not among them: a browser fetches it on demand.
func Font(name string) []byte {
	data, _ := fonts.ReadFile("fonts/" + name)
	return data
}
