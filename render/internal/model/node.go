package model

import (
	"slices"
	"strings"
)

// node is a solid or a group, with its place in its parent and the copies made of it.
type node struct {
	solid    *solid
	material string
	children []*node
	uses     []*definition // anywhere within it, if it is a whole definition or part

	rest    placement
	motions []motion
	only    []Channel // shown only while these are above zero
	upgrade string    // shown only with this upgrade, if there is one
	without bool      // or only without it

	mirror, flip bool // a second copy across the parent's y=0, and across its x=0
	repeat       int  // copies in a row, step apart
	step         Vec
	around       int // copies round the parent's z axis
}

type placement struct{ move, degrees, scale Vec }

// motion is what a channel adds to a placement at its full amount.
type motion struct {
	channel Channel
	by      placement
}

func readPlacement(l *line, prefix string, scale float32) placement {
	return placement{
		move:    l.vec(prefix+"move", 0),
		degrees: Vec{l.value(prefix+"roll", 0), l.value(prefix+"pitch", 0), l.value(prefix+"yaw", 0)},
		scale:   l.vec(prefix+"scale", scale),
	}
}

// readNode reads the options that solids, groups and uses share.
func readNode(l *line, at Vec) *node {
	n := &node{rest: readPlacement(l, "", 1), mirror: l.flag("mirror"), flip: l.flag("flip")}
	n.rest.move = n.rest.move.Add(at)
	row := l.list("repeat", 1)
	n.repeat, n.step = l.count("repeat", row[0], 1), Vec{row[1], row[2], row[3]}
	n.around = l.count("around", l.value("around", 1), 1)
	n.upgrade, _ = l.text("with")
	if n.upgrade == "" {
		n.upgrade, n.without = l.text("without")
	}
	only, conditional := l.text("if")
	for c := range channelCount {
		name := c.span().name
		if only == name {
			n.only = append(n.only, c)
		}
		if slices.ContainsFunc(l.options, func(o option) bool { return strings.HasPrefix(o.key, name) }) {
			n.motions = append(n.motions, motion{c, readPlacement(l, name+":", 0)})
		}
	}
	if conditional && n.only == nil {
		l.fail("no channel is called %q", only)
	}
	return n
}

// shows reports whether the node is part of a model in a pose.
func (n *node) shows(m *Model, pose *Pose) bool {
	if n.upgrade != "" && (pose.Upgrades&m.Upgrade(n.upgrade) != 0) == n.without {
		return false
	}
	return len(n.only) == 0 || pose.Amount[n.only[0]] > 0
}

// place returns the node's map into its parent in a pose.
func (n *node) place(pose *Pose) frame {
	p := n.rest
	for _, m := range n.motions {
		k := pose.Amount[m.channel]
		p = placement{p.move.Add(m.by.move.Mul(k)), p.degrees.Add(m.by.degrees.Mul(k)), p.scale.Add(m.by.scale.Mul(k))}
	}
	f := stretch(p.scale)
	if p.degrees != (Vec{}) {
		f = rotation(p.degrees).of(f)
	}
	f.at = p.move
	return f
}

func (n *node) copies() int {
	count := max(n.repeat*n.around, 1)
	if n.mirror {
		count *= 2
	}
	if n.flip {
		count *= 2
	}
	return count
}

// copy returns the map that makes the i-th of the node's copies.
func (n *node) copy(i int) frame {
	f := shift(n.step.Mul(float32(i % n.repeat)))
	i /= n.repeat
	if turn := i % n.around; turn > 0 {
		f = rotation(Vec{Z: 360 * float32(turn) / float32(n.around)}).of(f)
	}
	i /= n.around
	if n.mirror {
		f = stretch(Vec{1, float32(1 - i%2*2), 1}).of(f)
		i /= 2
	}
	return stretch(Vec{float32(1 - i*2), 1, 1}).of(f)
}
