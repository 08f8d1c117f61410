package ws

import (
	"context"
	"fmt"
	"syscall/js"
)

// request gets a URL, or posts a file that is not nil. It uses the
// browser's own client: net/http's would add a megabyte to the download.
func request(ctx context.Context, url string, file []byte) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	controller, options := js.Global().Get("AbortController").New(), js.Global().Get("Object").New()
	defer context.AfterFunc(ctx, func() { controller.Call("abort") })()
	options.Set("signal", controller.Get("signal"))
	if file != nil {
		options.Set("method", "POST")
		options.Set("headers", map[string]any{"Content-Type": FileType})
		options.Set("body", string(file))
	}
	response, err := await(url, js.Global().Call("fetch", url, options))
	if err != nil {
		return nil, err
	}
	if err := statusError(url, response.Get("status").Int()); err != nil {
		return nil, err
	}
	buffer, err := await(url, response.Call("arrayBuffer"))
	if err != nil {
		return nil, err
	}
	size := buffer.Get("byteLength").Int()
	if size > maxFetchBytes {
		return nil, tooLarge(url)
	}
	body := make([]byte, size)
	js.CopyBytesToGo(body, js.Global().Get("Uint8Array").New(buffer))
	return body, nil
}

func await(url string, promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	resolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(settled)
		return nil
	})
	defer resolve.Release()
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = fmt.Errorf("fetching %s: %s", url, args[0].Call("toString").String())
		close(settled)
		return nil
	})
	defer reject.Release()
	promise.Call("then", resolve, reject)
	<-settled
	return value, err
}
