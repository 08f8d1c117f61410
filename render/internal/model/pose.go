package model

import (
	"math/bits"
	"slices"
)

// Channel is one way in which a model can move.
type Channel uint8

// The channels. Each runs from 0 to 1 unless it says otherwise.
const (
	Recoil Channel = iota
	Stride         // -1 to 1: legs, and anything else that swings
	Work           // one turn of a drum; 1 is 0 again
	Fill           // cargo
	Bank           // -1 (left) to 1
	Fall           // standing to lying
	East           // joined to the neighbour on that side
	South
	West
	North
	Open // ramps and doors
	Dig  // dug in
	channelCount
)

// Pose is the state that a model is drawn in. The zero Pose is at rest and complete.
type Pose struct {
	Amount   [channelCount]float32
	Unbuilt  float32 // 1 as construction starts, 0 when it is done
	Sunk     float32 // 0 to 1 as a model that is Afloat goes down
	Wreck    bool
	Upgrades Upgrades
}

// Upgrades is a set of one model's upgrades.
type Upgrades uint8

// Upgrade returns the set of the upgrade with that id, which is empty if it does not change the model.
func (m *Model) Upgrade(id string) Upgrades {
	if i := slices.Index(m.Upgrades, id); i >= 0 {
		return 1 << i
	}
	return 0
}

// span says how a channel is cut into pictures.
type span struct {
	name           string
	steps          int
	signed, cyclic bool
	weight         float32 // how wrong a stand-in looks when it is off by the whole range
}

func (c Channel) span() span {
	switch c {
	case Recoil:
		return span{name: "recoil", steps: 2, weight: 0.1}
	case Stride:
		return span{name: "stride", steps: 7, signed: true, weight: 0.1}
	case Work:
		return span{name: "work", steps: 4, cyclic: true, weight: 0.05}
	case Fill:
		return span{name: "fill", steps: 4, weight: 0.3}
	case Bank:
		return span{name: "bank", steps: 5, signed: true, weight: 0.2}
	case Fall:
		return span{name: "fall", steps: 5, weight: 1.5}
	case Open:
		return span{name: "open", steps: 4, weight: 0.2}
	case Dig:
		return span{name: "dig", steps: 3, weight: 0.5}
	}
	return span{name: [...]string{"east", "south", "west", "north"}[c-East], steps: 2, weight: 1}
}

// step returns the picture nearest to an amount. Step 0 is always the amount 0.
func (s span) step(amount float32) int {
	switch {
	case s.cyclic:
		return int(max(amount, 0)*float32(s.steps)) % s.steps
	case s.signed:
		nearest := int((min(max(amount, -1), 1)+1)*float32(s.steps/2) + 0.5)
		return (nearest + s.steps/2 + 1) % s.steps
	}
	return int(min(max(amount, 0), 1)*float32(s.steps-1) + 0.5)
}

func (s span) amount(step int) float32 {
	switch {
	case s.cyclic:
		return float32(step) / float32(s.steps)
	case s.signed:
		return float32((step+s.steps/2)%s.steps)/float32(s.steps/2) - 1
	}
	return float32(step) / float32(s.steps-1)
}

// A part's frames are every combination of its channels' steps and its upgrades; then the stages of sinking, if it
// is afloat; then those of construction; then the wreck.
const stages, sinkingStages = 10, 16

// Moves reports whether a channel changes the part.
func (p *Part) Moves(c Channel) bool { return slices.Contains(p.channels, c) }

// firstFrames returns the first frame of sinking, and of construction.
func (p *Part) firstFrames() (sinking, building int) {
	sinking = 1 << bits.OnesCount8(uint8(p.upgrades))
	for _, c := range p.channels {
		sinking *= c.span().steps
	}
	if p.Model.Afloat {
		return sinking, sinking + sinkingStages
	}
	return sinking, sinking
}

// Frames returns how many different pictures the part has at each facing.
func (p *Part) Frames() int {
	_, building := p.firstFrames()
	return building + stages + 1
}

// stage returns which of n stages shows an amount from 0 to 1.
func stage(amount float32, n int) int { return min(int(min(amount, 1)*float32(n)), n-1) }

// Frame returns the frame that shows a pose. Frame 0 is the zero Pose.
func (p *Part) Frame(pose *Pose) int {
	switch {
	case pose.Wreck:
		return p.Frames() - 1
	case pose.Unbuilt > 0:
		_, building := p.firstFrames()
		return building + stage(pose.Unbuilt, stages)
	case pose.Sunk > 0 && p.Model.Afloat:
		sinking, _ := p.firstFrames()
		return sinking + stage(pose.Sunk, sinkingStages)
	}
	frame := 0
	for left := p.upgrades; left != 0; left &= left - 1 {
		frame = frame*2 + min(int(pose.Upgrades&left&-left), 1)
	}
	for _, c := range p.channels {
		s := c.span()
		frame = frame*s.steps + s.step(pose.Amount[c])
	}
	return frame
}

// Pose returns the pose that a frame shows.
func (p *Part) Pose(frame int) Pose {
	var pose Pose
	switch sinking, building := p.firstFrames(); {
	case frame == building+stages:
		pose.Wreck = true
	case frame >= building:
		pose.Unbuilt = (float32(frame-building) + 0.5) / stages
	case frame >= sinking:
		pose.Sunk = (float32(frame-sinking) + 0.5) / sinkingStages
	default:
		for _, c := range slices.Backward(p.channels) {
			s := c.span()
			pose.Amount[c] = s.amount(frame % s.steps)
			frame /= s.steps
		}
		for bit := Upgrades(1 << (maxUpgrades - 1)); bit != 0; bit >>= 1 {
			if p.upgrades&bit != 0 {
				pose.Upgrades |= bit * Upgrades(frame%2)
				frame /= 2
			}
		}
	}
	return pose
}

// Distance says how wrong pose a of the part would look in place of b: 0 if they are alike, 1 if plainly wrong.
func (p *Part) Distance(a, b *Pose) float32 {
	const perUpgrade = 0.3
	d := 2*max(a.Unbuilt-b.Unbuilt, b.Unbuilt-a.Unbuilt) + 3*max(a.Sunk-b.Sunk, b.Sunk-a.Sunk) +
		perUpgrade*float32(bits.OnesCount8(uint8(a.Upgrades^b.Upgrades)))
	if a.Wreck != b.Wreck {
		d += 4
	}
	for _, c := range p.channels {
		d += c.span().weight * max(a.Amount[c]-b.Amount[c], b.Amount[c]-a.Amount[c])
	}
	return d
}
