package rules

import (
	"fmt"
	"strconv"

	"ironstep/sim/fixed"
)

// fault is the Code of a Problem with what is drawn on a map. The comments say what its Subject is.
type fault string

const (
	faultFewStarts    fault = "few_starts"
	faultNoShips      fault = "no_ships"
	faultApart        fault = "apart"      // a start's number
	faultCutOff       fault = "cut_off"    // a start's number
	faultStartSite    fault = "start_site" // a start's number
	faultStartRoom    fault = "start_room" // a start's number
	faultUnknownKind  fault = "unknown"    // a kind's id
	faultAfloat       fault = "afloat"     // a kind's id
	faultSite         fault = "site"       // a kind's id
	faultNoOwner      fault = "no_owner"   // a start's number
	faultManyBridges  fault = "many_bridges"
	faultBridgeShape  fault = "bridge_shape"
	faultBridgeEnds   fault = "bridge_ends"
	faultBridgeSize   fault = "bridge_size"
	faultRampNotUp    fault = "ramp_not_up"
	faultRampNotDown  fault = "ramp_not_down"
	faultNoRampToHigh fault = "no_ramp"
)

// problem describes a fault at a cell. The line is that of the cell's row.
func (m *Map) problem(code fault, subject string, c fixed.Cell, format string, args ...any) Problem {
	return Problem{
		Line: m.RowLine(c.Y), Cause: fmt.Sprintf(format, args...), Cell: &[2]int32{c.X, c.Y},
		Code: string(code), Subject: subject,
	}
}

// RowLine returns the line of its file on which a row of the terrain stands.
func (m *Map) RowLine(y int32) int { return max(m.firstRowLine+int(y), 1) }

// startNumber returns how the start with an index is marked.
func startNumber(i int) string { return strconv.Itoa(i + 1) }
