package rules

// MaxTier is the highest tier of a kind or an upgrade. The lowest is 1.
const MaxTier = 5

// spreadTiers raises each kind and upgrade to the tier of what it cannot be had without: the
// buildings that it needs, and the lowest of those that make it.
func (r *Rules) spreadTiers() {
	for raised := true; raised; {
		raised = false
		makers := r.lowestMakers()
		for i := range r.Kinds {
			k := &r.Kinds[i]
			if k.Queue == NoQueue {
				continue
			}
			if tier := max(makers[k.MadeIn()], r.highestTier(k.Needs)); tier > k.Tier {
				k.Tier, raised = tier, true
			}
		}
	}
	for i := range r.Upgrades {
		u := &r.Upgrades[i]
		u.Tier = max(r.Kinds[u.At].Tier, r.highestTier(u.Needs))
	}
}

// lowestMakers returns the lowest tier of a producer of each queue, or 0.
func (r *Rules) lowestMakers() map[Queue]int32 {
	lowest := map[Queue]int32{}
	for i := range r.Kinds {
		k := &r.Kinds[i]
		for q := range k.Products {
			if tier, known := lowest[q]; !known || k.Tier < tier {
				lowest[q] = k.Tier
			}
		}
	}
	return lowest
}

func (r *Rules) highestTier(kinds []KindID) (tier int32) {
	for _, id := range kinds {
		tier = max(tier, r.Kinds[id].Tier)
	}
	return tier
}

// TopTier returns the highest tier that the rules use.
func (r *Rules) TopTier() (tier int32) {
	for i := range r.Kinds {
		tier = max(tier, r.Kinds[i].Tier)
	}
	return tier
}
