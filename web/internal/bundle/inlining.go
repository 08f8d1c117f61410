package main

const engine = "github.com/hajimehoshi/ebiten/v2/internal/"

// cold is the packages that are compiled without inlining, which takes a tenth off the download. None of
// them has a loop over every unit, cell, vertex or sample of a frame. A pattern covers its package and all below.
var cold = []string{
	"ironstep/game/internal", "ironstep/net", "ironstep/sim/internal/tomlfile", "ironstep/sim/mission", "ironstep/sim/outline",
	"ironstep/game/bot/internal/script",
	engine + "shader", engine + "shaderir", engine + "vmguest", engine + "vmprotocol",
	"github.com/BurntSushi", "github.com/skip2", "golang.org/x/text",
	"archive", "encoding/gob", "encoding/json", "fmt", "go", "log", "math/big", "net", "os", "reflect", "regexp", "text", "time",
}

// hot is the exceptions within cold.
var hot = []string{
	"ironstep/game/internal/battle/picture", "ironstep/game/internal/session", "ironstep/game/internal/sound",
	"ironstep/game/internal/kit/ui", "ironstep/game/internal/editor/document", "ironstep/game/internal/lab/fairness", "ironstep/net/lockstep",
}

// inlining returns the flags of `go build` for both lists. The last flag that matches a package counts.
func inlining() (flags []string) {
	for _, pattern := range cold {
		flags = append(flags, "-gcflags="+pattern+"/...=-l")
	}
	for _, pattern := range hot {
		flags = append(flags, "-gcflags="+pattern+"/...=")
	}
	return flags
}
