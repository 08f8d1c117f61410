package textedit

import (
	"fmt"
	"image"
	"syscall/js"
	"unicode/utf16"

	"ironstep/game/internal/kit/input"
)

// page types through an invisible <input> or <textarea>, and so has the browser's own input
// methods, selection, clipboard and on-screen keyboard. Ebitengine's composer
// needs eval, which the page's content security policy forbids.
type page struct {
	input, area js.Value
	element     js.Value // the one in use
	fields      []image.Rectangle
	seen        Line // the line as the element has it
	open        bool
	composing   bool
}

// System returns the system's keyboard.
func System() Keyboard {
	k := new(page)
	k.input, k.area = k.create("input"), k.create("textarea")
	k.input.Set("enterKeyHint", "done")
	k.area.Set("wrap", "off") // so that the arrow keys go by the text's own lines
	k.area.Set("rows", pageLines)
	k.area.Set("autocapitalize", "off")
	k.area.Call("setAttribute", "autocorrect", "off")
	k.element = k.input
	on(js.Global(), "touchend", k.focusIfTapped)
	return k
}

func (k *page) create(tag string) js.Value {
	document := js.Global().Get("document")
	element := document.Call("createElement", tag)
	element.Set("autocomplete", "off")
	element.Set("spellcheck", false)
	// A font under 16px makes iOS zoom in.
	element.Get("style").Set("cssText", "position:fixed;left:0;top:0;width:1px;opacity:0;pointer-events:none;font-size:16px")
	document.Get("body").Call("append", element)
	on(element, "compositionstart", func(js.Value) { k.composing = true })
	on(element, "compositionend", func(js.Value) { k.composing = false })
	on(element, "keydown", func(e js.Value) {
		if e.Get("key").String() == "Tab" {
			e.Call("preventDefault")
		}
	})
	return element
}

func on(target js.Value, name string, handle func(js.Value)) {
	target.Call("addEventListener", name, js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	}))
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
	if k.element = k.input; line.Multiline {
		k.element = k.area
	}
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
	if k.element.Get("value").String() != line.Text { // setting it ends the browser's undo
		k.element.Set("value", line.Text)
	}
	k.element.Call("setSelectionRange", units(min(line.Caret, line.Anchor)), units(max(line.Caret, line.Anchor)), direction)
}

func (k *page) read(line *Line) {
	value := k.element.Get("value").String()
	units := utf16.Encode([]rune(value))
	offset := func(name string) int {
		return len(string(utf16.Decode(units[:min(k.element.Get(name).Int(), len(units))])))
	}
	*line = Line{Limit: line.Limit, Digits: line.Digits, Multiline: line.Multiline}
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
