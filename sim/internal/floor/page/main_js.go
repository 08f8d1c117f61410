// Page takes ticks of the bare loop in each frame of a browser, for the benchmark of frames. Its arguments are the number
// of units, and of ticks in a frame.
package main

import (
	"os"
	"strconv"
	"syscall/js"

	"ironstep/sim/internal/floor"
)

func argument(i int) int {
	n, err := strconv.Atoi(os.Args[i])
	if err != nil {
		panic(err)
	}
	return n
}

func main() {
	crowd, ticks, frames := floor.New(argument(1)), argument(2), make(chan struct{}, 1)
	onFrame := js.FuncOf(func(js.Value, []js.Value) any {
		for range ticks {
			crowd.Step()
		}
		frames <- struct{}{}
		return nil
	})
	for range floor.Ticks / ticks {
		js.Global().Call("requestAnimationFrame", onFrame)
		<-frames
	}
}
