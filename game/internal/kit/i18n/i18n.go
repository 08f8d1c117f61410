// Package i18n looks up the client's texts. They stand in assets/lang, in one
// TOML file for each area and language (menu.en.toml, menu.zh.toml), and a text's
// key is its dotted TOML key. It imports only assets.
package i18n

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"

	"ironstep/assets"
)

// Language is a supported language's code.
type Language string

const (
	English Language = "en"
	Chinese Language = "zh"
)

// Name returns what a language calls itself, or "" for an unknown one.
func (l Language) Name() string {
	return map[Language]string{English: "English", Chinese: "简体中文"}[l]
}

// Match returns the language for a locale such as "zh-CN" or "zh_CN.UTF-8".
func Match(locale string) Language {
	if strings.HasPrefix(strings.ToLower(strings.TrimSpace(locale)), "zh") {
		return Chinese
	}
	return English
}

// Catalog holds one language's texts.
type Catalog struct {
	Language Language
	texts    map[string]string
}

// Load reads the embedded texts of a language.
func Load(language Language) *Catalog {
	texts, err := read(assets.Lang(), language)
	if err != nil {
		panic("i18n: " + err.Error())
	}
	return &Catalog{language, texts}
}

func read(dir fs.FS, language Language) (map[string]string, error) {
	names, err := fs.Glob(dir, "lang/*."+string(language)+".toml")
	texts := map[string]string{}
	for _, name := range names {
		var tree map[string]any
		if _, err := toml.DecodeFS(dir, name, &tree); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if err := flatten(texts, "", tree); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return texts, err
}

func flatten(texts map[string]string, prefix string, tree map[string]any) error {
	for name, value := range tree {
		key := prefix + name
		switch value := value.(type) {
		case string:
			if _, twice := texts[key]; twice {
				return fmt.Errorf("%s is defined in another file too", key)
			}
			texts[key] = value
		case map[string]any:
			if err := flatten(texts, key+".", value); err != nil {
				return err
			}
		default:
			return fmt.Errorf("%s is not a string", key)
		}
	}
	return nil
}

// T returns the text for key, with {0}, {1} and so on replaced by args. An
// unknown key stands for itself.
func (c *Catalog) T(key string, args ...any) string {
	text := c.Or(key, key)
	if len(args) == 0 {
		return text
	}
	var filled []byte
	for {
		before, rest, _ := strings.Cut(text, "{")
		name, after, closed := strings.Cut(rest, "}")
		if !closed {
			return string(append(filled, text...))
		}
		if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < len(args) {
			filled, text = fmt.Append(append(filled, before...), args[i]), after
		} else {
			filled, text = append(filled, text[:len(before)+1]...), rest
		}
	}
}

// MapName translates the id or the name of a built-in map, and leaves any other.
func (c *Catalog) MapName(name string) string {
	return c.Or("map."+strings.ReplaceAll(strings.ToLower(name), " ", "-"), name)
}

// Or returns the text for key, or fallback.
func (c *Catalog) Or(key, fallback string) string {
	if text, ok := c.texts[key]; ok {
		return text
	}
	return fallback
}

var english = sync.OnceValue(func() *Catalog { return Load(English) })

// Translate returns the text for key if name is what that says in English, and otherwise name.
func (c *Catalog) Translate(key, name string) string {
	if c.Language == English || english().texts[key] != name {
		return name
	}
	return c.Or(key, name)
}
