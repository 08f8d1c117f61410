package library

import (
	"bytes"
	"crypto/rand"
	"reflect"
	"strings"
	"syscall/js"
	"testing"

	"ironstep/sim"
)

func TestAFullQuotaSaysSoAndLeavesTheEarlierSaveWhole(t *testing.T) {
	if !js.Global().Get("indexedDB").Truthy() {
		t.Skip("needs the page of TestInChromium")
	}
	l, m := OpenStore(""), skirmish(t)
	earlier := recordOf(m)
	_, err := l.Put(Autosave, "", earlier)
	must(t, err)
	listed := list(t, l)

	later := make([]byte, 4<<20)
	rand.Read(later) // which the browser cannot compress
	if _, err := l.put(describe(Autosave, m.Header(), 999, sim.Outcome{}), content{later}); err == nil || !strings.Contains(err.Error(), "storage is full") {
		t.Errorf("a save over the quota gives %v", err)
	}
	if now, err := l.Read("autosave"); !bytes.Equal(now, earlier) || !reflect.DeepEqual(list(t, l), listed) {
		t.Errorf("the earlier save has changed: %v, %+v", err, list(t, l))
	}
	must(t, l.Delete("autosave"))
}
