package fog_test

import "testing"

// BenchmarkUpdate follows two crowds of 500 on flat ground, and with part of one on a plateau.
func BenchmarkUpdate(b *testing.B) {
	const crowd = "grid = [25, 20]\n"
	for name, terrain := range map[string]func(x, y int) byte{"flat": flat, "plateau": plateau} {
		b.Run(name, func(b *testing.B) {
			w := watchOn(b, terrain, spawn("west", 0, "rifleman", 10, 0)+crowd, spawn("east", 1, "rifleman", 40, 0)+crowd)
			for b.Loop() {
				w.memories.Update(w.World)
			}
		})
	}
}
