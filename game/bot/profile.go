package bot

import (
	"fmt"
	"slices"
	"strings"

	"ironstep/sim"
	"ironstep/sim/fixed"
)

// Profile says which bot plays a seat: a level with a style, or a named opponent of the ladder.
// It travels in rooms, records and saves as its String.
type Profile struct {
	Level Level
	Style Style
	Rung  Rung // 0 for all but a named opponent, whose Profile comes from Rung.Profile
}

// Parse reads a level such as "hard", a level with a style such as "hard-rush", or the id of a
// named opponent, in any letter case.
func Parse(name string) (Profile, error) {
	clean := strings.ToLower(strings.TrimSpace(name))
	if i := slices.IndexFunc(opponents[:], func(o opponent) bool { return o.id == clean }); i >= 0 {
		return Rung(i + 1).Profile(), nil
	}
	levelName, styleName, styled := strings.Cut(clean, "-")
	level, err := ParseLevel(levelName)
	if err != nil {
		var ids []string
		for _, o := range opponents {
			ids = append(ids, o.id)
		}
		return Profile{}, fmt.Errorf("%w; the named opponents are %s", err, strings.Join(ids, ", "))
	}
	style := slices.Index(styleNames[:], styleName)
	if styled && style < 0 {
		return Profile{}, fmt.Errorf("unknown bot style %.40q: the styles are %s", styleName, strings.Join(styleNames[:], ", "))
	}
	return Profile{Level: level, Style: Style(max(style, 0))}, nil
}

// String returns the name that Parse reads.
func (p Profile) String() string {
	switch {
	case p.Rung != 0:
		return opponents[p.Rung-1].id
	case p.Style == Mixed:
		return p.Level.String()
	}
	return p.Level.String() + "-" + p.Style.String()
}

// New returns a bot for a seat. The bots of one match may share a seed.
func (p Profile) New(seat sim.Seat, seed uint64) *Bot {
	b := &Bot{army: newArmy()}
	b.rand = fixed.NewRand(seed ^ uint64(seat+1)<<56)
	sk := skills[p.Level]
	if p.Rung != 0 {
		sk = p.Rung.skill(&b.rand)
	}
	b.seat, b.skill = seat, p.Style.temper(sk)
	b.opening = p.Style.opening(&b.rand)
	return b
}
