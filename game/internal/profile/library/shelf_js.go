package library

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"syscall/js"
)

const storeName = "records"

// A file is stored in blocks, so that adding to a long one writes little. The first has the file's name,
// and the others that name, blockMark and their number. The first release stored a file as one block.
const (
	blockBytes = 64 << 10
	blockMark  = "#"
)

func blockKey(name string, n int) string {
	if n == 0 {
		return name
	}
	return fmt.Sprintf("%s%s%06d", name, blockMark, n)
}

// blocksFrom returns the range of keys that has a file's blocks from the n-th on.
func blocksFrom(name string, n int) js.Value {
	return js.Global().Get("IDBKeyRange").Call("bound", blockKey(name, n), name+blockMark+"~")
}

// OpenShelf returns the browser's IndexedDB. A browser has no data folder.
func OpenShelf(string) Shelf { return database("ironstep") }

// OpenFileShelf returns a second database, for the player's maps and mods.
func OpenFileShelf(string) Shelf { return database("ironstep-files") }

// database opens its connection for each transaction, so that one which the browser has closed, as it
// does when the site's data is cleared, is never met again.
type database string

func (d database) Names() ([]string, error) {
	keys, err := d.transact("readonly", func(store js.Value) js.Value { return store.Call("getAllKeys") })
	if err != nil {
		return nil, err
	}
	var names []string
	for i := range keys.Length() {
		if key := keys.Index(i).String(); !strings.Contains(key, blockMark) {
			names = append(names, key)
		}
	}
	return names, nil
}

func (d database) Read(name string) ([]byte, error) {
	blocks, err := d.transact("readonly", func(store js.Value) js.Value { return store.Call("getAll", blocksFrom(name, 0)) })
	if err != nil {
		return nil, err
	}
	if blocks.Length() == 0 {
		return nil, fs.ErrNotExist
	}
	size := 0
	for i := range blocks.Length() {
		if !blocks.Index(i).InstanceOf(js.Global().Get("Uint8Array")) {
			return nil, fs.ErrNotExist
		}
		size += blocks.Index(i).Length()
	}
	data, at := make([]byte, size), 0
	for i := range blocks.Length() {
		at += js.CopyBytesToGo(data[at:], blocks.Index(i))
	}
	return data, nil
}

func (d database) Write(files ...File) error {
	_, err := d.transact("readwrite", func(store js.Value) (last js.Value) {
		for _, f := range files {
			first, size := f.Kept/blockBytes, f.Data.size()
			store.Call("delete", blocksFrom(f.Name, first))
			for n := first; n == first || n*blockBytes < size; n++ {
				last = store.Call("put", toArray(f.Data.slice(n*blockBytes, (n+1)*blockBytes)), blockKey(f.Name, n))
			}
		}
		return last
	})
	if err == nil {
		askToPersist()
	}
	return err
}

func toArray(c Content) js.Value {
	array, at := js.Global().Get("Uint8Array").New(c.size()), 0
	for _, part := range c {
		at += js.CopyBytesToJS(array.Call("subarray", at), part)
	}
	return array
}

// askToPersist asks the browser not to clear the site's storage when space is short. Some ask the player,
// and so it waits until there is something to lose. Plain http has no such request.
var askToPersist = sync.OnceFunc(func() {
	if manager := js.Global().Get("navigator").Get("storage"); manager.Truthy() && manager.Get("persist").Truthy() {
		manager.Call("persist")
	}
})

func (d database) Remove(names ...string) error {
	_, err := d.transact("readwrite", func(store js.Value) (last js.Value) {
		for _, name := range names {
			last = store.Call("delete", blocksFrom(name, 0))
		}
		return last
	})
	return err
}

// transact makes requests in one transaction, all or nothing, and returns the result of the last.
func (d database) transact(mode string, requests func(store js.Value) js.Value) (result js.Value, err error) {
	factory := js.Global().Get("indexedDB")
	if !factory.Truthy() {
		return result, errors.New("this browser has no storage")
	}
	defer func() { // a browser that forbids storage throws
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("the browser's storage is not available: %v", thrown)
		}
	}()
	opening := factory.Call("open", string(d), 1)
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
