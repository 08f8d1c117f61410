package render

import "syscall/js"

// Counting starts before Ebitengine takes hold of WebGL's functions.
func init() {
	js.Global().Call("eval", `if (globalThis.WebGL2RenderingContext) {
		const gl = WebGL2RenderingContext.prototype, draw = gl.drawElements;
		globalThis.drawCalls = 0;
		gl.drawElements = function (...args) { drawCalls++; return draw.apply(this, args); };
	}`)
}

// drawCalls returns how many calls reach WebGL while draw runs.
func drawCalls(_ *Renderer, draw func()) int {
	before := js.Global().Get("drawCalls").Int()
	draw()
	return js.Global().Get("drawCalls").Int() - before
}
