package rules

import (
	"strings"

	"ironstep/sim/internal/tomlfile"
)

const maxModelBytes = 64 << 10

// Models is the shapes that a set of rules brings. The simulation never reads them.
type Models struct {
	Text string // in the format of assets/models, or empty
	Line int    // of the file as written, on which Text begins
	// Borrowed is a second such text, with all that the first uses of the game's own materials and pieces.
	Borrowed string

	kindLines []int
}

// LineOf returns the line of the file as written that gives a kind its model, or 0 if a patch leaves that alone.
func (m *Models) LineOf(k *Kind) int { return m.kindLines[k.Index] }

func (p *parser) readModels() {
	m := &p.rules.Models
	for _, t := range p.kinds {
		m.kindLines = append(m.kindLines, t.Line("model"))
	}
	if !p.file.Has("models") {
		return
	}
	t := p.file.Sub("models")
	m.Text, _ = t.String("text")
	m.Line = stringLine(p.file.Text, t.Line("text"))
	if t.Has("borrowed") {
		m.Borrowed, _ = t.String("borrowed")
	}
	if max(len(m.Text), len(m.Borrowed)) > maxModelBytes {
		t.Fail("text", "is longer than the limit of %d KiB", maxModelBytes>>10)
	}
}

// Borrow sets Models.Borrowed, in Source too. It is the last step of parsing rules that have models.
// Its error is a Problems.
func (r *Rules) Borrow(text string) error {
	tree := treeOf(r)
	tree.Find("models").Merge(&tomlfile.Node{Keys: []*tomlfile.Node{tomlfile.Text("borrowed", text)}})
	source, _ := tree.Write(resolvedComment)
	if _, err := ParseStored([]byte(source)); err != nil {
		return Problems{{Line: r.Models.Line, Cause: "models: with the pieces that they use, the rules pass their limits: " + err.Error()}}
	}
	r.Original, r.Source, r.Models.Borrowed = r.Written(), source, text
	return nil
}

// stringLine returns the line on which the string of the key on keyLine begins.
func stringLine(text string, keyLine int) int {
	if line := strings.Split(text, "\n")[keyLine-1]; strings.HasSuffix(line, `"""`) || strings.HasSuffix(line, "'''") {
		return keyLine + 1
	}
	return keyLine
}
