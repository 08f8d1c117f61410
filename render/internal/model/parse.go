package model

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

const (
	formatVersion = 1
	maxSides      = 64     // of a ring; also bounds points in a profile, copies and facings
	maxDepth      = 8      // groups and uses inside each other
	maxPoints     = 40_000 // in one part, copies included
	maxFrames     = 256    // of one part
)

// parser reads files into one library. Materials and definitions carry over from file to file.
type parser struct {
	library  *Library
	palettes map[string]map[string]*Material // by look; "" serves every look
	defined  map[string]*node
	mesh     Mesh

	look     string
	model    *Model
	defining string
	open     []*node // the part or definition being read, then the groups open in it
}

func newParser() *parser {
	return &parser{
		library:  &Library{named: map[string][]*Model{}},
		palettes: map[string]map[string]*Material{"": {}},
		defined:  map[string]*node{},
	}
}

func (p *parser) file(text string) error {
	p.look = ""
	number, started := 0, false
	for text := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		number++
		text, _, _ = strings.Cut(text, "#")
		words := strings.Fields(text)
		if len(words) == 0 {
			continue
		}
		l := splitLine(words)
		if started {
			p.statement(l)
		} else if l.verb != "version" || l.take(1)[0] != formatVersion {
			l.fail("the file must start with \"version %d\"", formatVersion)
		}
		started = true
		if err := l.done(); err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
	}
	if err := p.finish(); err != nil {
		return fmt.Errorf("line %d: %w", number, err)
	}
	return nil
}

func (p *parser) statement(l *line) {
	switch l.verb {
	case "look", "material", "define", "model":
		if err := p.finish(); err != nil {
			l.fail("%w", err)
		}
		if l.name == "" {
			l.fail("%s needs a name", l.verb)
		}
		p.declaration(l)
	case "part", "muzzle", "chimney":
		if p.model == nil || len(p.open) > 1 {
			l.fail("%s belongs in a model, outside any group", l.verb)
			return
		}
		p.fitting(l)
	case "end":
		if len(p.open) < 2 {
			l.fail("no group is open")
			return
		}
		p.open = p.open[:len(p.open)-1]
	default:
		if len(p.open) == 0 {
			l.fail("%q outside a model or a definition", l.verb)
			return
		}
		p.shape(l)
	}
}

func (p *parser) declaration(l *line) {
	switch l.verb {
	case "look":
		p.look = l.name
		if p.palettes[p.look] == nil {
			p.palettes[p.look] = maps.Clone(p.palettes[""])
		}
	case "material":
		p.palettes[p.look][l.name] = readMaterial(l)
	case "define":
		p.defining, p.open = l.name, []*node{{}}
	case "model":
		p.model = &Model{
			Name: l.name, Look: p.look, palette: maps.Clone(p.palettes[p.look]),
			Facings: l.count("facings", l.value("facings", 32), 1), Loose: l.flag("loose"), Airborne: l.flag("airborne"),
			scale: l.value("scale", 1),
		}
		p.startPart(&Part{})
	}
}

func (p *parser) startPart(part *Part) {
	part.Model, part.ID = p.model, p.library.Parts
	p.library.Parts++
	p.model.Parts = append(p.model.Parts, part)
	p.open = []*node{&part.root}
}

func (p *parser) fitting(l *line) {
	switch l.verb {
	case "part":
		n := l.take(2)
		p.startPart(&Part{Pivot: Vec{X: n[0], Y: n[1]}.Mul(p.model.scale), Aims: l.flag("aims"), Spin: l.value("spin", 0) * degree})
	case "muzzle":
		part := p.model.Parts[len(p.model.Parts)-1]
		part.Muzzles = append(part.Muzzles, l.point().Mul(p.model.scale).Sub(part.Pivot))
	case "chimney":
		p.model.Chimneys = append(p.model.Chimneys, l.point().Mul(p.model.scale))
	}
}

func (p *parser) shape(l *line) {
	parent := p.open[len(p.open)-1]
	var n *node
	switch l.verb {
	case "group":
		n = readNode(l, l.point())
		p.open = append(p.open, n)
	case "use":
		definition := p.defined[l.name]
		if definition == nil {
			l.fail("%q is not defined", l.name)
			return
		}
		n = readNode(l, l.point())
		n.children = definition.children
	default:
		s, at := readSolid(l)
		if s == nil {
			l.fail("unknown statement %q", l.verb)
			return
		}
		n = readNode(l, at)
		n.solid, n.material = s, l.name
	}
	parent.children = append(parent.children, n)
}

// finish closes the model or definition being read.
func (p *parser) finish() error {
	if len(p.open) > 1 {
		return errors.New("a group has no end")
	}
	if p.defining != "" {
		p.defined[p.defining] = p.open[0]
	}
	m := p.model
	p.model, p.defining, p.open = nil, "", nil
	if m == nil {
		return nil
	}
	for _, part := range m.Parts {
		budget := maxPoints
		if err := part.check(&part.root, 1, 0, &budget); err != nil {
			return fmt.Errorf("model %s: %w", m.Name, err)
		}
		if part.Frames() > maxFrames {
			return fmt.Errorf("model %s: a part has more than %d frames", m.Name, maxFrames)
		}
	}
	m.measure(&p.mesh)
	p.library.Models = append(p.library.Models, m)
	p.library.named[m.Name] = append(p.library.named[m.Name], m)
	return nil
}

// check holds a group to the limits and the palette, and notes the channels that move it.
func (p *Part) check(g *node, copies, depth int, budget *int) error {
	if depth > maxDepth {
		return fmt.Errorf("groups are more than %d deep", maxDepth)
	}
	for _, n := range g.children {
		points := 1
		if n.solid != nil {
			points = len(n.solid.points)
			if p.Model.palette[n.material] == nil {
				return fmt.Errorf("no material is called %q", n.material)
			}
		}
		if cost := int64(copies) * int64(n.copies()) * int64(points); cost <= int64(*budget) {
			*budget -= int(cost)
		} else {
			return fmt.Errorf("a part has more than %d points", maxPoints)
		}
		p.channels = append(p.channels, n.only...)
		for _, m := range n.motions {
			p.channels = append(p.channels, m.channel)
		}
		slices.Sort(p.channels)
		p.channels = slices.Compact(p.channels)
		if err := p.check(n, copies*n.copies(), depth+1, budget); err != nil {
			return err
		}
	}
	return nil
}

func readMaterial(l *line) *Material {
	text, _ := l.text("colour")
	rgb, err := strconv.ParseUint(text, 16, 24)
	if err != nil || len(text) != 6 {
		l.fail("a material needs colour=RRGGBB")
	}
	linear := func(shift int) float32 {
		c := float32(rgb>>shift&0xff) / 255
		return c * c
	}
	m := &Material{
		Colour: Vec{linear(16), linear(8), linear(0)},
		Gloss:  l.value("gloss", 0), Glow: l.value("glow", 0), Team: l.flag("team"),
	}
	for i, name := range [...]string{"panels", "rivets", "ribs", "hazard", "windows", "grain"} {
		if size := l.value(name, 0); size > 0 {
			m.Pattern, m.Size = Panels+Pattern(i), size
		}
	}
	return m
}
