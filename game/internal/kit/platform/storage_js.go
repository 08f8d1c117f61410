package platform

import (
	"io/fs"
	"syscall/js"
)

// Open returns the player's storage, and one that belongs to this tab alone. The
// argument is the desktop's folder.
func Open(string) (shared, tab Storage) {
	return webStorage("localStorage"), webStorage("sessionStorage")
}

const keyPrefix = "ironstep/"

type webStorage string

// call turns the exceptions of a forbidden or full storage into errors. Even
// naming the area can throw, which only a call lets Go recover from.
func (s webStorage) call(method string, args ...any) (result js.Value, err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case error:
			err = thrown
		default:
			panic(thrown)
		}
	}()
	return js.Global().Get("Reflect").Call("get", js.Global(), string(s)).Call(method, args...), nil
}

func (s webStorage) Read(key string) ([]byte, error) {
	item, err := s.call("getItem", keyPrefix+key)
	if err != nil {
		return nil, err
	} else if item.IsNull() {
		return nil, fs.ErrNotExist
	}
	return []byte(item.String()), nil
}

func (s webStorage) Write(key string, data []byte) error {
	_, err := s.call("setItem", keyPrefix+key, string(data))
	return err
}

// Folder returns the path of the data folder, which a browser does not have.
func Folder(string) string { return "" }
