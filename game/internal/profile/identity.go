package profile

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"ironstep/game/internal/kit/platform"
)

const (
	identityKey = "identity.json"
	// A key that is replaced, or cannot be read, is kept under formerIdentityKey.
	formerIdentityKey = "identity-former.json"
	identityVersion   = 1

	checkBytes = 2 // of a recovery code, against a slip in typing it
	groupRunes = 5
)

// ErrBadCode says that a text is not a recovery code.
var ErrBadCode = errors.New("that is not a recovery code")

// Identity is the key by which servers know the player. It is made at its first use.
type Identity struct {
	storage platform.Storage
	key     ed25519.PrivateKey // as last known, for when the storage fails
}

type identityFile struct {
	Version int    `json:"version"`
	Seed    []byte `json:"seed"`
}

// NewIdentity returns the identity that a storage holds.
func NewIdentity(storage platform.Storage) *Identity { return &Identity{storage: storage} }

// Key reads the key afresh, since another window may have made or replaced it. Without storage it lasts
// for this run.
func (id *Identity) Key() ed25519.PrivateKey {
	var file identityFile
	data, err := id.storage.Read(identityKey)
	if err == nil && json.Unmarshal(data, &file) == nil && file.Version == identityVersion && len(file.Seed) == ed25519.SeedSize {
		id.key = ed25519.NewKeyFromSeed(file.Seed)
		return id.key
	}
	if id.key == nil {
		_, id.key, _ = ed25519.GenerateKey(nil) // which never fails with the system's own source
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		_ = id.store(id.key) // the settings tell of storage that fails
	}
	return id.key
}

func (id *Identity) store(key ed25519.PrivateKey) error {
	if former, err := id.storage.Read(identityKey); err == nil {
		if err := id.storage.Write(formerIdentityKey, former); err != nil {
			return err
		}
	}
	data, err := json.Marshal(identityFile{identityVersion, key.Seed()})
	if err != nil {
		return err
	}
	return id.storage.Write(identityKey, data)
}

func codeEncoding() *base32.Encoding { return base32.StdEncoding.WithPadding(base32.NoPadding) }

func withCheck(seed []byte) []byte {
	sum := sha256.Sum256(seed)
	return slices.Concat(seed, sum[:checkBytes])
}

// RecoveryCode returns the key as a text, for Recover on another device. Whoever has it is the player.
func (id *Identity) RecoveryCode() string {
	groups := slices.Collect(slices.Chunk([]byte(codeEncoding().EncodeToString(withCheck(id.Key().Seed()))), groupRunes))
	return string(bytes.Join(groups, []byte("-")))
}

// Recover replaces the key with that of a recovery code, in any case and with any spaces and dashes.
func (id *Identity) Recover(code string) error {
	typed := strings.NewReplacer("-", "", "0", "O", "1", "I").Replace(strings.Join(strings.Fields(strings.ToUpper(code)), ""))
	data, err := codeEncoding().DecodeString(typed)
	if err != nil || len(data) < ed25519.SeedSize || !bytes.Equal(withCheck(data[:ed25519.SeedSize]), data) {
		return ErrBadCode
	}
	key := ed25519.NewKeyFromSeed(data[:ed25519.SeedSize])
	if key.Equal(id.Key()) {
		return nil
	}
	return id.store(key)
}
