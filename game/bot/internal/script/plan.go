package script

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ironstep/sim"
	"ironstep/sim/fixed"
)

// Plan is all that a scripted player will do. Plans are comparable.
type Plan struct {
	picks [slots]string // each a role, or the id of a kind
	dials [dials]int32
}

// The slots of a plan's unit mix.
const (
	mainSlot    = iota
	supportSlot // takes the share shareDial of the money for units
	lateSlot    // takes the place of mainSlot at switchDial
	slots
)

var slotNames = [slots]string{"main", "support", "late"}

// The dials of a plan. docs/exploits.md says what each does.
const (
	shareDial = iota
	switchDial
	greedDial
	harvestersDial
	docksDial
	producersDial
	towersDial
	creepDial
	upgradesDial
	superDial
	startDial
	waveDial
	growthDial
	tacticDial
	targetDial
	routeDial
	retreatDial
	finishDial
	dials
)

// The values of tacticDial, targetDial and routeDial.
const (
	assault, raid, drop                                        = 0, 1, 2
	nearestTarget, harvesterTarget, powerTarget, builderTarget = 0, 1, 2, 3
	middle, left, right, alternate                             = 0, 1, 2, 3
)

// dial is one number of a plan.
type dial struct {
	name        string
	usual, most int32
	tries       []int32  // the values that Vary draws from
	words       []string // if it is a choice, the names of its values
}

func choice(name string, words ...string) dial {
	d := dial{name: name, most: int32(len(words)) - 1, words: words}
	for i := range d.most + 1 {
		d.tries = append(d.tries, i)
	}
	return d
}

func seldom(name string) dial {
	return dial{name: name, most: 1, words: []string{"no", "yes"}, tries: []int32{0, 0, 0, 0, 0, 1}}
}

const mostSeconds, mostCredits = 7200, 100_000

var dialTable = [dials]dial{
	shareDial:      {name: "share", most: 100, tries: []int32{0, 0, 15, 30, 50}},
	switchDial:     {name: "switch", most: mostSeconds, tries: []int32{0, 0, 0, 180, 270, 360, 480}},
	greedDial:      {name: "greed", usual: 2, most: 30, tries: []int32{1, 2, 2, 3, 3, 4, 6}},
	harvestersDial: {name: "harvesters", usual: 6, most: 30, tries: []int32{2, 4, 6, 8, 10, 14}},
	docksDial:      {name: "docks", usual: 2, most: 10, tries: []int32{1, 2, 3, 4}},
	producersDial:  {name: "producers", usual: 2, most: 8, tries: []int32{1, 2, 3, 4}},
	towersDial:     {name: "towers", most: sim.MaxOwned, tries: []int32{0, 0, 0, 1, 2, 4, 8}},
	creepDial:      seldom("creep"),
	upgradesDial:   choice("upgrades", "no", "yes"),
	superDial:      seldom("super"),
	startDial:      {name: "start", most: mostSeconds, tries: []int32{0, 0, 0, 120, 240, 420}},
	waveDial:       {name: "wave", usual: 2400, most: mostCredits, tries: []int32{1200, 1600, 2400, 3600, 6000, 10_000, 16_000}},
	growthDial:     {name: "growth", most: 400, tries: []int32{0, 25, 60}},
	tacticDial:     choice("tactic", "assault", "raid", "drop"),
	targetDial:     choice("target", "nearest", "harvesters", "power", "headquarters"),
	routeDial:      choice("route", "middle", "left", "right", "alternate"),
	retreatDial:    {name: "retreat", most: 1000, tries: []int32{0, 40, 70, 100}},
	finishDial:     {name: "finish", most: mostSeconds, tries: []int32{0, 240, 360, 540}},
}

// Usual returns the plan of which no parameter has been set.
func Usual() Plan {
	p := Plan{picks: [slots]string{tanks, tanks, tanks}}
	for i, d := range dialTable {
		p.dials[i] = d.usual
	}
	return p
}

// With returns p with the parameters of a text such as "main=crawler:wave=2400". The text may be empty.
func (p Plan) With(text string) (Plan, error) {
	for pair := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return r == ':' }) {
		name, value, _ := strings.Cut(pair, "=")
		if err := p.set(strings.TrimSpace(name), strings.TrimSpace(value)); err != nil {
			return p, err
		}
	}
	return p, nil
}

func (p *Plan) set(name, value string) error {
	if i := slices.Index(slotNames[:], name); i >= 0 {
		if p.picks[i] = value; value == "" {
			return fmt.Errorf("%s needs a kind's id, or one of %s", name, strings.Join(roles[:], ", "))
		}
		return nil
	}
	names := slices.Clone(slotNames[:])
	for i, d := range dialTable {
		if d.name == name {
			var err error
			p.dials[i], err = d.parse(value)
			return err
		}
		names = append(names, d.name)
	}
	return fmt.Errorf("unknown parameter %.40q: the parameters are %s", name, strings.Join(names, ", "))
}

func (d dial) parse(value string) (int32, error) {
	if d.words != nil {
		if i := slices.Index(d.words, value); i >= 0 {
			return int32(i), nil
		}
		return 0, fmt.Errorf("%s is %.40q; it must be one of %s", d.name, value, strings.Join(d.words, ", "))
	}
	n, err := strconv.ParseInt(value, 10, 32)
	if err != nil || n < 0 || int32(n) > d.most {
		return 0, fmt.Errorf("%s is %.40q; it must be a whole number from 0 to %d", d.name, value, d.most)
	}
	return int32(n), nil
}

// String returns the parameters that differ from the Usual plan's, as With reads them.
func (p Plan) String() string {
	var pairs []string
	for i, pick := range p.picks {
		if pick != tanks {
			pairs = append(pairs, slotNames[i]+"="+pick)
		}
	}
	for i, d := range dialTable {
		switch n := p.dials[i]; {
		case n == d.usual:
		case d.words != nil:
			pairs = append(pairs, d.name+"="+d.words[n])
		default:
			pairs = append(pairs, d.name+"="+strconv.Itoa(int(n)))
		}
	}
	return strings.Join(pairs, ":")
}

// Parameters is how many parameters a plan has.
const Parameters = slots + dials

// Vary returns p with so many different parameters drawn anew. kinds are the ids that
// its unit mix may name; any other is drawn anew too.
func (p Plan) Vary(changes int, kinds []string, rand *fixed.Rand) Plan {
	for i := range int32(Parameters) {
		if int(rand.Below(Parameters-i)) >= changes {
			continue
		}
		changes--
		switch {
		case i >= slots:
			tries := dialTable[i-slots].tries
			p.dials[i-slots] = tries[rand.Below(int32(len(tries)))]
		case len(kinds) > 0:
			p.picks[i] = kinds[rand.Below(int32(len(kinds)))]
		}
	}
	for i, pick := range p.picks {
		if len(kinds) > 0 && !slices.Contains(kinds, pick) && !slices.Contains(roles[:], pick) {
			p.picks[i] = kinds[rand.Below(int32(len(kinds)))]
		}
	}
	// Slots that are out of use would tell apart plans that play alike.
	if p.dials[shareDial] == 0 {
		p.picks[supportSlot] = tanks
	}
	if p.dials[switchDial] == 0 {
		p.picks[lateSlot] = tanks
	}
	return p
}
