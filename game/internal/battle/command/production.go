package command

import (
	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// State is how a kind stands in the sidebar.
type State uint8

const (
	Locked    State = iota // it cannot be built yet
	Available              // none is queued
	Waiting                // queued behind something else
	Building
	Paused
	Ready // a building that waits to be placed
)

// Item is one card of the sidebar.
type Item struct {
	Kind     *rules.Kind
	State    State
	Refusal  sim.Refusal // why no more can be queued
	Queued   int
	Progress fixed.Num
}

// ItemOf returns how k, which has a queue, stands for the view's own player.
func ItemOf(v *fog.View, k *rules.Kind) Item {
	item := Item{Kind: k, Refusal: v.CanProduce(k)}
	queue := v.Players[v.Seat].Queue(k.MadeIn())
	for _, job := range queue.Jobs {
		if job.Kind == k.Index {
			item.Queued += int(job.Count)
		}
	}
	switch {
	case item.Queued == 0 && item.Refusal != sim.Accepted:
		item.State = Locked
	case item.Queued == 0:
		item.State = Available
	case queue.Jobs[0].Kind != k.Index:
		item.State = Waiting
	case queue.Progress >= fixed.One && !isUnit(k):
		item.State, item.Progress = Ready, fixed.One
	case queue.Paused():
		item.State, item.Progress = Paused, queue.Progress
	default:
		item.State, item.Progress = Building, queue.Progress
	}
	return item
}

// After returns the item as it will stand once some orders have been played. It does not foresee refusals,
// apart from the kind's limit.
func (item Item) After(v *fog.View, orders []sim.Order) Item {
	k, before := item.Kind, item.Queued
	for _, o := range orders {
		count, own := int(max(o.Count, 1)), o.Kind == k.Index
		fits := k.Limit == 0 || item.Queued+count+int(v.Players[v.Seat].Holdings.Owned[k.Index]) <= int(k.Limit)
		switch {
		case o.Verb == sim.Produce && own && fits:
			item.Queued += count
		case o.Verb == sim.Cancel && own:
			item.Queued = max(item.Queued-count, 0)
		case o.Verb == sim.Place && own && item.State == Ready:
			item.Queued, item.State = item.Queued-1, Waiting
		case o.Verb == sim.Pause && own && item.State == Building:
			item.State = Paused
		case o.Verb == sim.Resume && own && item.State == Paused:
			item.State = Building
		}
		if item.Queued == 0 && item.State != Locked {
			item.State = Available
		} else if item.Queued > before && item.State == Available {
			item.State = Waiting
		}
		before = item.Queued
	}
	return item
}

// Catalogue appends to items all that the view's own player's faction builds in one queue.
// The order never changes, so neither do the hotkeys. What a mission has locked is left out, until it is unlocked.
func Catalogue(items []Item, v *fog.View, queue rules.Queue) []Item {
	for i := range v.Rules.Kinds {
		k := &v.Rules.Kinds[i]
		if k.MadeIn() == queue && v.CanProduce(k) != sim.WrongFaction && (!v.Options.Allows(k) || v.Players[v.Seat].Holdings.Allows(k)) {
			items = append(items, ItemOf(v, k))
		}
	}
	return items
}

// Head returns what a queue of the view's own player is working on.
func Head(v *fog.View, queue rules.Queue) (Item, bool) {
	jobs := v.Players[v.Seat].Queue(queue).Jobs
	if len(jobs) == 0 {
		return Item{}, false
	}
	return ItemOf(v, &v.Rules.Kinds[jobs[0].Kind]), true
}

// Missing returns the buildings that the view's own player must put up before k can be built.
func Missing(v *fog.View, k *rules.Kind) []*rules.Kind {
	me := &v.Players[v.Seat]
	var missing []*rules.Kind
	for i := range v.Rules.Kinds {
		maker := &v.Rules.Kinds[i]
		ours := maker.Faction == rules.AnyFaction || maker.Faction == me.Faction
		if me.Holdings.ProducersOf(k.MadeIn()) == 0 && maker.Produces(k.MadeIn()) && ours && missing == nil {
			missing = append(missing, maker)
		}
	}
	for _, need := range k.Needs {
		if n := &v.Rules.Kinds[need]; !me.Holdings.Has(need) && (missing == nil || missing[0] != n) {
			missing = append(missing, n)
		}
	}
	return missing
}
