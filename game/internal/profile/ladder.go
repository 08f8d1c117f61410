package profile

// Gauntlet is the key in Progress.Best of the highest rung that the player has passed.
const Gauntlet = "gauntlet"

// CarryOver takes in how far the player came on the first release's ladder, which had one rung for each of
// the four levels. They go on at the first opponent of the level that was next; after all four, at the last.
func (p *Progress) CarryOver(levelsBeaten int) {
	rungsPassed := [...]int{0, 2, 5, 8, 9}
	if passed := rungsPassed[min(max(levelsBeaten, 0), len(rungsPassed)-1)]; passed > p.Best[Gauntlet] {
		p.Best[Gauntlet] = passed
	}
}
