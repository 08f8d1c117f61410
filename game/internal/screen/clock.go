package screen

import (
	"fmt"

	"ironstep/sim/rules"
)

// Clock writes a duration in minutes and seconds, with hours if there are any.
func Clock(t rules.Tick) string {
	s := int(t / rules.TicksPerSecond)
	if s >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", s/3600, s/60%60, s%60)
	}
	return fmt.Sprintf("%d:%02d", s/60, s%60)
}
