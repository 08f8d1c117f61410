package textedit

import (
	"fmt"
	"image"
	"syscall/js"
	"unicode/utf16"

	"ironstep/game/internal/kit/input"
)

// page types through an invisible <input>, and so has the browser's own input
// methods, selection, clipboard and on-screen keyboard. Ebitengine's composer
// needs eval, which the page's content security policy forbids.
type page struct {
	element   js.Value
	fields    []image.Rectangle
	seen      Line // the line as the element has it
	open      bool
	composing bool
}

// System returns the system's keyboard.
func System() Keyboard {
	document := js.Global().Get("document")
	k := &page{element: document.Call("createElement", "input")}
	k.element.Set("autocomplete", "off")
	k.element.Set("spellcheck", false)
	k.element.Set("enterKeyHint", "done")
	// A font under 16px makes iOS zoom in.
	k.element.Get("style").Set("cssText", "position:fixed;left:0;top:0;width:1px;opacity:0;pointer-events:none;font-size:16px")
	document.Get("body").Call("append", k.element)
	on := func(target js.Value, name string, handle func(js.Value)) {
		target.Call("addEventListener", name, js.FuncOf(func(_ js.Value, args []js.Value) any {
			handle(args[0])
			return nil
		}))
	}
	on(k.element, "compositionstart", func(js.Value) { k.composing = true })
	on(k.element, "compositionend", func(js.Value) { k.composing = false })
	on(k.element, "keydown", func(e js.Value) {
		if e.Get("key").String() == "Tab" {
			e.Call("preventDefault")
		}
	})
	on(js.Global(), "touchend", k.focusIfTapped)
	return k
}

func scale() float64 { return js.Global().Get("devicePixelRatio").Float() }

func (k *page) focusIfTapped(e js.Value) {
	touch := e.Get("changedTouches").Index(0)
	at := image.Pt(int(touch.Get("clientX").Float()*scale()), int(touch.Get("clientY").Float()*scale()))
	for _, field := range k.fields {
		if at.In(field) {
			k.place(field)
			k.element.Call("focus")
		}
	}
}

func (k *page) place(r image.Rectangle) {
	style := k.element.Get("style")
	style.Set("left", fmt.Sprintf("%.0fpx", float64(r.Min.X)/scale()))
	style.Set("top", fmt.Sprintf("%.0fpx", float64(r.Min.Y)/scale()))
}

func (k *page) Offer(fields []image.Rectangle) { k.fields = fields }

func (k *page) Type(line *Line, key input.Event, caret image.Rectangle) bool {
	line.Press(key) // one that came before the element had the focus
	if k.open && *line == k.seen {
		k.read(line)
	} else {
		k.write(line)
	}
	if !k.open || *line != k.seen {
		k.place(caret)
	}
	if !js.Global().Get("document").Get("activeElement").Equal(k.element) {
		k.element.Call("focus")
	}
	k.open, k.seen = true, *line
	return false
}

func (k *page) write(line *Line) {
	units := func(offset int) int { return len(utf16.Encode([]rune(line.Text[:offset]))) }
	direction := "forward"
	if line.Caret < line.Anchor {
		direction = "backward"
	}
	k.element.Set("value", line.Text)
	k.element.Call("setSelectionRange", units(min(line.Caret, line.Anchor)), units(max(line.Caret, line.Anchor)), direction)
}

func (k *page) read(line *Line) {
	value := k.element.Get("value").String()
	units := utf16.Encode([]rune(value))
	offset := func(name string) int {
		return len(string(utf16.Decode(units[:min(k.element.Get(name).Int(), len(units))])))
	}
	*line = Line{Limit: line.Limit, Digits: line.Digits}
	if line.Insert(value); line.Text != value {
		if !k.composing { // a composition may pass the limit until it is done
			k.write(line)
		}
		return
	}
	line.Anchor, line.Caret = min(offset("selectionStart"), len(value)), min(offset("selectionEnd"), len(value))
	if k.element.Get("selectionDirection").String() == "backward" {
		line.Anchor, line.Caret = line.Caret, line.Anchor
	}
}

func (k *page) Close() {
	k.open = false
	js.Global().Get("document").Call("querySelector", "canvas").Call("focus")
}
