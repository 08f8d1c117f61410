package input

import (
	"errors"
	"log/slog"
	"structs"
	"unsafe"

	"github.com/ebitengine/purego"
	"github.com/hajimehoshi/ebiten/v2"
)

// From X.h and XI2.h.
const (
	pointerMotionMask  = 1 << 6
	motionNotify       = 6
	genericEvent       = 35
	xiAllMasterDevices = 1
	xiRawButtonPress   = 15
	xiRawButtonRelease = 16
)

// xHeader begins every Xlib event. On Linux a C long is a Go int.
type xHeader struct {
	_       structs.HostLayout
	kind    int32
	serial  uint
	sent    int32
	display uintptr
}

// xEvent is the union XEvent.
type xEvent [24]uint

type xMotionEvent struct {
	xHeader
	window, root, subwindow, time uint
	x, y                          int32
}

type xGenericEventCookie struct {
	xHeader
	extension, evtype int32
	cookie            uint32
	data              *xiRawEvent
}

type xiRawEvent struct {
	_      xHeader
	_      [2]int32 // extension, evtype
	_      uint     // time
	_      [2]int32 // device, source
	detail int32
}

type xiEventMask struct {
	_              structs.HostLayout
	device, length int32
	mask           *[4]byte
}

// watcher feeds a trail from a connection of its own to the X server, which queues events in order however
// long a frame takes. Only one connection may hear a window's buttons, and that is Ebitengine's; this one
// hears the window's moves, and the raw buttons, which have no position.
type watcher struct {
	display uintptr // 0 until it listens
	failed  bool
	event   xEvent

	openDisplay       func(name *byte) uintptr
	defaultRootWindow func(display uintptr) uint
	getInputFocus     func(display uintptr, window *uint, revert *int32) int32
	getPointerMapping func(display uintptr, buttons *byte, n int32) int32
	selectInput       func(display uintptr, window uint, mask int) int32
	sync              func(display uintptr, discard int32) int32
	pending           func(display uintptr) int32
	nextEvent         func(display uintptr, event *xEvent) int32
	getEventData      func(display uintptr, cookie *xGenericEventCookie) int32
	freeEventData     func(display uintptr, cookie *xGenericEventCookie)
	xiQueryVersion    func(display uintptr, major, minor *int32) int32
	xiSelectEvents    func(display uintptr, window uint, masks *xiEventMask, n int32) int32
}

func (w *watcher) load() error {
	lib, err := purego.Dlopen("libXi.so.6", purego.RTLD_LAZY) // and with it libX11
	if err != nil {
		return err
	}
	purego.RegisterLibFunc(&w.openDisplay, lib, "XOpenDisplay")
	purego.RegisterLibFunc(&w.defaultRootWindow, lib, "XDefaultRootWindow")
	purego.RegisterLibFunc(&w.getInputFocus, lib, "XGetInputFocus")
	purego.RegisterLibFunc(&w.getPointerMapping, lib, "XGetPointerMapping")
	purego.RegisterLibFunc(&w.selectInput, lib, "XSelectInput")
	purego.RegisterLibFunc(&w.sync, lib, "XSync")
	purego.RegisterLibFunc(&w.pending, lib, "XPending")
	purego.RegisterLibFunc(&w.nextEvent, lib, "XNextEvent")
	purego.RegisterLibFunc(&w.getEventData, lib, "XGetEventData")
	purego.RegisterLibFunc(&w.freeEventData, lib, "XFreeEventData")
	purego.RegisterLibFunc(&w.xiQueryVersion, lib, "XIQueryVersion")
	purego.RegisterLibFunc(&w.xiSelectEvents, lib, "XISelectEvents")
	return nil
}

// listen must be called while the game has the focus, which is how it finds the window.
func (w *watcher) listen() error {
	if err := w.load(); err != nil {
		return err
	}
	display := w.openDisplay(nil)
	major, minor := int32(2), int32(1) // from which raw events pass a grab
	if display == 0 || w.xiQueryVersion(display, &major, &minor) != 0 || major == 2 && minor < 1 {
		return errors.New("no X server with XInput 2.1")
	}
	var window uint
	if w.getInputFocus(display, &window, new(int32)); !ebiten.IsFocused() {
		return errors.New("the window has lost the focus")
	}
	var mask [4]byte
	for _, bit := range [...]int{xiRawButtonPress, xiRawButtonRelease} {
		mask[bit/8] |= 1 << (bit % 8)
	}
	w.selectInput(display, window, pointerMotionMask)
	w.xiSelectEvents(display, w.defaultRootWindow(display), &xiEventMask{device: xiAllMasterDevices, length: int32(len(mask)), mask: &mask}, 1)
	w.display = display
	return nil
}

// feed passes on all that has happened since the last call.
func (w *watcher) feed(t *trail) {
	if w.display == 0 && !w.failed && ebiten.IsFocused() {
		if err := w.listen(); err != nil {
			w.failed = true
			slog.Warn("the cursor is read only once a frame", "err", err)
		}
	}
	if w.display == 0 {
		return
	}
	for w.sync(w.display, 0); w.pending(w.display) > 0; {
		w.nextEvent(w.display, &w.event)
		switch event := unsafe.Pointer(&w.event); (*xHeader)(event).kind {
		case motionNotify:
			motion := (*xMotionEvent)(event)
			t.move(Point{float64(motion.x), float64(motion.y)})
		case genericEvent:
			w.feedButton(t, (*xGenericEventCookie)(event))
		}
	}
}

func (w *watcher) feedButton(t *trail, cookie *xGenericEventCookie) {
	if w.getEventData(w.display, cookie) == 0 {
		return
	}
	physical := cookie.data.detail
	w.freeEventData(w.display, cookie)
	if physical < 1 || physical > int32(buttonCount) {
		return
	}
	var logical [buttonCount]byte // a left-handed player's are swapped
	w.getPointerMapping(w.display, &logical[0], int32(len(logical)))
	switch b := Button(logical[physical-1] - 1); {
	case b >= buttonCount:
	case cookie.evtype == xiRawButtonPress:
		t.press(b)
	default:
		t.release(b)
	}
}
