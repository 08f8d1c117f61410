package pages

import (
	"cmp"
	"fmt"
	"io/fs"
	"net/http"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/language"

	"ironstep/assets"
)

// texts are one language's, by "table.key".
type texts map[string]string

// loadTexts reads the pages' own texts, which the client has no use for, and the game's names of things.
func loadTexts(lang string) (texts, error) {
	all := texts{}
	game, _ := fs.Glob(assets.Lang(), "lang/*."+lang+".toml") // the pattern is valid
	for _, name := range game {
		if err := all.read(assets.Lang(), name); err != nil {
			return nil, err
		}
	}
	return all, all.read(files, "files/text."+lang+".toml")
}

func (t texts) read(from fs.FS, name string) error {
	var tables struct{ Web, Map, Faction, Level map[string]string }
	if _, err := toml.DecodeFS(from, name, &tables); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	for prefix, table := range map[string]map[string]string{"": tables.Web, "map.": tables.Map, "faction.": tables.Faction, "level.": tables.Level} {
		for key, text := range table {
			t[prefix+key] = text
		}
	}
	return nil
}

// T returns a text with its {0}, {1} and so on filled in. It fails the page if there is no such key.
func (t texts) T(key string, args ...any) (string, error) {
	text, ok := t[key]
	if !ok {
		return "", fmt.Errorf("there is no text %q", key)
	}
	var pairs []string
	for i, arg := range args {
		pairs = append(pairs, "{"+strconv.Itoa(i)+"}", fmt.Sprint(arg))
	}
	return strings.NewReplacer(pairs...).Replace(text), nil
}

// Map translates the name of a built-in or a random map, and leaves any other.
func (t texts) Map(name string) string {
	id := strings.ReplaceAll(strings.ToLower(name), " ", "-")
	if strings.HasPrefix(id, "random-") {
		id = strings.TrimRight(id, "-0123456789") // its seed
	}
	return cmp.Or(t["map."+id], name)
}

// Faction translates a faction of the standard rules, and leaves any other.
func (t texts) Faction(id string) string { return cmp.Or(t["faction."+id], id) }

// languageOf returns "en" or "zh", by a request's lang parameter or else its browser's languages.
func languageOf(r *http.Request) string {
	wanted, _, _ := language.ParseAcceptLanguage(cmp.Or(r.FormValue("lang"), r.Header.Get("Accept-Language"))) // nonsense asks for none
	for _, tag := range wanted {
		if base, _ := tag.Base(); base.String() == "en" || base.String() == "zh" {
			return base.String()
		}
	}
	return "en"
}
