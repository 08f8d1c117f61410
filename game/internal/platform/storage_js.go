package platform

import (
	"encoding/base64"
	"io/fs"
	"syscall/js"
)

// Open returns the player's storage, and one for what belongs to this tab alone:
// two tabs are two players. What a tab holds passes to the next one that asks
// for it after the tab has closed. The argument is the desktop's folder.
func Open(string) (shared, window Storage) {
	t := &tab{own: webStorage{"sessionStorage", "ironstep/"}, left: webStorage{"localStorage", "ironstep/left/"}, used: Memory{}}
	js.Global().Call("addEventListener", "pagehide", js.FuncOf(func(js.Value, []js.Value) any {
		for key, data := range t.used {
			_ = t.left.Write(key, data) // nobody is there to tell
		}
		return nil
	}))
	return webStorage{"localStorage", "ironstep/"}, t
}

type tab struct {
	own, left webStorage
	used      Memory
}

func (t *tab) Read(key string) ([]byte, error) {
	data, err := t.own.Read(key)
	if err != nil {
		if data, err = t.left.Read(key); err != nil {
			return nil, err
		}
	}
	_, _ = t.left.call("removeItem", t.left.prefix+key) // at worst another tab replaces this one
	_ = t.Write(key, data)
	return data, nil
}

func (t *tab) Write(key string, data []byte) error {
	t.used[key] = data
	return t.own.Write(key, data)
}

type webStorage struct{ area, prefix string }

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
	return js.Global().Get("Reflect").Call("get", js.Global(), s.area).Call(method, args...), nil
}

func (s webStorage) Read(key string) ([]byte, error) {
	item, err := s.call("getItem", s.prefix+key)
	if err != nil {
		return nil, err
	} else if item.IsNull() {
		return nil, fs.ErrNotExist
	}
	return base64.StdEncoding.DecodeString(item.String())
}

func (s webStorage) Write(key string, data []byte) error {
	_, err := s.call("setItem", s.prefix+key, base64.StdEncoding.EncodeToString(data))
	return err
}
