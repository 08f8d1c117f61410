package theatre

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/profile"
	"ironstep/game/internal/profile/campaign"
	"ironstep/game/internal/screen/story"
	"ironstep/game/internal/sound"
)

// currentSeconds is how long the current takes to climb the valley.
const currentSeconds = 5

// scene is a step of the ending. Its texts are ending.ID and, if it has a portrait, ending.ID_name.
type scene struct{ id, portrait string }

func scenes() []scene {
	return []scene{
		{"lights", ""},
		{"sayle", "man old narrow pale swept white goatee worried suit"},
		{"brandt", "woman old square pale crop grey scar calm civilian"},
		{"quill", "woman tan long blond earring calm meridian"},
		{"dace", "woman brown bob black smile meridian"},
		{"pim", "man young fair spiky ginger freckles headset smile meridian"},
		{"runa", "woman young fair braid ginger freckles goggles smile foundry"},
		{"torvik", "man old square tan beard grey beanie smile foundry"},
		{"wen", "woman old olive bun grey glasses smile civilian"},
	}
}

// Ending tells what became of everyone, while the lights come on.
type Ending struct {
	*page.Shell
	Terrain *Terrain
	Done    func()

	scene    int // one past the last for the closing title
	age      float64
	sceneAge float64
}

// Name implements page.Page.
func (*Ending) Name() string { return "ending" }

// Update implements page.Page.
func (e *Ending) Update() {
	env, u, scenes := e.Env, e.Env.UI, scenes()
	if e.age < currentSeconds && e.age+u.In.Dt >= currentSeconds {
		env.Sound.Play(sound.Discovery)
	}
	e.age, e.sceneAge = e.age+u.In.Dt, e.sceneAge+u.In.Dt
	f := e.Frame("ending.back", env.T("campaign.name"), true)
	var words ui.Rect
	if u.Portrait() {
		words = f.Body.CutBottom(max(f.Body.H-f.Body.W, 220))
		f.Body.CutBottom(e.Gap())
	} else {
		words = f.Body.CutRight(min(page.SideWidth, f.Body.W*0.48))
		f.Body.CutRight(e.Gap())
	}
	const night, dawn ui.Color = 0x2c3858ff, 0xffe8d0ff
	chart{e.Shell, e.Terrain, f.Body}.draw(night.Mix(dawn, float64(e.scene*e.scene)/float64(len(scenes)*len(scenes))), min(e.age/currentSeconds, 1))

	words = e.Panel(words, "")
	button := ui.Button{Label: env.T("campaign.go_on"), Icon: ui.IconNext, Look: ui.Primary, Size: 17}
	u.Fade(e.sceneAge*2, func() {
		if e.scene < len(scenes) {
			e.tell(words, scenes[e.scene])
		} else {
			e.close(words)
		}
	})
	free := !u.Busy() && u.Ringed() == ""
	switch next := u.Button("ending.next", f.Action, button) || free && u.In.TakeKey(ebiten.KeyEnter); {
	case f.Back, next && e.scene == len(scenes):
		e.Done()
	case next:
		e.scene, e.sceneAge = e.scene+1, 0
	}
}

func (e *Ending) tell(r ui.Rect, s scene) {
	env, u := e.Env, e.Env.UI
	text, style := env.T("ending."+s.id), ui.Style{Size: 18, Align: ui.Center}
	if u.Compact() {
		style.Size = 14
	}
	height := u.ParagraphHeight(r.W, text, style)
	if s.portrait == "" {
		u.Paragraph(r.Centered(r.W, height), text, style)
		return
	}
	const nameHeight = 34
	side := min(r.H-height-nameHeight, 220)
	r = r.Centered(r.W, side+nameHeight+height)
	env.Portrait(r.CutTop(side), s.portrait)
	u.Text(r.CutTop(nameHeight), env.T("ending."+s.id+"_name"), ui.Style{Size: 13, Bold: true, Caps: true, Color: ui.Accent, Align: ui.Center})
	u.Paragraph(r, text, style)
}

func (e *Ending) close(r ui.Rect) {
	env, u := e.Env, e.Env.UI
	_, medals := campaign.Count(env.Progress)
	r = r.Centered(r.W, 190)
	u.Text(r.CutTop(56), env.T("ending.end"), ui.Style{Size: 34, Bold: true, Caps: true, Color: ui.Accent, Align: ui.Center})
	row := r.CutTop(76).Centered(210, 76)
	for i, metal := range []profile.Metal{profile.Gold, profile.Silver, profile.Bronze} {
		cell := row.Column(i, 3, 0)
		story.Medal(u, cell.CutTop(46), metal)
		u.Text(cell, env.T("campaign.times", medals[metal]), ui.Style{Size: 16, Bold: true, Align: ui.Center})
	}
	u.Paragraph(r, env.T("ending.more"), ui.Style{Size: 13, Color: ui.Dim, Align: ui.Center})
}
