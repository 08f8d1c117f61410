// Package pages writes the server's plain HTML: matches, players, the ladder and cups, in English or Chinese. It runs
// no script and fetches nothing. It may import net, assets, game/bot and mappic.
package pages

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"net/http"
	"sync"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/mappic"
)

//go:embed files
var files embed.FS

// parts are what all pages share.
type parts struct {
	templates *template.Template
	texts     map[string]texts // by language
	style     template.CSS
	policy    string
}

var loadParts = sync.OnceValues(func() (p parts, err error) {
	style, _ := files.ReadFile("files/style.css") // it is embedded
	for i := range wire.Colours {
		c := mappic.PlayerColour(i)
		style = fmt.Appendf(style, ".colour%d { --colour: #%02x%02x%02x; }\n", i, c.R, c.G, c.B)
	}
	style = bytes.ReplaceAll(style, []byte("\r\n"), []byte("\n")) // as a browser does before it hashes
	sum := sha256.Sum256(style)
	p.style, p.texts = template.CSS(style), map[string]texts{}
	p.policy = "default-src 'none'; img-src 'self'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) +
		"'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
	for _, lang := range []string{"en", "zh"} {
		if p.texts[lang], err = loadTexts(lang); err != nil {
			return p, err
		}
	}
	p.templates, err = template.ParseFS(files, "files/*.html")
	return p, err
})

// Page is the answer to one request.
type Page struct {
	Writer  http.ResponseWriter
	Request *http.Request
	Base    string // the server's URL, for the tags that chat apps read
}

// Match writes a match's page. Nothing outside its result, which opens at a click, tells how it went or how long it took.
func (p Page) Match(m ws.Match) { p.write(http.StatusOK, "match", view{Match: m}) }

// MatchTags returns the elements of that page's head by which a link to it unfurls.
func (p Page) MatchTags(m ws.Match) string {
	tags, _ := p.render("tags", view{Match: m}) // without them the link still works
	return string(tags)
}

// Matches writes a list of everyone's matches, with no results.
func (p Page) Matches(list ws.MatchList) { p.write(http.StatusOK, "matches", view{List: list}) }

// Player writes a player's ratings and a page of their history.
func (p Page) Player(player ws.Player, history ws.MatchList) {
	p.write(http.StatusOK, "player", view{Player: player, List: history})
}

// Ladder writes a page of a queue's ladder.
func (p Page) Ladder(queue wire.Queue, number int, ladder ws.Ladder) {
	p.write(http.StatusOK, "ladder", view{Queue: queue, Number: number, Ladder: ladder})
}

// Trouble is why there is no page. The values are keys of texts.
type Trouble string

// The troubles.
const (
	NoMatch    Trouble = "no_match"
	NoCup      Trouble = "no_cup"
	NoPlayer   Trouble = "no_player"
	NoPage     Trouble = "no_page"
	NoDatabase Trouble = "no_database"
)

// Trouble writes a page that says what is wrong.
func (p Page) Trouble(status int, trouble Trouble) {
	p.write(status, "trouble", view{Trouble: string(trouble)})
}

func (p Page) render(name string, v view) ([]byte, error) {
	shared, err := loadParts()
	if err != nil {
		return nil, err
	}
	v.Lang, v.Base, v.Style, v.url = languageOf(p.Request), p.Base, shared.style, p.Request.URL
	v.texts = shared.texts[v.Lang]
	var out bytes.Buffer
	err = shared.templates.ExecuteTemplate(&out, name, v)
	return out.Bytes(), err
}

func (p Page) write(status int, name string, v view) {
	body, err := p.render(name, v)
	if err != nil {
		http.Error(p.Writer, err.Error(), http.StatusInternalServerError)
		return
	}
	shared, _ := loadParts() // render has checked
	h := p.Writer.Header()
	h.Set("Content-Type", "text/html; charset=utf-8")
	h.Set("Content-Security-Policy", shared.policy)
	h.Set("Referrer-Policy", "no-referrer") // a private match's link is its key
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Cache-Control", "no-cache")
	h.Set("Vary", "Accept-Language")
	p.Writer.WriteHeader(status)
	_, _ = p.Writer.Write(body) // a client that leaves early is not a fault
}
