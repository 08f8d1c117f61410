package pages

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"ironstep/net/catalog"
	"ironstep/net/ws"
)

// Cup writes a cup's page, which reloads itself until the cup is over.
func (p Page) Cup(cup ws.Cup) { p.write(http.StatusOK, "cup", view{Cup: &cup}) }

// CupTags returns the elements of that page's head by which a link to it unfurls. They tell no score.
func (p Page) CupTags(cup ws.Cup) string {
	tags, _ := p.render("cup_tags", view{Cup: &cup}) // without them the link still works
	return string(tags)
}

// Cups writes a list of cups.
func (p Page) Cups(list ws.CupList) { p.write(http.StatusOK, "cups", view{Cups: list.Cups}) }

// WithCup returns the view for a part that shows one cup of a list.
func (v view) WithCup(cup ws.Cup) view {
	v.Cup = &cup
	return v
}

// Series reports whether the cup is one.
func (v view) Series() bool { return v.Cup.Kind == ws.Series }

// Format says what is played.
func (v view) Format() (string, error) {
	switch c := v.Cup; {
	case v.Series():
		return v.T("series_format", c.Players/2, c.BestOf)
	case c.FinalBestOf != 0 && c.FinalBestOf != c.BestOf:
		return v.T("knockout_final_format", c.BestOf, c.FinalBestOf)
	}
	return v.T("knockout_format", v.Cup.BestOf)
}

// When says when a cup that is gathering is to start.
func (v view) When() (string, error) {
	if v.Cup.Starts <= v.Cup.Now {
		return v.T(map[bool]string{true: "starts_full", false: "starts_enough"}[v.Cup.Starts == 0 || v.Series()], ws.MinCupPlayers)
	}
	at := time.Unix(v.Cup.Starts, 0).UTC()
	return v.T("starts_at", v.Date(v.Cup.Starts), at.Format("15:04"))
}

// Countdown says how far off the start is, for a reader in any time zone.
func (v view) Countdown() (string, error) {
	const minute, hour, day = 60, 60, 24
	minutes := (v.Cup.Starts - v.Cup.Now + minute - 1) / minute
	switch hours := minutes / hour; {
	case minutes <= 0:
		return "", nil
	case hours >= day:
		return v.T("in_days", hours/day, hours%day)
	case hours > 0:
		return v.T("in_hours", hours, minutes%hour)
	}
	return v.T("in_minutes", minutes)
}

// Round names one of a cup's rounds.
func (v view) Round(index int) (string, error) {
	named := []string{"final", "semi_finals", "quarter_finals"}
	if left := len(v.Cup.Rounds) - 1 - index; left < len(named) {
		return v.T(named[left])
	}
	return v.T("round_of", 2*len(v.Cup.Rounds[index]))
}

// Seated returns the names of some of the cup's seats.
func (v view) Seated(seats []int) string {
	all := make([]string, len(seats))
	for i, number := range seats {
		empty := v.texts["deleted"]
		if v.Series() && !v.Cup.Over() {
			empty = v.texts["free_seat"]
		}
		all[i] = cmp.Or(v.Cup.Seats[number].Name, v.Cup.Reservation(number), empty)
	}
	return strings.Join(all, v.texts["and"])
}

// Met reports whether a pairing has two sides, and so a score.
func (view) Met(p ws.Pairing) bool { return len(p.Sides[0].Seats) > 0 && len(p.Sides[1].Seats) > 0 }

// Pictured reports whether the cup's first map is the same in each game, and so has a picture.
func (v view) Pictured() bool {
	_, _, random := catalog.ParseRandom(v.Cup.Maps[0])
	return !random
}

// Ordinal counts from 1.
func (view) Ordinal(index int) int { return index + 1 }
