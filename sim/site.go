package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Reach returns the area that one of a player's buildings must touch for a new one to go up on site.
func Reach(r *rules.Rules, site fixed.Rect) fixed.Rect { return site.Grow(r.Economy.BuildReach + 1) }

// ExtendsBase reports whether new buildings can go up near an entity of kind
// k. Walls and buildings that pay an income do not extend a base.
func ExtendsBase(k *rules.Kind) bool {
	return k.Class == rules.Building && !k.IsWall() && k.Income == 0
}

// Obstructs reports whether an entity of kind k keeps a building off its cells.
func Obstructs(k *rules.Kind, hostile bool) bool {
	return k.Class == rules.Building || hostile && k.Class != rules.Aircraft
}
