package tournament

import (
	"fmt"
	"strings"

	"ironstep/game/bot"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// scriptName is the name of the scripted player whose parameters are all at their defaults.
const scriptName = "script"

// ParseEntrant reads NAME[:FACTION][:PARAMETER=VALUE]..., as in "hard:meridian" or
// "script:foundry:main=crawler". Only a scripted player takes parameters.
func ParseEntrant(text string) (Entrant, error) {
	name, parameters, _ := strings.Cut(strings.ToLower(text), ":")
	faction, rest, _ := strings.Cut(parameters, ":")
	if strings.Contains(faction, "=") {
		faction, rest = "", parameters
	}
	name, faction = strings.TrimSpace(name), strings.TrimSpace(faction)
	if name == scriptName || rest != "" {
		script, err := parseScript(name, rest)
		return Scripted(script, faction), err
	}
	e, err := parseEntrant(name)
	return e.playing(faction), err
}

// parseScript returns the script of a name, with some of its parameters changed.
func parseScript(name, parameters string) (bot.Script, error) {
	if name == scriptName {
		return bot.ParseScript(parameters)
	}
	for t := range bot.Tricks {
		if t.String() == name {
			return bot.ParseScript(t.Script().String() + ":" + parameters)
		}
	}
	return bot.Script{}, fmt.Errorf("%.40q takes no parameters: only %s and the other scripted players do", name, scriptName)
}

// Scripted returns the entrant that plays a script, as one faction or, if that is "", as each in turn.
// ParseEntrant reads its Name.
func Scripted(script bot.Script, faction string) Entrant {
	e := Entrant{Name: scriptName, check: script.Check}.playing(faction)
	e.New = func(seat sim.Seat, seed uint64) Player { return script.New(seat, seed) }
	if parameters := script.String(); parameters != "" {
		e.Name += ":" + parameters
	}
	return e
}

// playing returns e bound to a faction, unless that is "".
func (e Entrant) playing(faction string) Entrant {
	if faction == "" {
		return e
	}
	check := e.check
	e.Name, e.Faction = e.Name+":"+faction, faction
	e.check = func(r *rules.Rules) error {
		if _, ok := r.Faction(faction); !ok {
			return fmt.Errorf("the rules have no faction %.40q", faction)
		}
		if check != nil {
			return check(r)
		}
		return nil
	}
	return e
}
