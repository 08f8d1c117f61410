package wire

import (
	"maps"
	"slices"
	"strings"
)

// Refuse returns the refusal for a reason, with its sentence in English.
func Refuse(reason Reason, detail string) *Refusal {
	r := &Refusal{Reason: reason, Detail: strings.ToValidUTF8(detail[:min(len(detail), MaxRefusalBytes)], "")}
	if r.Text = fatalTexts()[reason]; r.Text != "" {
		r.Fatal = true
	} else {
		r.Text = requestTexts()[reason]
	}
	return r
}

// Reasons returns every reason that this build gives.
func Reasons() []Reason {
	return append(slices.Sorted(maps.Keys(fatalTexts())), slices.Sorted(maps.Keys(requestTexts()))...)
}

func fatalTexts() map[Reason]string {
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
		RefusedLocked:    "The room's owner has locked it.",
		RefusedElsewhere: "You are in this room in another window.",
		RefusedOutgrown:  "The match has grown too large for this server. Its record is kept.",
		RefusedBanned:    "You are banned from this server.",
		RefusedNoShow:    "The match is off: not everyone came in time.",
		RefusedCalledOff: "The match has been called off. It counts for nobody.",

		RefusedUnproven:         "Quick match needs the address at which this server knows you. Open the game at its usual link.",
		RefusedNotAccepted:      "You did not accept the match in time, and have left the queue.",
		RefusedSeekingElsewhere: "You are looking for a match in another window now.",
		RefusedPartyFull:        "Two players are in that party already.",
	}
}

func requestTexts() map[Reason]string {
	return map[Reason]string{
		RefusedNotOwner:  "Only the room's owner can do that.",
		RefusedNotNow:    "That cannot be done now.",
		RefusedSeatTaken: "Someone else has that.",
		RefusedNotReady:  "Not everyone is ready:",
		RefusedOneTeam:   "A match needs at least two teams.",
		RefusedFile:      "That file cannot be used:",
		RefusedChoice:    "There is no such choice:",
		RefusedTooFast:   "Too fast. Wait a moment.",
		RefusedHeavy:     "The server has no room for so large a match just now.",
		RefusedOneSeat:   "Someone at your address has already taken over a bot in this match.",
		RefusedAudience:  "Your message was not sent: your place in the room has changed, and others would have read it.",
		RefusedStandIn:   "You are only standing in for the room's owner.",
		RefusedArranged:  "That cannot be changed in an arranged match.",

		RefusedUnavailable: "The server has lost its database for now, and starts no new matches. Try again in a minute.",
	}
}
