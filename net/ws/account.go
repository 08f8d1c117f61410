package ws

import (
	"context"
	"crypto/ed25519"
	"encoding/json"
	"net/url"
	"strings"

	"ironstep/net/wire"
)

// Account is a player at a server. Its methods block.
type Account struct {
	Server string // the base URL
	Key    ed25519.PrivateKey
}

// Player returns the id of the Key. It asks no server.
func (a Account) Player() wire.PlayerID {
	return wire.Proof{Key: [ed25519.PublicKeySize]byte(a.Key.Public().(ed25519.PublicKey))}.Player()
}

// Show returns what the server knows of the player.
func (a Account) Show() (Self, error) { return a.ask(ActShow, "") }

// Rename asks for a name. The answer has it with a number if another player owns it.
func (a Account) Rename(name string) (Self, error) { return a.ask(ActRename, name) }

// Block keeps another player out of this one's quick matches, rooms and chat.
func (a Account) Block(id wire.PlayerID) (Self, error) { return a.ask(ActBlock, FormatPlayer(id)) }

// Unblock undoes Block.
func (a Account) Unblock(id wire.PlayerID) (Self, error) { return a.ask(ActUnblock, FormatPlayer(id)) }

// Export returns all that the server's database holds of the player, as a JSON file of a Self.
func (a Account) Export() ([]byte, error) { return a.send(ActExport, "") }

// Delete has the server forget the player's name, ratings, blocks and seats. It cannot be undone.
func (a Account) Delete() error {
	_, err := a.send(ActDelete, "")
	return err
}

func (a Account) ask(action Action, subject string) (Self, error) {
	data, err := a.send(action, subject)
	return decode[Self](a.Server, data, err)
}

func (a Account) send(action Action, subject string) ([]byte, error) {
	return a.post("me", action, subject)
}

func (a Account) post(name string, action Action, subject string) ([]byte, error) {
	server, err := url.Parse(a.Server)
	if err != nil {
		return nil, err
	}
	challenge, err := get[Challenge](a.Server, "challenge")
	if err != nil {
		return nil, err
	}
	r := Request{Challenge: challenge.Challenge, Host: strings.ToLower(server.Hostname()), Action: action, Subject: strings.ToValidUTF8(subject, "")}
	r.Sign(a.Key)
	body, _ := json.Marshal(r) // none of these types can fail
	return request(context.Background(), route(a.Server, "api", name), body)
}
