package wire

// The kinds of a room.
const (
	kindHello      kind = 64
	kindRefusal    kind = 65
	kindWelcome    kind = 66
	kindLeave      kind = 67
	kindRoom       kind = 68
	kindSit        kind = 69
	kindSetSide    kind = 70
	kindSetHolder  kind = 71
	kindSetMap     kind = 72
	kindSetOptions kind = 73
	kindSetReady   kind = 74
	kindSetName    kind = 75
	kindKick       kind = 76
	kindStart      kind = 77
	kindRematch    kind = 78
	kindUpload     kind = 79
	kindSay        kind = 80
	kindChat       kind = 81
	kindBeacon     kind = 82
	kindHandOver   kind = 83
	kindSetLock    kind = 84
	kindChallenge  kind = 85
	kindSaved      kind = 86
	kindSetMission kind = 90
)

func blankRoom(k kind) Message {
	switch k {
	case kindHello:
		return new(Hello)
	case kindRefusal:
		return new(Refusal)
	case kindWelcome:
		return new(Welcome)
	case kindLeave:
		return new(Leave)
	case kindRoom:
		return new(Room)
	case kindSit:
		return new(Sit)
	case kindSetSide:
		return new(SetSide)
	case kindSetHolder:
		return new(SetHolder)
	case kindSetMap:
		return new(SetMap)
	case kindSetOptions:
		return new(SetOptions)
	case kindSetReady:
		return new(SetReady)
	case kindSetName:
		return new(SetName)
	case kindKick:
		return new(Kick)
	case kindStart:
		return new(Start)
	case kindRematch:
		return new(Rematch)
	case kindUpload:
		return new(Upload)
	case kindSay:
		return new(Say)
	case kindChat:
		return new(Chat)
	case kindBeacon:
		return new(Beacon)
	case kindHandOver:
		return new(HandOver)
	case kindSetLock:
		return new(SetLock)
	case kindChallenge:
		return new(Challenge)
	case kindSetMission:
		return new(SetMission)
	case kindSaved:
		return new(Saved)
	}
	return blankQuick(k)
}
