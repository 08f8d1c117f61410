package platform

import (
	"errors"
	"strings"
	"syscall/js"

	"ironstep/net/ws"
)

// Browser reports whether the game runs in a page.
const Browser = true

func document() js.Value { return js.Global().Get("document") }

// DeviceScale returns the device pixels in a window pixel. Ebitengine reads the
// ratio only once, so after a zoom or a move to another monitor this also gives
// the canvas its true size.
func DeviceScale() float64 {
	scale := js.Global().Get("devicePixelRatio").Float()
	canvas, body := document().Call("querySelector", "canvas"), document().Get("body")
	if width := int(body.Get("clientWidth").Float() * scale); canvas.Get("width").Int() != width {
		canvas.Set("width", width)
		canvas.Set("height", int(body.Get("clientHeight").Float()*scale))
	}
	return scale
}

// SafeArea returns the margins to keep controls out of. It is slow.
func SafeArea() Insets {
	style := js.Global().Call("getComputedStyle", document().Get("documentElement"))
	margin := func(side string) float64 {
		if v := js.Global().Call("parseFloat", style.Call("getPropertyValue", "--safe-"+side)); v.Truthy() {
			return v.Float()
		}
		return 0
	}
	return Insets{margin("top"), margin("right"), margin("bottom"), margin("left")}
}

// ToggleFullscreen enters or leaves fullscreen, where the browser has it. It takes the whole page: with
// the canvas alone, text could not be typed. It asks for Escape to stay the game's, in both of the ways
// that browsers have; where neither is granted, that key leaves fullscreen.
func ToggleFullscreen() {
	switch page := document(); {
	case page.Get("fullscreenElement").Truthy():
		page.Call("exitFullscreen")
	case page.Get("fullscreenEnabled").Truthy():
		page.Get("documentElement").Call("requestFullscreen", map[string]any{"keyboardLock": "browser"})
		if keyboard := js.Global().Get("navigator").Get("keyboard"); keyboard.Truthy() {
			keyboard.Call("lock", []any{"Escape"}).Call("catch", js.Global().Get("console").Get("warn"))
		}
	}
}

// WatchVisibility calls changed whenever the game is hidden or shown. A hidden tab has no frames to ask from.
func WatchVisibility(changed func(hidden bool)) {
	document().Call("addEventListener", "visibilitychange", js.FuncOf(func(js.Value, []js.Value) any {
		changed(document().Get("hidden").Bool())
		return nil
	}))
}

// Beckon draws the player's eye to the game from elsewhere: here by some news in front of the tab's title, until
// it is called with none. Any goroutine may call it.
func Beckon(news string) {
	const mark = " ● "
	title := document().Get("title").String()
	if _, own, beckoning := strings.Cut(title, mark); beckoning {
		title = own
	}
	if news != "" {
		title = news + mark + title
	}
	document().Set("title", title)
}

// Visit leaves the game for another page.
func Visit(url string) { js.Global().Get("location").Call("assign", url) }

// Locale returns the browser's language, such as "zh-CN".
func Locale() string { return js.Global().Get("navigator").Get("language").String() }

// Address returns the page's URL, and the base URL of its server, which is empty
// on a plain file host.
func Address() (page, server string) {
	return js.Global().Get("location").Get("href").String(), js.Global().Get("ironstepServer").String()
}

// SetAddress shows a room's link in the address bar, so that a reload comes back
// to it; "" shows the game's own.
func SetAddress(link string) {
	if link == "" {
		link = document().Get("baseURI").String()
	}
	address := js.Global().Get("URL").New(js.Global().Get("location").Get("href"))
	target := js.Global().Get("URL").New(link)
	if !target.Get("origin").Equal(address.Get("origin")) {
		return
	}
	if !address.Get("pathname").Equal(target.Get("pathname")) {
		address.Get("searchParams").Call("delete", "t") // it was a moment of another match
	}
	address.Set("pathname", target.Get("pathname"))
	replaceAddress(address, "play", "watch")
}

