package editor

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/editor/document"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/screen/handout"
	"ironstep/net/catalog"
	"ironstep/sim/fixed"
)

// command is what a button and its keys both do. Its name is the text editor.command.ID, and its button editor.ID.
type command struct {
	id      string
	icon    ui.Icon
	keys    string // as the keyboard has them printed, with spaces between
	repeats bool   // while its key is held
	off, on bool   // it cannot be used; it is a switch that is on
	do      func()
}

func (s *Screen) commands() []command {
	nothing, brush := s.selection == nil, &s.hand.brush
	selected := func(change func(*document.Selection)) func() { return func() { s.endStroke(); change(s.selection) } }
	return []command{
		{id: "undo", icon: iconUndo, keys: "Ctrl+Z", repeats: true, off: !s.doc.CanUndo(), do: func() { s.edit(s.doc.Undo) }},
		{id: "redo", icon: iconRedo, keys: "Ctrl+Y Ctrl+Shift+Z", repeats: true, off: !s.doc.CanRedo(), do: func() { s.edit(s.doc.Redo) }},
		{id: "smaller", icon: iconMinus, keys: ",", repeats: true, off: brush.Size == 1, do: func() { brush.Size-- }},
		{id: "larger", icon: ui.IconPlus, keys: ".", repeats: true, off: brush.Size == document.MaxBrush, do: func() { brush.Size++ }},
		{id: "square", icon: iconSquare, keys: "Q", on: brush.Square, do: func() { brush.Square = !brush.Square }},
		{id: "all", icon: iconAll, keys: "Ctrl+A", do: func() { s.takeToolNamed("select"); s.selection = s.doc.Select(s.doc.Bounds()) }},
		{id: "copy", icon: ui.IconCopy, keys: "Ctrl+C", off: nothing, do: func() { s.clipboard = s.selection.Copy() }},
		{id: "cut", icon: iconCut, keys: "Ctrl+X", off: nothing, do: func() { s.clipboard = s.selection.Copy(); s.edit(s.selection.Delete) }},
		{id: "paste", icon: iconPaste, keys: "Ctrl+V", off: s.clipboard == nil, do: s.paste},
		{id: "turn", icon: iconTurn, keys: "T", off: nothing, do: selected((*document.Selection).Turn)},
		{id: "flip_across", icon: iconFlipAcross, keys: "X", off: nothing, do: selected((*document.Selection).FlipAcross)},
		{id: "flip_down", icon: iconFlipDown, keys: "Y", off: nothing, do: selected((*document.Selection).FlipDown)},
		{id: "delete", icon: handout.IconDelete, keys: "Delete Backspace", off: nothing, do: func() { s.edit(s.selection.Delete) }},
		{id: "symmetry", icon: symmetryIcons[s.doc.Symmetry()], keys: "N", do: s.askSymmetry},
		{id: "grid", icon: iconGrid, keys: "G", on: s.grid, do: func() { s.grid = !s.grid }},
		{id: "view", icon: iconCube, keys: "V", on: !s.rig.Flat(), do: s.rig.ToggleView},
		{id: "whole", icon: ui.IconExpand, keys: "Home", do: s.showWhole},
		{id: "play", icon: ui.IconPlay, keys: "P", do: s.play},
		{id: "open", icon: ui.IconFolder, keys: "Ctrl+O", do: func() { s.askToOpen(catalog.MapFile) }},
		{id: "export", icon: handout.IconExport, keys: "Ctrl+S", do: func() { handout.Export(s.env, s.doc.Text()) }},
		{id: "share", icon: handout.IconShare, do: s.share},
		{id: "duplicate", icon: ui.IconCopy, do: s.saveCopy},
		{id: "resize", icon: iconResize, off: s.doc.AddOn(), do: s.askSize},
		{id: "help", icon: ui.IconKeyboard, keys: "F1", do: s.showHelp},
		{id: "leave", icon: ui.IconBack, do: s.config.Leave},
	}
}

func (s *Screen) paste() {
	at := s.pointer.cell
	if !s.pointer.shown {
		at = s.rig.Under(s.world.Center()).Cell()
	}
	s.takeToolNamed("select")
	s.selection = s.doc.Paste(s.clipboard, at)
}

func (s *Screen) share() {
	if _, ok := s.playable(); ok {
		s.shell.Dialog = handout.Share(s.env, s.doc.Text()).Update
	}
}

// button describes a command's, with only an icon.
func (s *Screen) button(id string) (ui.Button, func()) {
	c := s.pass[slices.IndexFunc(s.pass, func(c command) bool { return c.id == id })]
	first, _, _ := strings.Cut(c.keys, " ")
	return ui.Button{Icon: c.icon, Tip: s.withKey(s.env.T("editor.command."+id), first), Disabled: c.off, Selected: c.on}, c.do
}

func (s *Screen) withKey(name, key string) string {
	if key == "" || s.u.In.Touch {
		return name
	}
	return name + "  ·  " + key
}

// placeCommand places a command's button, which change may alter.
func (s *Screen) placeCommand(id string, r ui.Rect, change func(*ui.Button)) {
	b, do := s.button(id)
	if change != nil {
		change(&b)
	}
	if s.u.Button("editor."+id, r, b) {
		do()
	}
}

// labelled gives a command's button its name.
func (s *Screen) labelled(id string) func(*ui.Button) {
	return func(b *ui.Button) { b.Label, b.Size = s.env.T("editor.command."+id), 13 }
}

// pressKey does what this pass's key asks. Letters go by what is printed on them, and the rest by where they lie.
func (s *Screen) pressKey() {
	press := s.u.In.Event
	if press.Kind != input.KeyDown && press.Kind != input.KeyRepeat || s.u.Busy() || s.pressPlace(press) {
		return
	}
	label := s.env.Keys.Layout.Label(screen.Chord(press))
	if strings.ContainsFunc(label, func(r rune) bool { return r > unicode.MaxASCII }) {
		label = new(keys.Layout).Label(screen.Chord(press))
	}
	for _, t := range s.tools() {
		if t.key == label {
			s.takeTool(t)
		}
	}
	for _, c := range s.pass {
		if slices.Contains(strings.Fields(c.keys), label) && !c.off && (c.repeats || press.Kind == input.KeyDown) {
			c.do()
		}
	}
}

// pressPlace is pressKey for the keys that go by where they lie, and reports whether it is one.
func (s *Screen) pressPlace(press input.Event) bool {
	steps := map[ebiten.Key]fixed.Cell{ebiten.KeyW: {Y: -1}, ebiten.KeyA: {X: -1}, ebiten.KeyS: {Y: 1}, ebiten.KeyD: {X: 1}}
	switch step, steers := steps[press.Key]; {
	case press.Mods&(input.Ctrl|input.Alt) != 0:
		return false
	case steers:
		s.stepCursor(step)
	case press.Kind == input.KeyRepeat:
		return false
	case press.Key == ebiten.KeySpace:
		s.endStroke()
		s.takeKeysCursor()
		s.beginStroke()
	case press.Key == ebiten.KeyEscape && s.pointer.stroke != nil:
		s.callOffStroke()
	case press.Key == ebiten.KeyEscape:
		s.selection = nil
		s.returnTool()
	case press.Key >= ebiten.KeyDigit0 && press.Key <= ebiten.KeyDigit9:
		s.takeMaterial(document.Material(press.Key-ebiten.KeyDigit0+numberedMaterials-1) % numberedMaterials)
	default:
		return false
	}
	return true
}

// numberedMaterials is how many have a key: 1 to 9, and then 0.
const numberedMaterials = 10
