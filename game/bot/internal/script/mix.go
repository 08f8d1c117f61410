package script

import (
	"fmt"
	"slices"
	"strings"

	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Roles stand in a unit mix for whatever kinds fill them, under any rules.
const (
	tanks    = "tanks"
	infantry = "infantry"
	aircraft = "aircraft"
	fastest  = "fastest"
	nothing  = "nothing"
)

var roles = [...]string{tanks, infantry, aircraft, fastest, nothing}

// Check returns an error if the plan's unit mix names something that is no role, and no unit that can be built.
func (p Plan) Check(r *rules.Rules) error {
	for i, pick := range p.picks {
		if k := r.Kind(pick); !slices.Contains(roles[:], pick) && (k == nil || k.Class == rules.Building || k.Queue == rules.NoQueue) {
			return fmt.Errorf("%s is %.40q; it must be the id of a unit, or one of %s", slotNames[i], pick, strings.Join(roles[:], ", "))
		}
	}
	return nil
}

// Recruits returns the ids of the kinds with which a faction can attack a base on land.
func Recruits(r *rules.Rules, faction rules.FactionID) (ids []string) {
	for _, k := range recruits(arsenal.NewKit(r, faction, sim.Options{})) {
		ids = append(ids, k.ID)
	}
	return ids
}

func recruits(kit *arsenal.Kit) []*rules.Kind {
	if kit.Captor == nil {
		return kit.Fighters
	}
	return append(slices.Clone(kit.Fighters), kit.Captor)
}

// cast returns the kinds that fill a slot. Where the faction has none, tanks stand in, and failing those all its fighters.
func cast(kit *arsenal.Kit, pick string) (kinds []*rules.Kind) {
	for _, k := range recruits(kit) {
		fights := arsenal.IsFighter(k)
		switch {
		case pick == k.ID,
			pick == tanks && fights && k.Class == rules.Vehicle && k.Armour == rules.HeavyArmour && len(k.Needs) == 0,
			pick == infantry && fights && k.Class == rules.Infantry && len(k.Needs) == 0,
			pick == aircraft && fights && k.Class == rules.Aircraft:
			kinds = append(kinds, k)
		case pick == fastest && fights && k.Class != rules.Aircraft && (kinds == nil || k.Speed > kinds[0].Speed):
			kinds = []*rules.Kind{k}
		}
	}
	switch {
	case kinds != nil || pick == nothing:
		return kinds
	case pick != tanks:
		return cast(kit, tanks)
	}
	return kit.Fighters
}

// mix keeps the money for units in the plan's shares.
type mix struct {
	kinds  [slots][]*rules.Kind
	bought [rules.MaxKinds]int64 // credits, by kind
	spent  [slots]int64
}

// lead returns the slot that has whatever money supportSlot has not.
func (p *Player) lead() int {
	if p.past(switchDial) {
		return lateSlot
	}
	return mainSlot
}

// wanted returns the slots in use, the one that is furthest behind its share first.
func (p *Player) wanted() []int {
	lead, share := p.lead(), int64(p.plan.dials[shareDial])
	switch spent := &p.mix.spent; {
	case share == 0:
		return []int{lead}
	case spent[supportSlot]*100 < share*p.mix.total():
		return []int{supportSlot, lead}
	}
	return []int{lead, supportSlot}
}

func (m *mix) total() int64 { return m.spent[mainSlot] + m.spent[supportSlot] + m.spent[lateSlot] }

// next returns the kind of a slot on which the least has been spent, or nil if the slot is empty.
func (m *mix) next(slot int) (best *rules.Kind) {
	for _, k := range m.kinds[slot] {
		if best == nil || m.bought[k.Index] < m.bought[best.Index] {
			best = k
		}
	}
	return best
}

func (m *mix) buy(slot int, k *rules.Kind, count int32) {
	m.bought[k.Index] += int64(k.Cost) * int64(count)
	m.spent[slot] += int64(k.Cost) * int64(count)
}
