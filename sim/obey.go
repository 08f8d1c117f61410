package sim

import (
	"cmp"
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// member is one of the entities that an order names.
type member struct {
	*Entity
	kind  *rules.Kind
	task  Task
	from  fixed.Vec // where it will be when the task begins
	key   int64     // for sorting
	waits bool
	full  bool
}

func sortMembers(group []member) {
	slices.SortFunc(group, func(a, b member) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.ID, b.ID)) })
}

// obey checks and carries out each order.
func (w *World) obey(orders []Order) {
	for i := range orders {
		o := &orders[i]
		reason := w.dispatch(o)
		if reason == Accepted {
			w.players[o.Seat].Stats.Orders++
			continue
		}
		kind := rules.NoKind
		if o.Verb.traits().production && w.isKind(o.Kind) {
			kind = o.Kind
		}
		w.refuse(o.Seat, o.Verb, kind, reason)
	}
}

func (w *World) refuse(seat Seat, verb Verb, kind rules.KindID, reason Refusal) {
	w.emit(Event{Type: Refused, Seat: seat, Verb: verb, Kind: kind, Reason: reason})
}

func (w *World) dispatch(o *Order) Refusal {
	switch {
	case !w.isSeat(o.Seat) || o.Verb <= NoVerb || o.Verb >= Verbs || len(o.Units) > MaxEntities:
		return Malformed
	case w.players[o.Seat].Defeated() || w.Outcome().Over:
		return OutOfPlay
	case !w.validPoints(o.To, o.From):
		return OffMap
	case !w.muster(o):
		return NotYours
	case o.Verb.IsTask():
		return w.command(o)
	case o.Verb.traits().production:
		return w.manageQueue(o)
	}
	switch o.Verb {
	case SetStance:
		return w.setStance(o)
	case Rally:
		return w.setRally(o)
	case Sell:
		return w.sell()
	case Repair:
		return w.toggleRepair()
	case Superweapon:
		return w.fireSuperweapon(o)
	case Research:
		return w.startResearch(o)
	case CancelResearch:
		return w.cancelResearch(o)
	case GiveCredits:
		return w.giveCredits(o)
	case GiveUnits:
		return w.giveUnits(o)
	case Surrender:
		return w.surrender(o.Seat)
	case Choose:
		return w.choose(o.Seat, o.Count)
	case Signal:
		return w.signal(o)
	}
	return Malformed
}

// muster gathers an order's living entities in w.members, each once, and
// reports whether all are the sender's.
func (w *World) muster(o *Order) bool {
	w.members = w.members[:0]
	for _, id := range o.Units {
		if e := w.Entity(id); e != nil {
			if e.Owner != o.Seat {
				return false
			}
			if w.endErrand(e) {
				w.members = append(w.members, member{Entity: e, kind: w.kind(e)})
			}
		}
	}
	sortMembers(w.members)
	w.members = slices.CompactFunc(w.members, func(a, b member) bool { return a.ID == b.ID })
	return true
}

// keep narrows w.members to the kinds that are able, and reports whether any are left.
func (w *World) keep(able func(*rules.Kind) bool) bool {
	w.members = slices.DeleteFunc(w.members, func(m member) bool { return !able(m.kind) })
	return len(w.members) > 0
}

func isBuilding(k *rules.Kind) bool { return k.Class == rules.Building }

func (w *World) setStance(o *Order) Refusal {
	if o.Stance < 0 || o.Stance >= Stances {
		return Malformed
	}
	if !w.keep(func(k *rules.Kind) bool { return len(k.Weapons) > 0 }) {
		return NoUnits
	}
	for _, m := range w.members {
		m.Stance = o.Stance
	}
	return Accepted
}
