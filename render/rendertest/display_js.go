package rendertest

import (
	"errors"
	"syscall/js"
)

func displayMissing() error {
	if js.Global().Get("document").IsUndefined() {
		return errors.New("drawing under js/wasm needs a browser")
	}
	return nil
}

func openDisplay() (closeDisplay func(), err error) { return func() {}, nil }
