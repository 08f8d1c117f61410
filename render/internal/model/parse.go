package model

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
)

const (
	formatVersion = 1
	everyLook     = "all"  // the look whose materials serve every other
	maxSides      = 64     // of a ring; also bounds points in a profile, copies and facings
	maxDepth      = 8      // groups and uses inside each other
	maxPoints     = 40_000 // in one part, copies included
	maxFrames     = 256    // of one part
	maxUpgrades   = 8      // that change one model
)

// parser reads the body of one model or definition.
type parser struct {
	known     scope
	model     *Model // nil for a definition
	firstPart int
	open      []*node // the part or definition being read, then the groups open in it
}

func (p *parser) read(body block) error {
	if err := body.read(p.statement); err != nil {
		return err
	}
	if len(p.open) > 1 {
		return body.fault(body.line-1, errors.New("a group has no end"))
	}
	return nil
}

func readDefinition(body block, known scope) (*node, error) {
	p := parser{known: known, open: []*node{{}}}
	return p.open[0], p.read(body)
}

// readHead reads the line that declares a model.
func readHead(l *line, look string) *Model {
	return &Model{
		Name: l.name, Look: look, Facings: l.count("facings", l.value("facings", 32), 1), scale: l.value("scale", 1),
		Loose: l.flag("loose"), Airborne: l.flag("airborne"), Afloat: l.flag("afloat"), Inline: l.flag("inline"),
	}
}

// readBody gives a model its parts, whose IDs start at firstPart.
func readBody(m *Model, body block, known scope, firstPart int) error {
	p := parser{known: known, model: m, firstPart: firstPart}
	m.palette = map[string]*Material{}
	p.startPart(&Part{})
	if err := p.read(body); err != nil {
		return err
	}
	points := 0
	for _, part := range m.Parts {
		budget := maxPoints
		err := part.check(&part.root, known, 1, 0, &budget)
		if points += maxPoints - budget; err == nil {
			err = known.allowance.admitPoints(points)
		}
		if err == nil && part.Frames() > maxFrames {
			err = fmt.Errorf("a part has more than %d frames", maxFrames)
		}
		if err != nil {
			return body.fault(body.line-1, fmt.Errorf("model %s: %w", m.Name, err))
		}
	}
	m.measure(new(Mesh))
	if err := known.allowance.admit(m, points); err != nil {
		return body.fault(body.line-1, fmt.Errorf("model %s: %w", m.Name, err))
	}
	return nil
}

func (p *parser) statement(l *line) {
	switch l.verb {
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
		p.shape(l)
	}
}

func (p *parser) startPart(part *Part) {
	part.Model, part.ID = p.model, p.firstPart+len(p.model.Parts)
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
		var piece *node
		used, err := p.known.piece(l.name)
		if err == nil {
			piece, err = used.read()
		}
		if err != nil {
			l.fail("%w", err)
			return
		}
		n = readNode(l, l.point())
		n.children = piece.children
		p.open[0].uses = append(p.open[0].uses, used)
	default:
		s, at := readSolid(l)
		if s == nil {
			l.fail("unknown statement %q", l.verb)
			return
		}
		n = readNode(l, at)
		n.solid, n.material = s, l.name
		if err := p.known.allowance.admitSolid(s); err != nil {
			l.fail("%w", err)
		} else if p.model != nil && !p.model.paint(p.known, l.name) {
			l.fail("no material is called %q", l.name)
		}
	}
	parent.children = append(parent.children, n)
}

// paint adds a material to the model's palette, and reports whether there is one of that name.
func (m *Model) paint(known scope, name string) bool {
	if m.palette[name] == nil {
		m.palette[name] = known.material(name)
	}
	return m.palette[name] != nil
}

// check holds a group to the limits and the palette, and notes the channels and upgrades that change it.
func (p *Part) check(g *node, known scope, copies, depth int, budget *int) error {
	if depth > maxDepth {
		return fmt.Errorf("groups are more than %d deep", maxDepth)
	}
	for _, n := range g.children {
		points := 1
		if n.solid != nil {
			points = len(n.solid.points)
			if !p.Model.paint(known, n.material) {
				return fmt.Errorf("no material is called %q", n.material)
			}
		}
		if cost := int64(copies) * int64(n.copies()) * int64(points); cost <= int64(*budget) {
			*budget -= int(cost)
		} else {
			return fmt.Errorf("a part has more than %d points", maxPoints)
		}
		if m := p.Model; n.upgrade != "" {
			if !slices.Contains(m.Upgrades, n.upgrade) {
				m.Upgrades = append(m.Upgrades, n.upgrade)
			}
			if len(m.Upgrades) > maxUpgrades {
				return fmt.Errorf("more than %d upgrades change it", maxUpgrades)
			}
			p.upgrades |= m.Upgrade(n.upgrade)
		}
		p.channels = append(p.channels, n.only...)
		for _, m := range n.motions {
			p.channels = append(p.channels, m.channel)
		}
		slices.Sort(p.channels)
		p.channels = slices.Compact(p.channels)
		if err := p.check(n, known, copies*n.copies(), depth+1, budget); err != nil {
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