// SetParameter puts one in the game's own address, so that a reload acts on it.
func SetParameter(name, value string) {
	SetAddress("")
	address := js.Global().Get("URL").New(js.Global().Get("location").Get("href"))
	address.Get("searchParams").Call("set", name, value)
	replaceAddress(address)
}

// DropParameters takes parameters out of the address, so that a reload does not act on them again.
func DropParameters(names ...string) {
	replaceAddress(js.Global().Get("URL").New(js.Global().Get("location").Get("href")), names...)
}

func replaceAddress(address js.Value, without ...string) {
	for _, name := range without {
		address.Get("searchParams").Call("delete", name)
	}
	js.Global().Get("history").Call("replaceState", nil, "", address)
}

// ChineseFont fetches the full Chinese font. It blocks.
func ChineseFont() File {
	data, err := ws.Fetch(js.Global().Call("ironstepFile", "NotoSansSC.otf").String())
	return File{Data: data, Err: err}
}

// Copy puts text on the clipboard, in answer to a click or a key. The older call is the one that also
// works over plain HTTP, as on a LAN, and WebKit copies only what is selected.
func Copy(text string) error {
	page := document()
	focused, field := page.Get("activeElement"), page.Call("createElement", "textarea")
	field.Set("value", text)
	field.Set("readOnly", true) // so that a phone shows no keyboard
	field.Get("style").Set("cssText", "position:fixed;top:0;opacity:0")
	page.Get("body").Call("append", field)
	field.Call("select")
	copied := page.Call("execCommand", "copy").Bool()
	field.Call("remove")
	focused.Call("focus")
	if !copied {
		return errors.New("the browser refused to copy")
	}
	return nil
}

// PickFile opens the browser's file dialog, in answer to a click or a key. It offers every file, since
// iOS greys out those whose extension it does not know. The task never finishes if the player cancels.
func PickFile() Task[File] {
	// WebKit may collect an input that is not in the page while its dialog is open.
	const id = "file-picker"
	if earlier := document().Call("getElementById", id); earlier.Truthy() {
		earlier.Call("remove")
	}
	task, picker := make(Task[File], 1), document().Call("createElement", "input")
	picker.Set("id", id)
	picker.Set("type", "file")
	picker.Set("hidden", true)
	document().Get("body").Call("append", picker)
	picker.Set("onchange", once(func(js.Value) {
		file := picker.Get("files").Index(0)
		name := file.Get("name").String()
		if file.Get("size").Float() > MaxFile {
			task <- tooLarge(name)
			return
		}
		file.Call("arrayBuffer").Call("then", once(func(buffer js.Value) {
			data := make([]byte, buffer.Get("byteLength").Int())
			js.CopyBytesToGo(data, js.Global().Get("Uint8Array").New(buffer))
			task <- File{Name: name, Data: data}
		}), once(func(thrown js.Value) { task <- File{Name: name, Err: js.Error{Value: thrown}} }))
	}))
	picker.Call("click")
	return task
}

func once(handle func(js.Value)) (f js.Func) {
	f = js.FuncOf(func(_ js.Value, args []js.Value) any {
		f.Release()
		handle(args[0])
		return nil
	})
	return f
}

// ServeProbe lets scripts ask questions through the page, which also takes this
// as the sign that the game is up. The result is for the desktop's game loop.
func ServeProbe(answer func(query string) string) (serve func()) {
	js.Global().Set("ironstepProbe", js.FuncOf(func(_ js.Value, args []js.Value) any { return answer(args[0].String()) }))
	return func() {}
}

// Export gives the player a file: here a download, and on the desktop a file in storage.
func Export(_ Storage, name string, data []byte) error {
	bytes, link, url := js.Global().Get("Uint8Array").New(len(data)), document().Call("createElement", "a"), js.Global().Get("URL")
	js.CopyBytesToJS(bytes, data)
	link.Set("href", url.Call("createObjectURL", js.Global().Get("Blob").New([]any{bytes})))
	link.Set("download", name)
	link.Call("click")
	const downloadMillis = 60_000 // by then the browser has read the data, which it would otherwise keep for good
	js.Global().Call("setTimeout", url.Get("revokeObjectURL").Call("bind", url, link.Get("href")), downloadMillis)
	return nil
}
