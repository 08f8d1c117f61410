//go:build !js

package quick

import (
	"cmp"
	"math"
	"slices"
	"time"

	"ironstep/net/wire"
	"ironstep/server/internal/community"
	"ironstep/server/internal/database"
)

// maxArrivals is how many new searches a pass takes, so that a crowd does not hold the database for long.
const maxArrivals = 200

// request is a seeker with its wish as a pass found it.
type request struct {
	*seeker
	wish wish
}

// pass is one transaction's work: the wishes of one server's seekers go into the tickets, all tickets move
// on, and the seekers learn how theirs stand.
type pass struct {
	*board
	tx       *database.Tx
	arrivals int
	refusals map[*seeker]*wire.Refusal
	agreed   [][]*ticket // the offers that this server is to open rooms for
}

func runPass(tx *database.Tx, requests []request, opened map[string]bool, vacancies int) (*pass, error) {
	b, err := loadBoard(tx, moment(time.Now().UnixMilli()))
	if err != nil {
		return nil, err
	}
	p := &pass{board: b, tx: tx, refusals: map[*seeker]*wire.Refusal{}}
	b.notePlaced(opened)
	for _, r := range requests {
		if err := p.follow(r); err != nil {
			return nil, err
		}
	}
	p.agreed = b.settle()
	blocks, err := b.loadBlocks(tx)
	if err != nil {
		return nil, err
	}
	b.pair(vacancies, blocks)
	return p, b.store(tx)
}

// held returns the ticket that a seeker holds, or nil.
func (p *pass) held(s *seeker) *ticket {
	if t := p.tickets[s.player]; t != nil && t.holder == s.id {
		return t
	}
	return nil
}

// follow makes a player's ticket agree with a wish.
func (p *pass) follow(r request) error {
	w := r.wish
	if !w.gone && p.held(r.seeker) == nil {
		if err := p.attach(r); err != nil {
			return err
		}
	}
	switch t := p.held(r.seeker); {
	case t == nil:
	case w.gone:
		p.release(t, w.left)
	default:
		if t.faction, t.vetoes = w.Faction, validVetoes(t.mode, w.Vetoes); t.stage == offered && t.offer == w.accepted {
			t.stage = accepted
		}
		if p.now.since(t.seen) >= vouchTime {
			t.seen = p.now
		}
	}
	return nil
}

// attach gives a seeker its player's ticket, or a refusal, or leaves it for the next pass.
func (p *pass) attach(r request) error {
	old := p.tickets[r.player]
	switch {
	case old == nil:
	case old.present(p.now) && (r.attached || old.search != r.search && !r.Hello.Window.Move):
		p.refusals[r.seeker] = wire.Refuse(wire.RefusedSeekingElsewhere, "")
		return nil
	case old.search == r.search && old.stage != out && p.fitsParty(old):
		// It has come back after a cut, in which it may have missed the ready check.
		if old.holder, old.seen = r.id, p.now; old.stage == offered || old.stage == accepted {
			old.enter(waiting, 0)
		}
		return nil
	}
	if p.arrivals == maxArrivals {
		return nil
	}
	p.arrivals++
	return p.enlist(r, old)
}

// friends returns the others who are in a party.
func (p *pass) friends(party, player string) []*ticket {
	if party == "" {
		return nil
	}
	return slices.DeleteFunc(p.parties()[party], func(t *ticket) bool { return t.player == player })
}

// fitsParty reports that a ticket's party, if it has one, still has a place for it.
func (p *pass) fitsParty(t *ticket) bool {
	friends := p.friends(t.party, t.player)
	return len(friends) == 0 || len(friends) < partySize && friends[0].mode == t.mode
}

// enlist gives a seeker a new ticket, in place of any old one of its player.
func (p *pass) enlist(r request, old *ticket) (err error) {
	t := &ticket{
		player: r.player, key: r.Key.Public, search: r.search, holder: r.id, mode: r.wish.Mode, party: r.wish.Party, level: r.wish.level,
		stage: waiting, since: p.now, seen: p.now,
	}
	if friends := p.friends(t.party, t.player); len(friends) >= partySize {
		p.refusals[r.seeker] = wire.Refuse(wire.RefusedPartyFull, "")
		return nil
	} else if len(friends) > 0 {
		t.mode, t.level = friends[0].mode, friends[0].level
	}
	t.name, t.rating, err = community.Enlist(p.tx, r.Key, r.Hello.Name, cmp.Or(t.mode.Queue(), wire.Queue1v1))
	if refusal := refusalFor(err); refusal != nil {
		p.refusals[r.seeker] = refusal
		return nil
	}
	if old != nil {
		if p.release(old, false); old.stage == waiting || old.stage == out {
			t.due = old.due
		}
	}
	p.tickets[t.player] = t
	return err
}

// view is what a pass has to tell.
type view struct {
	now     moment
	offers  map[int64][]*ticket
	parties map[string][]*ticket
	waiting map[wire.Mode]int
	online  int
	full    bool // no room can be opened
}

func (p *pass) view(online int, full bool) *view {
	v := &view{now: p.now, offers: p.offers(), parties: p.parties(), waiting: map[wire.Mode]int{}, full: full}
	all := 0
	for _, t := range p.tickets {
		if t.present(p.now) && t.stage != placed {
			v.waiting[t.mode]++
			all++
		}
	}
	v.online = max(online, all)
	return v
}

func (v *view) describe(t *ticket) wire.Ticket {
	m := wire.Ticket{
		Stage: wire.StageSeeking, Mode: t.mode, Name: t.name, Rating: int(math.Round(t.rating.Value)), Provisional: t.rating.Provisional(),
		Online: v.online, Waiting: v.waiting[t.mode], Offer: uint64(t.offer),
	}
	for _, friend := range v.parties[t.party] {
		if friend != t {
			m.Friend = friend.name
		}
	}
	switch {
	case t.stage == placed:
		m.Stage, m.Room = wire.StageFound, t.room
	case t.inOffer():
		v.describeOffer(t, &m)
	case t.party != "" && m.Friend == "":
		m.Stage = wire.StageAlone
	case v.full:
		m.Stage = wire.StageStalled
	}
	return m
}

func (v *view) describeOffer(t *ticket, m *wire.Ticket) {
	if m.Stage = wire.StageAccepted; t.stage == offered {
		m.Stage = wire.StageOffered
	}
	if t.stage != placing {
		m.SecondsLeft = int(math.Ceil(t.due.since(v.now).Seconds()))
	}
	for _, other := range v.offers[t.offer] {
		if other.stage != offered {
			m.Accepted++
		}
	}
	if t.mode == wire.ModeCoop {
		m.Level = levelOf(v.offers[t.offer]).String()
	}
}
