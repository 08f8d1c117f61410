package battle

import (
	"slices"
	"strconv"

	"ironstep/game/internal/kit/ui"
	"ironstep/net/wire"
	"ironstep/sim"
)

const ownerWidth, nameWidth = 480, 190

// ownerDialog is what a room's owner can do during its match: lock the room, hand it on, and kick.
type ownerDialog struct {
	*state
	notices *notices
	kicking member // whom the owner is being asked about, if anyone
}

// member is another human in the room.
type member struct {
	id        wire.MemberID
	name      string
	seat      int // or wire.NoSeat
	connected bool
}

// room returns the match's room if the player owns it, and the others in it.
func (d *ownerDialog) room() (room *wire.Room, others []member) {
	if d.match.Room() == nil {
		return nil, nil
	}
	room, you := d.match.Room().State()
	if room == nil || room.Owner != you || room.State == wire.RoomLobby {
		return nil, nil
	}
	for i, s := range room.Seats {
		if s.Holder == wire.SeatHuman {
			others = append(others, member{s.Member, s.Name, i, s.Connected})
		}
	}
	for _, w := range room.Watchers {
		others = append(others, member{w.Member, w.Name, wire.NoSeat, true})
	}
	return room, slices.DeleteFunc(others, func(m member) bool { return m.id == you })
}

func (d *ownerDialog) offered() bool {
	room, _ := d.room()
	return room != nil
}

func (d *ownerDialog) request(m wire.Message) {
	if !d.match.Room().Do(m) {
		d.notices.refuse(d.T("cannot.offline"))
	}
}

// update places the dialog, and reports whether it has closed.
func (d *ownerDialog) update() (closed bool) {
	room, others := d.room()
	if room == nil {
		d.kicking = member{}
		return true
	}
	if d.kicking.id != 0 {
		d.confirmKick()
		return false
	}
	u := d.u
	const noteHeight, rowGap = 44, 6
	height := ui.DialogChrome + noteHeight + float64(1+max(len(others), 1))*(u.RowHeight()+rowGap)
	return u.Dialog("room", d.T("owner.title"), ownerWidth, height, func(r ui.Rect) {
		u.Form("room", r, func(f *ui.Form) {
			if locked := room.Locked; f.Toggle("lock", d.T("owner.lock"), &locked) {
				d.request(&wire.SetLock{Locked: locked})
			}
			f.Note(d.T("owner.lock_note"))
			if len(others) == 0 {
				u.Text(f.Space(u.RowHeight()), d.T("owner.alone"), ui.Style{Color: ui.Dim})
			}
			for _, m := range others {
				d.placeMember(f.Space(u.RowHeight()), m)
			}
		})
	})
}

func (d *ownerDialog) placeMember(r ui.Rect, m member) {
	u, id := d.u, "room.member"+strconv.Itoa(int(m.id))
	kick := ui.Button{Label: d.T("table.kick"), Icon: ui.IconExit}
	handOver := ui.Button{Label: d.T("table.hand_over"), Icon: ui.IconCrown, Disabled: !m.connected}
	if u.ButtonWidth(kick)+u.ButtonWidth(handOver) > r.W-nameWidth {
		kick.Label, kick.Tip = "", kick.Label
		handOver.Label, handOver.Tip = "", handOver.Label
	}
	if u.Button(id+".kick", r.CutRight(max(u.ButtonWidth(kick), r.H)), kick) {
		d.kicking = m
	}
	r.CutRight(6)
	if u.Button(id+".hand_over", r.CutRight(max(u.ButtonWidth(handOver), r.H)), handOver) {
		d.request(&wire.HandOver{Member: m.id})
	}
	style := ui.Style{Bold: true}
	if !m.connected {
		style.Color = ui.Dim
	}
	if mark := r.CutLeft(24); m.seat == wire.NoSeat {
		u.Icon(ui.IconEye, mark.Centered(18, 18), ui.Dim)
	} else {
		u.Icon(ui.IconPerson, mark.Centered(18, 18), d.seats.Color(sim.Seat(m.seat)))
	}
	u.Text(r.Pad(4, 0), m.name, style)
}

func (d *ownerDialog) confirmKick() {
	question := d.T("owner.kick_player", d.kicking.name)
	if d.kicking.seat == wire.NoSeat {
		question = d.T("owner.kick_spectator", d.kicking.name)
	}
	yes, answered := d.u.Ask("kick", ui.Question{Title: d.T("table.kick"), Text: question, Back: d.T("battle.back")})
	if yes {
		d.request(&wire.Kick{Member: d.kicking.id})
	}
	if answered {
		d.kicking = member{}
	}
}
