// Page takes one tick of the bare loop in each frame of a browser, for the benchmark of frames. Its argument is the number of units.
package main

import (
	"os"
	"strconv"
	"syscall/js"

	"ironstep/sim/internal/floor"
)

func main() {
	units, err := strconv.Atoi(os.Args[1])
	if err != nil {
		panic(err)
	}
	crowd, frames := floor.New(units), make(chan struct{}, 1)
	onFrame := js.FuncOf(func(js.Value, []js.Value) any {
		crowd.Step()
		frames <- struct{}{}
		return nil
	})
	for range floor.Ticks {
		js.Global().Call("requestAnimationFrame", onFrame)
		<-frames
	}
}
