package atlas

import (
	"cmp"
	"math"
	"slices"

	"ironstep/render/internal/bake"
)

func (a *Atlas) choose(k key, s *slot) *Picture {
	shot := a.wanted(k)
	if s.own.is(shot) {
		return s.own
	}
	best, wrong := a.nearest(k, shot)
	urgent := best == nil || s.own == nil && wrong >= 1 && a.work < hurry*a.budget
	if a.budget == Unlimited || urgent && !a.full {
		if a.makeNow(k, shot); s.own.is(shot) {
			return s.own
		}
		best, wrong = a.nearest(k, shot)
	}
	if best == nil {
		best, wrong = a.fillReserve(k, shot), 1
	}
	a.wishes = append(a.wishes, wish{key: k, wrong: wrong})
	return best
}

// makeNow bakes a rough picture at once, or under an Unlimited budget the finest that finds room.
func (a *Atlas) makeNow(k key, shot bake.Shot) {
	if old := a.slot(k).own; old != nil && old.used == a.frame {
		return // it has stood in for another, and must stay where it is
	}
	rough, spared := roughReach/k.part.Span, 0
	if a.budget != Unlimited {
		// The last frame's pictures are likely to be drawn later in this one.
		shot.Scale, spared = min(shot.Scale, rough), 1
	}
	for a.bakeNow(k, shot); !a.replace(k, shot, &a.quick, spared); a.bakeNow(k, shot) {
		if a.full = true; shot.Scale <= rough {
			return
		}
		shot.Scale /= 2
	}
}

// nextShot returns the shot to bake for a wish. A large picture is drafted first if its stand-in is poor, so that
// a whole screen gets clear before any of it gets sharp.
func (a *Atlas) nextShot(w wish) bake.Shot {
	shot, own := a.wanted(w.key), a.slot(w.key).own
	draft := draftReach / w.part.Span
	if w.wrong >= worthDraft && shot.Scale > 1.7*draft && (own == nil || own.Pitch != shot.Pitch || own.Body.Scale < draft) {
		shot.Scale = draft
	}
	return shot
}

// nearest returns the picture of a part that is most like a shot, and how wrong it looks: 1 is plainly wrong.
func (a *Atlas) nearest(k key, shot bake.Shot) (best *Picture, wrong float32) {
	album, pose, m := &a.albums[k.part.ID], k.part.Pose(k.frame), k.part.Model
	perFacing := 2 * 2 * math.Pi / float32(m.Facings)
	if m.Loose {
		perFacing = 0.02
	}
	best, wrong = album.reserve, 100
	for _, p := range album.pictures {
		turn := (p.key.facing - k.facing + m.Facings) % m.Facings
		w := float32(min(turn, m.Facings-turn))*perFacing + max(p.Pitch-shot.Pitch, shot.Pitch-p.Pitch) +
			0.9*(1-min(p.Body.Scale/shot.Scale, 2*shot.Scale/p.Body.Scale, 1))
		if w < wrong {
			if w += k.part.Distance(&p.pose, &pose); w < wrong {
				best, wrong = p, w
			}
		}
	}
	return best, wrong
}

func (a *Atlas) bakeNow(k key, shot bake.Shot) {
	a.quick.Mesh.Build(k.part, k.frame)
	started := a.quick.Start(shot)
	work, _ := a.quick.Step(math.MaxInt32)
	a.work = min(a.work+started+work, math.MaxInt32/2)
}

// rankWishes puts first the stand-ins that are plainly bad, and then those that are drawn most for how bad they
// are: one picture sharpens a whole forest.
func (a *Atlas) rankWishes() {
	for i := range a.wishes {
		w := &a.wishes[i]
		if w.worth = w.wrong * float32(min(a.slot(w.key).uses, 100)); w.wrong >= plainlyBad {
			w.worth += 100
		}
	}
	slices.SortFunc(a.wishes, func(x, y wish) int { return cmp.Compare(y.worth, x.worth) })
}

// grantWishes bakes what the last frame lacked. A picture that outlasts the budget goes on next frame.
func (a *Atlas) grantWishes() {
	a.rankWishes()
	for rest := a.wishes; ; {
		limit := a.budget
		if len(rest) > 0 && rest[0].wrong >= plainlyBad {
			limit += a.budget / 2 // the rest of the hurry is for rough pictures
		}
		if a.work >= limit {
			return
		}
		if a.baking.part == nil || a.goal != a.wanted(a.baking) {
			for len(rest) > 0 && a.slot(rest[0].key).own.is(a.wanted(rest[0].key)) {
				rest = rest[1:]
			}
			if a.baking = (key{}); len(rest) == 0 {
				return
			}
			a.baking, a.goal, a.shot = rest[0].key, a.wanted(rest[0].key), a.nextShot(rest[0])
			a.slow.Mesh.Build(a.baking.part, a.baking.frame)
			a.work += a.slow.Start(a.shot)
		}
		work, complete := a.slow.Step(limit - a.work)
		a.work += work
		if complete {
			k := a.baking
			a.baking = key{}
			if len(rest) > 0 && rest[0].key == k {
				rest = rest[1:]
			}
			stored := a.replace(k, a.shot, &a.slow, 0)
			if !stored && a.sweep(packedSize(&a.slow).Y) {
				stored = a.replace(k, a.shot, &a.slow, 0)
			}
			if !stored {
				a.overflowed = a.frame
				return
			}
		}
	}
}
