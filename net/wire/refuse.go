package wire

import "strings"

// Refuse returns the refusal for a reason, with its sentence in English.
func Refuse(reason Reason, detail string) *Refusal {
	r := &Refusal{Reason: reason, Detail: strings.ToValidUTF8(detail[:min(len(detail), MaxRefusalBytes)], "")}
	if r.Text = fatalText(reason); r.Text != "" {
		r.Fatal = true
	} else {
		r.Text = requestText(reason)
	}
	return r
}

func fatalText(reason Reason) string {
	return map[Reason]string{
		RefusedVersion:   "This server runs another version of Ironstep. You can play in the browser:",
		RefusedNoRoom:    "There is no room with this code. It may have closed.",
		RefusedCodeTaken: "Another room has this code.",
		RefusedFull:      "There is no space left.",
		RefusedTooMany:   "Your address has too many connections, rooms or wrong codes. Try again in a minute.",
		RefusedKicked:    "The room's owner has removed you.",
		RefusedReplaced:  "You have joined this room from another window.",
		RefusedProtocol:  "The server did not understand a message:",
		RefusedBroken:    "The room has failed on the server.",
	}[reason]
}

func requestText(reason Reason) string {
	return map[Reason]string{
		RefusedNotOwner:  "Only the room's owner can do that.",
		RefusedNotNow:    "That cannot be done now.",
		RefusedSeatTaken: "Someone else has that.",
		RefusedNotReady:  "Not everyone is ready:",
		RefusedOneTeam:   "A match needs at least two teams.",
		RefusedFile:      "That file cannot be used:",
		RefusedChoice:    "There is no such choice:",
		RefusedTooFast:   "Too fast. Wait a moment.",
	}[reason]
}
