package sim

import (
	"slices"

	"ironstep/sim/internal/script"
	"ironstep/sim/rules"
)

// Holdings sums up what one player owns. It is derived from the entities and passengers at
// the end of every step.
type Holdings struct {
	Owned     [rules.MaxKinds]uint16 // by KindID
	Producers [rules.Queues]int32    // finished producers of each queue but that of ships: see ProducersOf
	PowerMade int32
	PowerUsed int32
	// Super is the player's oldest superweapon, or nil.
	//
	// Deprecated: a player can have several. Use World.AppendSupers.
	Super *rules.Kind

	working    [rules.MaxKinds]bool      // kinds of which a building has finished rising
	shipyards  int32                     // finished producers of ships
	frozen     [rules.AllQueues]int32    // the Producers that are being erased, or are disabled
	running    [rules.MaxKinds]bool      // the working kinds of which one is not frozen
	supers     [rules.MaxSuperweapons]ID // the oldest of each kind
	superSlots int32                     // how many more of those it may have
	options    Options
	locks      script.Locks
	rearms     bool // has a finished airfield
	captures   bool // has a unit that captures
	total      int32
	radar      bool
	alive      bool // owns something that staves off defeat
}

// LowPower reports whether the player uses more power than it makes.
func (h *Holdings) LowPower() bool { return h.PowerUsed > h.PowerMade }

// Radar reports whether the player has a working radar. In a grand battle all have.
func (h *Holdings) Radar() bool { return h.radar && !h.LowPower() || h.options.GrandBattle > 0 }

// Has reports whether the player has a finished building of kind k.
func (h *Holdings) Has(k rules.KindID) bool { return h.working[k] }

// ProducersOf returns how many finished producers a queue has. q must not be NoQueue.
func (h *Holdings) ProducersOf(q rules.Queue) int32 { return *h.producers(q) }

func (h *Holdings) producers(q rules.Queue) *int32 {
	if q == rules.ShipQueue {
		return &h.shipyards
	}
	return &h.Producers[q]
}

// CanProduce returns why a player of faction f cannot build k, or Accepted.
func (h *Holdings) CanProduce(f rules.FactionID, k *rules.Kind) Refusal {
	switch {
	case k.Queue == rules.NoQueue || k.Faction != rules.AnyFaction && k.Faction != f:
		return WrongFaction
	case !h.Allows(k):
		return Forbidden
	case h.ProducersOf(k.MadeIn()) == 0:
		return NoProducer
	case !h.hasRoom(k), k.Super.Effect != rules.NoEffect && (h.superSlots == 0 || h.Owned[k.Index] > 0):
		return AtLimit
	case !h.hasAll(k.Needs):
		return NeedsTech
	}
	return Accepted
}

// Allows reports whether neither the options nor a mission keep the player from building k.
func (h *Holdings) Allows(k *rules.Kind) bool {
	return h.options.Allows(k) && !h.locks.Kinds.Has(int32(k.Index))
}

// AllowsUpgrade is Allows for research.
func (h *Holdings) AllowsUpgrade(u *rules.Upgrade) bool {
	return h.options.allowsTier(u.Tier) && !h.locks.Upgrades.Has(u.Index)
}

func (h *Holdings) hasRoom(k *rules.Kind) bool {
	return (k.Limit == 0 || int32(h.Owned[k.Index]) < k.Limit) && h.total < MaxOwned
}

func (h *Holdings) hasAll(needs []rules.KindID) bool {
	return !slices.ContainsFunc(needs, func(need rules.KindID) bool { return !h.Has(need) })
}

func (h *Holdings) count(k *rules.Kind) {
	h.Owned[k.Index]++
	h.total++
}

func (h *Holdings) addSuper(id ID, k *rules.Kind) {
	if h.superSlots == 0 || h.Owned[k.Index] > 1 {
		return
	}
	h.superSlots--
	h.supers[slices.Index(h.supers[:], 0)] = id
	if h.Super == nil {
		h.Super = k
	}
}

// StavesOffDefeat reports whether the player is still in the match while it owns an entity of kind k.
func (h *Holdings) StavesOffDefeat(k *rules.Kind) bool {
	if h.options.GrandBattle > 0 {
		return k.Class != rules.Building
	}
	if k.Class != rules.Building {
		return k.DeploysTo != rules.NoKind
	}
	return !k.IsWall() && !k.House && (!h.options.ShortGame || k.IsProducer())
}

func (h *Holdings) add(e *Entity, k *rules.Kind, risen bool) {
	h.count(k)
	h.alive = h.alive || h.StavesOffDefeat(k)
	if k.Class != rules.Building {
		h.captures = h.captures || k.Captures
		return
	}
	if k.Super.Effect != rules.NoEffect {
		h.addSuper(e.ID, k)
	}
	if !risen {
		return
	}
	frozen := e.frozen()
	// One that is frozen still counts as owned, so that nothing is cancelled, but it does nothing.
	h.working[k.Index] = true
	h.rearms = h.rearms || k.Rearms
	h.PowerUsed += max(-k.Power, 0)
	if !frozen {
		h.running[k.Index] = true
		h.radar = h.radar || k.Radar
		h.PowerMade += max(k.Power, 0)
	}
	for q := range k.Products {
		if *h.producers(q)++; frozen {
			h.frozen[q]++
		}
	}
}

// busy returns how many producers work on a queue.
func (h *Holdings) busy(q rules.Queue) int32 { return h.ProducersOf(q) - h.frozen[q] }

func (w *World) countHoldings() {
	for seat := range w.players {
		w.holdings[seat] = Holdings{options: w.Options(), superSlots: max(w.rules.Economy.Superweapons, 1)}
		if w.mission != nil {
			w.holdings[seat].locks = w.parts[seat].locks
		}
	}
	for i := range w.entities {
		if e := &w.entities[i]; e.Owner != Neutral {
			w.holdings[e.Owner].add(e, &w.rules.Kinds[e.Kind], w.risen(e))
		}
	}
	for i := range w.passengers {
		p := &w.passengers[i]
		w.holdings[p.Owner].add(&p.Entity, &w.rules.Kinds[p.Kind], true)
	}
}
