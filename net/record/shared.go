package record

import (
	"crypto/sha256"
	"maps"
	"sync"
	"weak"

	"ironstep/sim/rules"
)

// Matches that carry the same text share what it parses to, for as long as any of them holds it. Parsing is most of
// what it takes to open a record, and many matches step faster on one copy than each on its own.
var (
	storedRules = shared[rules.Rules]{parse: rules.ParseStored}
	storedMaps  = shared[rules.Map]{parse: rules.ParseStoredMap}
)

// shared parses files, and remembers the results without keeping them alive. It is safe for concurrent use.
type shared[T any] struct {
	parse func([]byte) (*T, error)

	mu    sync.Mutex
	known map[[sha256.Size]byte]weak.Pointer[T]
}

func (s *shared[T]) get(text string) (*T, error) {
	data := []byte(text)
	key := sha256.Sum256(data)
	s.mu.Lock()
	parsed := s.known[key].Value()
	s.mu.Unlock()
	if parsed != nil {
		return parsed, nil
	}
	parsed, err := s.parse(data)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.known == nil {
		s.known = map[[sha256.Size]byte]weak.Pointer[T]{}
	}
	maps.DeleteFunc(s.known, func(_ [sha256.Size]byte, p weak.Pointer[T]) bool { return p.Value() == nil })
	s.known[key] = weak.Make(parsed)
	return parsed, nil
}
