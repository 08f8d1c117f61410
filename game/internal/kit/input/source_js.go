package input

import (
	"cmp"
	"strings"
	"syscall/js"
	"time"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
)

// Source feeds a Queue from the page's events. Ebitengine keeps only the latest
// state of each frame, which loses quick taps and the start of a drag.
type Source struct {
	queue       *Queue
	performance js.Value
	legends     []Legend
	gesture     func()
}

// Listen starts feeding q.
func Listen(q *Queue) *Source {
	s := &Source{queue: q, performance: js.Global().Get("performance")}
	q.State.Touch = js.Global().Call("matchMedia", "(pointer: coarse)").Get("matches").Bool()
	s.on("mousemove", MouseMove, readMouse)
	s.on("mousedown", MouseDown, readMouse)
	s.on("mouseup", MouseUp, readMouse)
	s.on("mouseout", MouseLeave, func(_ *Event, dom js.Value) bool { return dom.Get("relatedTarget").IsNull() })
	s.on("wheel", Wheel, readWheel)
	s.on("pointerdown", FingerDown, readFinger)
	s.on("pointermove", FingerMove, readFinger)
	s.on("pointerup", FingerUp, readFinger)
	s.on("pointercancel", Blur, readFinger)
	s.on("keydown", KeyDown, s.readKey)
	s.on("keyup", KeyUp, s.readKey)
	s.on("fullscreenchange", LeftFullscreen, func(*Event, js.Value) bool {
		return !js.Global().Get("document").Get("fullscreenElement").Truthy()
	})
	s.on("blur", Blur, func(_ *Event, dom js.Value) bool { return dom.Get("target").Equal(js.Global()) })
	s.askLayout()
	return s
}

// OnGesture has act called from within the page's handler of each click, tap and key press, once that
// is in the queue. WebKit opens a file dialog, copies or goes fullscreen only from there.
func (s *Source) OnGesture(act func()) { s.gesture = act }

// Legends returns what has been found out about the keyboard since the last call.
func (s *Source) Legends() []Legend {
	found := s.legends
	s.legends = nil
	return found
}

// askLayout reads every key's legend where that is allowed: in Chromium, and not over plain HTTP.
// Elsewhere only a press tells of its key.
func (s *Source) askLayout() {
	keyboard := js.Global().Get("navigator").Get("keyboard")
	if !keyboard.Truthy() {
		return
	}
	each := js.FuncOf(func(_ js.Value, args []js.Value) any {
		if key, ok := keyOf(args[1].String()); ok {
			s.legends = append(s.legends, Legend{key, args[0].String()})
		}
		return nil
	})
	read := js.FuncOf(func(_ js.Value, args []js.Value) any { return args[0].Call("forEach", each) })
	keyboard.Call("getLayoutMap").Call("then", read, js.Global().Get("console").Get("warn"))
}

// Poll returns the time on the events' clock. Call it once a frame; the
// argument is the device pixels in a window pixel.
func (s *Source) Poll(float64) time.Duration { return millis(s.performance.Call("now")) }

func millis(v js.Value) time.Duration { return time.Duration(v.Float() * float64(time.Millisecond)) }

func (s *Source) on(name string, kind Kind, read func(*Event, js.Value) bool) {
	js.Global().Call("addEventListener", name, js.FuncOf(func(_ js.Value, args []js.Value) any {
		dom := args[0]
		e := Event{Kind: kind, Time: millis(dom.Get("timeStamp")), Mods: readMods(dom)}
		if !read(&e, dom) {
			return nil
		}
		s.queue.Push(e)
		if s.gesture != nil && (e.Kind == MouseUp || e.Kind == FingerUp || e.Kind == KeyDown) {
			s.gesture()
		}
		return nil
	}), true)
}

func readMods(dom js.Value) (m Mods) {
	if dom.Get("ctrlKey").Truthy() || dom.Get("metaKey").Truthy() {
		m |= Ctrl
	}
	if dom.Get("altKey").Truthy() {
		m |= Alt
	}
	if dom.Get("shiftKey").Truthy() {
		m |= Shift
	}
	return m
}

func position(dom js.Value) Point {
	return Point{dom.Get("clientX").Float(), dom.Get("clientY").Float()}
}

func readMouse(e *Event, dom js.Value) bool {
	e.Pos, e.Button = position(dom), Button(dom.Get("button").Int())
	return e.Button < buttonCount
}

func readWheel(e *Event, dom js.Value) bool {
	// Firefox reports pixels unless it is first asked for the mode. It then reports lines, of which a
	// notch has three on some systems and six on others.
	x, y := dom.Get("deltaX").Float(), dom.Get("deltaY").Float()
	mode := dom.Get("deltaMode").Int()
	if dom.Get("ctrlKey").Truthy() {
		// A pinch reports about a tenth of the distance that a scroll does.
		e.Kind, e.Mods = Pinch, e.Mods&^Ctrl
		y = max(-pixelsPerNotch, min(pixelsPerNotch, y*10))
	}
	e.Pos, e.Delta = position(dom), Point{notches(x, mode), notches(y, mode)}
	return true
}

func readFinger(e *Event, dom js.Value) bool {
	e.Pos, e.Finger = position(dom), dom.Get("pointerId").Int()
	return dom.Get("pointerType").String() != "mouse"
}

// keyOf returns the key that the DOM has a code for.
func keyOf(code string) (key ebiten.Key, ok bool) {
	err := key.UnmarshalText([]byte(strings.TrimPrefix(code, "Key")))
	return key, err == nil
}

func (s *Source) readKey(e *Event, dom js.Value) bool {
	code, key := dom.Get("code").String(), dom.Get("key").String()
	var known bool
	if e.Key, known = keyOf(cmp.Or(code, key)); !known || e.Kind == KeyUp { // an on-screen keyboard has no codes
		return known
	}
	if e.Key == ebiten.KeyF11 || e.Key == ebiten.KeyF12 || e.Mods&Ctrl != 0 && (e.Key == ebiten.KeyR || e.Key == ebiten.KeyL) {
		dom.Call("stopPropagation") // the browser's own, which Ebitengine would swallow
		return false
	}
	held := func(modifier string) bool { return dom.Call("getModifierState", modifier).Bool() }
	if code != "" && e.Mods == 0 && !held("AltGraph") && !held("CapsLock") {
		s.legends = append(s.legends, Legend{e.Key, key})
	}
	if dom.Get("repeat").Truthy() {
		e.Kind = KeyRepeat
	}
	if tag := dom.Get("target").Get("tagName").String(); tag == "INPUT" || tag == "TEXTAREA" {
		// The page's text editor handles the key; only these end the editing.
		ends := tag == "INPUT" && (e.Key == ebiten.KeyEnter || e.Key == ebiten.KeyNumpadEnter) || e.Key == ebiten.KeyEscape || e.Key == ebiten.KeyTab
		const imeKeyCode = 229
		return ends && !dom.Get("isComposing").Truthy() && dom.Get("keyCode").Int() != imeKeyCode
	}
	if utf8.RuneCountInString(key) == 1 && e.Mods&Ctrl == 0 {
		e.Text = key
	}
	return true
}
