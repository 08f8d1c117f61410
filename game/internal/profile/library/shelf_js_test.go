package library

import (
	"bytes"
	"crypto/rand"
	"reflect"
	"strings"
	"syscall/js"
	"testing"
)

func TestAFullQuotaSaysSoAndLeavesTheEarlierSaveWhole(t *testing.T) {
	if !js.Global().Get("indexedDB").Truthy() {
		t.Skip("needs the page of TestInChromium")
	}
	s, earlier := NewStore(OpenShelf("")), recordOf(skirmish(t))
	item := put(t, s, Autosave, earlier)
	listed := list(t, s)

	later := make([]byte, 4<<20)
	rand.Read(later) // which the browser cannot compress
	if err := s.put(item, Content{earlier, later}, len(earlier)); err == nil || !strings.Contains(err.Error(), "storage is full") {
		t.Errorf("a save over the quota gives %v", err)
	}
	if _, now, err := s.Read(item.Key); !bytes.Equal(now, earlier) || !reflect.DeepEqual(list(t, s), listed) {
		t.Errorf("the earlier save has changed: %v, %+v", err, list(t, s))
	}
	must(t, s.Delete(item.Key))
}
