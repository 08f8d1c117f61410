package page

import (
	"slices"

	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/sim/rules"
)

// Differences lists for a player how a set of rules differs from this build's standard ones.
type Differences struct {
	rules *rules.Rules
	list  []rules.Difference
	first *rules.Kind // that is new, or else changed; nil if there is none

	entries  []differenceEntry
	language i18n.Language // that they are in
	width    float64       // that they are measured for
}

type differenceEntry struct {
	title, badge, text string
	ink                ui.Color // of the badge
	kind               *rules.Kind
	height             float64
}

// NewDifferences compares rules with the standard ones. It is slow.
func NewDifferences(r *rules.Rules) *Differences {
	d := &Differences{rules: r, list: rules.Compare(standardRules(), r)}
	for _, added := range [...]bool{true, false} {
		i := slices.IndexFunc(d.list, func(one rules.Difference) bool { return one.Group == "kind" && one.Added == added && !one.Removed })
		if i >= 0 && d.first == nil {
			d.first = r.Kind(d.list[i].ID)
		}
	}
	return d
}

func (d *Differences) count() int {
	if d.rules.Models.Text != "" {
		return len(d.list) + 1
	}
	return len(d.list)
}

// Summary says how many there are.
func (d *Differences) Summary(env *screen.Env) string {
	switch d.count() {
	case 0:
		return env.T("difference.none")
	case 1:
		return env.T("difference.one")
	}
	return env.T("difference.many", d.count())
}

const differencePicture, differenceTitle = 56, 22

var differenceStyle = ui.Style{Size: 13, Color: ui.Dim}

func (d *Differences) layOut(env *screen.Env, width float64) {
	if d.language == env.Lang.Language && d.width == width {
		return
	}
	d.entries, d.language, d.width = nil, env.Lang.Language, width
	words := ruleWords{env, d.rules}
	for _, one := range d.list {
		d.entries = append(d.entries, words.entry(one))
	}
	if d.rules.Models.Text != "" {
		d.entries = append(d.entries, differenceEntry{title: env.T("difference.models"), text: env.T("difference.models_note")})
	}
	for i := range d.entries {
		e := &d.entries[i]
		e.height = max(differencePicture, differenceTitle+env.UI.ParagraphHeight(width-differencePicture-ui.Gap, e.text, differenceStyle))
	}
}

// Differences adds the list to a form.
func (s *Shell) Differences(f *ui.Form, d *Differences) {
	u := s.Env.UI
	d.layOut(s.Env, f.Width())
	for _, e := range d.entries {
		r := f.Space(e.height)
		if !f.InView(r) {
			continue
		}
		picture := r.CutLeft(differencePicture)
		picture = picture.CutTop(differencePicture)
		if u.Sunken(picture); e.kind != nil {
			s.Pictures.Portrait(u, picture.Inset(2), d.rules, e.kind, 0)
		} else {
			u.Icon(IconMod, picture.Inset(differencePicture/3.5), ui.Faint)
		}
		r.CutLeft(ui.Gap)
		title, badge := r.CutTop(differenceTitle), ui.Style{Size: 11, Bold: true, Caps: true, Color: e.ink, Align: ui.Right}
		u.Text(title.CutRight(u.Measure(e.badge, badge)+ui.Gap), e.badge, badge)
		u.Text(title, e.title, ui.Style{Bold: true})
		u.Paragraph(r, e.text, differenceStyle)
	}
}
