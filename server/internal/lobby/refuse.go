package lobby

import (
	"strings"

	"ironstep/net/wire"
)

// Refuse returns the refusal for a reason, with its sentence in English.
func Refuse(reason wire.Reason, detail string) *wire.Refusal {
	r := &wire.Refusal{Reason: reason, Detail: strings.ToValidUTF8(detail[:min(len(detail), wire.MaxRefusalBytes)], "")}
	if r.Text = fatalText(reason); r.Text != "" {
		r.Fatal = true
	} else {
		r.Text = requestText(reason)
	}
	return r
}

func fatalText(reason wire.Reason) string {
	return map[wire.Reason]string{
		wire.RefusedVersion:   "This server runs another version of Ironstep. You can play in the browser:",
		wire.RefusedNoRoom:    "There is no room with this code. It may have closed.",
		wire.RefusedCodeTaken: "Another room has this code.",
		wire.RefusedFull:      "There is no space left.",
		wire.RefusedTooMany:   "Your address has too many connections, rooms or wrong codes. Try again in a minute.",
		wire.RefusedKicked:    "The room's owner has removed you.",
		wire.RefusedReplaced:  "You have joined this room from another window.",
		wire.RefusedProtocol:  "The server did not understand a message:",
		wire.RefusedBroken:    "The room has failed on the server.",
	}[reason]
}

func requestText(reason wire.Reason) string {
	return map[wire.Reason]string{
		wire.RefusedNotOwner:  "Only the room's owner can do that.",
		wire.RefusedNotNow:    "That cannot be done now.",
		wire.RefusedSeatTaken: "Someone else has that.",
		wire.RefusedNotReady:  "Not everyone is ready:",
		wire.RefusedOneTeam:   "A match needs at least two teams.",
		wire.RefusedFile:      "That file cannot be used:",
		wire.RefusedChoice:    "There is no such choice:",
		wire.RefusedTooFast:   "Too fast. Wait a moment.",
	}[reason]
}
