package library

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall/js"
)

const databaseName, storeName = "ironstep", "records"

// OpenStore returns the store in the browser's IndexedDB. A browser has no data folder.
func OpenStore(string) *Store { return &Store{shelf: database{}} }

// database opens its connection for each transaction, so that one which the browser has closed, as it
// does when the site's data is cleared, is never met again.
type database struct{}

func (d database) names() ([]string, error) {
	keys, err := d.transact("readonly", func(store js.Value) js.Value { return store.Call("getAllKeys") })
	if err != nil {
		return nil, err
	}
	names := make([]string, keys.Length())
	for i := range names {
		names[i] = keys.Index(i).String()
	}
	return names, nil
}

func (d database) read(name string) ([]byte, error) {
	value, err := d.transact("readonly", func(store js.Value) js.Value { return store.Call("get", name) })
	if err != nil {
		return nil, err
	}
	if !value.InstanceOf(js.Global().Get("Uint8Array")) {
		return nil, fs.ErrNotExist
	}
	data := make([]byte, value.Length())
	js.CopyBytesToGo(data, value)
	return data, nil
}

func (d database) write(files ...file) error {
	_, err := d.transact("readwrite", func(store js.Value) (last js.Value) {
		for _, f := range files {
			array, at := js.Global().Get("Uint8Array").New(f.data.size()), 0
			for _, part := range f.data {
				at += js.CopyBytesToJS(array.Call("subarray", at), part)
			}
			last = store.Call("put", array, f.name)
		}
		return last
	})
	return err
}

func (d database) remove(names ...string) error {
	_, err := d.transact("readwrite", func(store js.Value) (last js.Value) {
		for _, name := range names {
			last = store.Call("delete", name)
		}
		return last
	})
	return err
}

// transact makes requests in one transaction, all or nothing, and returns the result of the last.
func (database) transact(mode string, requests func(store js.Value) js.Value) (result js.Value, err error) {
	factory := js.Global().Get("indexedDB")
	if !factory.Truthy() {
		return result, errors.New("this browser has no storage")
	}
	defer func() { // a browser that forbids storage throws
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("the browser's storage is not available: %v", thrown)
		}
	}()
	opening := factory.Call("open", databaseName, 1)
	create := js.FuncOf(func(js.Value, []js.Value) any { return opening.Get("result").Call("createObjectStore", storeName) })
	defer create.Release()
	opening.Set("onupgradeneeded", create)
	if err := await(opening, "success", "error"); err != nil {
		return result, err
	}
	connection := opening.Get("result")
	defer connection.Call("close")
	transaction := connection.Call("transaction", storeName, mode)
	last := requests(transaction.Call("objectStore", storeName))
	if err := await(transaction, "complete", "abort"); err != nil {
		return result, err
	}
	return last.Get("result"), nil
}

// await waits for one of two events of a request or a transaction.
func await(target js.Value, success, failure string) error {
	ended := make(chan string, 1)
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		ended <- args[0].Get("type").String()
		return nil
	})
	defer listener.Release()
	target.Set("on"+success, listener)
	target.Set("on"+failure, listener)
	if <-ended == success {
		return nil
	}
	if cause := target.Get("error"); cause.Truthy() && cause.Get("name").String() == "QuotaExceededError" {
		return errors.New("the browser's storage is full")
	} else if cause.Truthy() {
		return errors.New(cause.Call("toString").String())
	}
	return errors.New("the browser gave the request up")
}
