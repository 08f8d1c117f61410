package record

import (
	"errors"
	"runtime"
	"testing"
)

func TestATextIsParsedOnceWhileItsResultIsHeld(t *testing.T) {
	parses := 0
	files := shared[string]{parse: func(data []byte) (*string, error) {
		if parses++; len(data) == 0 {
			return nil, errors.New("it is empty")
		}
		return new(string(data)), nil
	}}
	first, _ := files.get("one")
	other, _ := files.get("two")
	if again, _ := files.get("one"); again != first || *other != "two" || parses != 2 {
		t.Errorf("got %q and %q after %d parses", *again, *other, parses)
	}
	if _, err := files.get(""); err == nil {
		t.Error("an error was lost")
	}
	runtime.GC()
	if _, _ = files.get("three"); len(files.known) != 1 {
		t.Errorf("%d texts are known, though one is in use", len(files.known))
	}
}
