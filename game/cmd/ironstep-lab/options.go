package main

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ironstep/sim"
	"ironstep/sim/rules"
)

// optionFlags declares the flags of a match's options, and returns what gives them once they are parsed.
func optionFlags(flags *flag.FlagSet) func() sim.Options {
	var o sim.Options
	choiceFlag(flags, "fog", &o.Fog, sim.Fogs, "how much is hidden")
	choiceFlag(flags, "forces", &o.Forces, sim.ForcesChoices, "what each player starts with")
	flags.BoolVar(&o.NoSuperweapons, "no-superweapons", false, "let nobody build a superweapon")
	flags.BoolVar(&o.ShortGame, "short", false, "defeat a player who loses the last producer")
	numberFlag(flags, "max-tier", rules.MaxTier, "let nobody build or research above tier `N`", func(n int) { o.MaxTier = int32(n) })
	const minute = 60 * rules.TicksPerSecond
	numberFlag(flags, "time-limit", int(sim.MaxTimeLimit/minute), "decide the match by score after `MINUTES`", func(n int) { o.TimeLimit = rules.Tick(n) * minute })
	numberFlag(flags, "grand", sim.MaxGrandBattle, "fight a grand battle of up to `N` units, with no bases", func(n int) { o.GrandBattle = int32(n) })
	return func() sim.Options { return o }
}

// choiceFlag declares a flag that takes the name of one of the values below count. The first is the default.
func choiceFlag[T interface {
	~int32
	fmt.Stringer
}](flags *flag.FlagSet, name string, value *T, count T, usage string) {
	var names []string
	for v := T(0); v < count; v++ {
		names = append(names, v.String())
	}
	list := strings.Join(names, ", ")
	flags.Func(name, fmt.Sprintf("%s, by `NAME`: %s (default %s)", usage, list, names[0]), func(text string) error {
		i := slices.Index(names, strings.ToLower(strings.TrimSpace(text)))
		if i < 0 {
			return fmt.Errorf("it must be one of %s", list)
		}
		*value = T(i)
		return nil
	})
}

// numberFlag declares a flag that takes a whole number from 0 to most.
func numberFlag(flags *flag.FlagSet, name string, most int, usage string, set func(int)) {
	flags.Func(name, usage, func(text string) error {
		n, err := strconv.Atoi(text)
		if err != nil || n < 0 || n > most {
			return fmt.Errorf("it must be a whole number from 0 to %d", most)
		}
		set(n)
		return nil
	})
}
