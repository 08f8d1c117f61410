package rules

import (
	"cmp"
	"strings"

	"ironstep/sim/internal/tomlfile"
)

// Bounds on what a rules file says of itself and of its entries.
const (
	maxRulesAuthor      = 80
	maxEntryDescription = 500
	maxModelBytes       = 64 << 10
)

// languages are the keys under which a name and a description can be given again.
var languages = [...]string{"en", "zh"}

// Texts is what a file says of something besides its name. It is nil where the file says nothing.
type Texts struct {
	description  string
	translations [len(languages)]struct{ name, description string }
}

// In returns the name for a language such as "zh", or "" if it has none of its own, and the best description.
func (t *Texts) In(language string) (name, description string) {
	if t == nil {
		return "", ""
	}
	for i, code := range languages {
		if code == language {
			name, description = t.translations[i].name, t.translations[i].description
		}
	}
	return name, cmp.Or(description, t.description)
}

func readTexts(t *tomlfile.Table) *Texts {
	texts := Texts{description: t.Prose("description", maxEntryDescription)}
	for i, code := range languages {
		if t.Has(code) {
			in := t.Sub(code)
			texts.translations[i].name, texts.translations[i].description = in.Name("name", ""), in.Prose("description", maxEntryDescription)
		}
	}
	if texts == (Texts{}) {
		return nil
	}
	return &texts
}

// Models is the shapes that a set of rules brings. The simulation never reads them.
type Models struct {
	Text string // in the format of assets/models, or empty
	Line int    // of the file as written, on which Text begins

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
	if len(m.Text) > maxModelBytes {
		t.Fail("text", "is longer than the limit of %d KiB", maxModelBytes>>10)
	}
}

// stringLine returns the line on which the string of the key on keyLine begins.
func stringLine(text string, keyLine int) int {
	if line := strings.Split(text, "\n")[keyLine-1]; strings.HasSuffix(line, `"""`) || strings.HasSuffix(line, "'''") {
		return keyLine + 1
	}
	return keyLine
}
