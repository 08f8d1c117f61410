package ranks

import (
	"ironstep/net/wire"
	"ironstep/net/ws"
)

// Server is what the pages ask of a server, by its base URL. Each function blocks.
type Server struct {
	Front   func(server string) (ws.Front, error)
	Ladder  func(server string, queue wire.Queue, page int) (ws.Ladder, error)
	Player  func(server string, id wire.PlayerID) (ws.Player, error)
	Matches func(server string, player wire.PlayerID, before string) (ws.MatchList, error)
	Account func(ws.Account) Account
}

// Account is a ws.Account.
type Account interface {
	Show() (ws.Self, error)
	Rename(name string) (ws.Self, error)
	Block(wire.PlayerID) (ws.Self, error)
	Unblock(wire.PlayerID) (ws.Self, error)
	Export() ([]byte, error)
	Delete() error
}

// Remote returns the Server that asks over the network.
func Remote() Server {
	return Server{ws.FetchFront, ws.FetchLadder, ws.FetchPlayer, ws.FetchMatches, func(a ws.Account) Account { return a }}
}
