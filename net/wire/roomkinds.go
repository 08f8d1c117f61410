package wire

// The kinds of a room.
const (
	kindHello kind = iota + 64
	kindRefusal
	kindWelcome
	kindLeave
	kindRoom
	kindSit
	kindSetSide
	kindSetHolder
	kindSetMap
	kindSetOptions
	kindSetReady
	kindSetName
	kindKick
	kindStart
	kindRematch
	kindUpload
	kindSay
	kindChat
	kindBeacon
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
	}
	return nil
}
