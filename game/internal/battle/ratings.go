package battle

import (
	"math"
	"time"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/sim"
)

// Ratings is the server that has rated a match.
type Ratings interface {
	// Of returns a match as far as the server has told of it, in each pass. It reports false if it never will.
	Of(id uint64) (ws.Match, bool)
	Blocked(wire.PlayerID) bool
	SetBlocked(ws.MatchPlayer, bool)
}

const (
	ratingRow, ratingWidth = 56, 320
	// rollTime is how long a rating takes to count to its new value.
	rollTime = 1200 * time.Millisecond
)

// ratingCards is the result's part on what a rated match has done to its players.
type ratingCards struct {
	*state
	source Ratings // or nil

	columns int
	rated   ws.Match
	since   time.Duration // when it came
}

// height asks the server, and returns what place will take: nothing, unless the match is rated and over.
func (c *ratingCards) height(width float64) float64 {
	header := c.match.Header()
	if c.source == nil || header.Arranged.Queue == wire.Unrated || !c.view.Outcome.Over {
		return 0
	}
	rated, known := c.source.Of(header.ID)
	if !known {
		return 0
	}
	if c.rated = rated; !c.counted() {
		c.since = c.now
	}
	c.columns = min(max(int(width/ratingWidth), 1), 2)
	return math.Ceil(float64(len(c.players))/float64(c.columns))*(ratingRow+6) + 2
}

func (c *ratingCards) counted() bool {
	return len(c.rated.Players) == len(c.players) && !c.rated.Pending
}

// place fills what height has asked for.
func (c *ratingCards) place(r ui.Rect) {
	u, columns := c.u, c.columns
	switch note := (ui.Style{Size: 13, Color: ui.Dim, Align: ui.Center}); {
	case r.Empty():
	case !c.counted():
		u.Text(r, c.T("ranks.counting"), note)
	case !c.rated.Rated:
		u.Text(r, c.T("ranks.not_counted"), note)
	default:
		for seat, p := range c.rated.Players {
			row := ui.Rect{X: r.X, Y: r.Y + float64(seat/columns)*(ratingRow+6), W: r.W, H: ratingRow}
			c.card(row.Column(seat%columns, columns, 6), sim.Seat(seat), p)
		}
	}
}

func (c *ratingCards) card(r ui.Rect, seat sim.Seat, p ws.MatchPlayer) {
	u, player := c.u, ws.ParsePlayer(p.ID)
	u.GradientX(r, c.seats.Color(seat).Alpha(0.18), ui.Well)
	if player == c.Player() {
		u.Outline(r, 0, 1, ui.Accent.Alpha(0.7))
	}
	r = r.Pad(10, 6)
	if blocked := c.source.Blocked(player); c.seated() && player != 0 && player != c.Player() {
		block := ui.Button{Icon: iconBlock, Look: ui.Ghost, Tip: c.T("ranks.block"), Selected: blocked}
		if blocked {
			block.Tip = c.T("ranks.unblock")
		}
		if u.Button("result.block"+p.ID, r.CutRight(r.H), block) {
			c.source.SetBlocked(p, !blocked)
		}
		r.CutRight(4)
	}
	rolled := 1 - math.Pow(1-min(float64(c.now-c.since)/float64(rollTime), 1), 3)
	change, color := screen.RatingChange(p.Change)
	u.Text(r.CutRight(48), change, ui.Style{Size: 15, Bold: true, Color: color, Align: ui.Right, Tabular: true})
	now := screen.Rating(p.Rating+int(math.Round(rolled*float64(p.Change))), p.Provisional)
	u.Text(r.CutRight(76), now, ui.Style{Size: 22, Bold: true, Align: ui.Right, Tabular: true})
	u.Text(r.CutTop(24), c.seats.Name(seat), ui.Style{Bold: true})
	note := c.T("ranks.was", c.rated.Queue, p.Rating)
	if p.Presence != "" {
		note = c.Lang.Or("ranks.presence."+p.Presence, note)
	}
	u.Text(r, note, ui.Style{Size: 12, Color: ui.Dim})
}

const iconBlock ui.Icon = "c 12 12 8; l 6.5 6.5 17.5 17.5"
