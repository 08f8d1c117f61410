package sim

import (
	"testing"
	"unsafe"
)

func TestZonesThatDifferInAnyWordAreNotTheSame(t *testing.T) {
	const words = unsafe.Sizeof(zone{}) / 4
	for i := range words {
		var z zone
		(*[words]int32)(unsafe.Pointer(&z))[i] = 1
		if z.is(zone{}) || !z.is(z) {
			t.Errorf("word %d is not compared", i)
		}
	}
}
