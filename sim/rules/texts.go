package rules

import (
	"cmp"

	"ironstep/sim/internal/tomlfile"
)

// Bounds on what a rules file says of itself and of its entries.
const (
	maxRulesAuthor      = 80
	maxEntryDescription = 500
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
