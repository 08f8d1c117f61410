package limits

import (
	"net/netip"
	"sync"
)

const (
	// smallClaim is always granted, so that heavy rooms cannot keep a duel from starting. The limits on
	// the number of rooms bound the sum of such claims.
	smallClaim = 2 << 20
	// overdraftPercent is how far past a budget the matches that it has admitted may grow.
	overdraftPercent = 125
)

// Memory keeps what rooms take for their files and their matches within a Budget. It is safe for
// concurrent use.
type Memory struct {
	budget Budget

	mu        sync.Mutex
	total     int
	addresses map[Key]int
	claims    map[*Claim]bool // those above zero
}

// Claim is what one room takes.
type Claim struct {
	memory *Memory
	key    Key
	bytes  int
}

// NewMemory returns memory of which none is claimed.
func NewMemory(budget Budget) *Memory {
	return &Memory{budget: budget, addresses: map[Key]int{}, claims: map[*Claim]bool{}}
}

// Bytes returns the sum of all claims.
func (m *Memory) Bytes() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.total
}

// Claim returns an empty claim for a room that an address has opened.
func (m *Memory) Claim(addr netip.Addr) *Claim { return &Claim{memory: m, key: KeyOf(addr)} }

// addressBudget has no limit for the rooms that no address has opened, as all arranged ones would share it.
func (c *Claim) addressBudget() int {
	if !c.key.IsValid() {
		return 0
	}
	return c.memory.budget.PerAddress
}

// Ask makes the claim so many bytes if the budget has room for that, and reports whether it had.
func (c *Claim) Ask(bytes int) bool {
	m := c.memory
	m.mu.Lock()
	defer m.mu.Unlock()
	more := bytes - c.bytes
	if more > 0 && bytes > smallClaim && (over(m.addresses[c.key]+more, c.addressBudget()) || over(m.total+more, m.budget.Total)) {
		return false
	}
	c.set(bytes)
	return true
}

// Set notes what the room has come to take; zero ends the claim. It reports false if the room has to go:
// its address or the server is well over budget, and no claim there is larger.
func (c *Claim) Set(bytes int) (mayStay bool) {
	m := c.memory
	m.mu.Lock()
	defer m.mu.Unlock()
	c.set(bytes)
	addressOver := over(m.addresses[c.key], c.addressBudget()/100*overdraftPercent)
	if bytes <= smallClaim || !addressOver && !over(m.total, m.budget.Total/100*overdraftPercent) {
		return true
	}
	for other := range m.claims {
		if other.bytes > bytes && (!addressOver || other.key == c.key) {
			return true
		}
	}
	return false
}

func (c *Claim) set(bytes int) {
	m := c.memory
	m.total += bytes - c.bytes
	if m.addresses[c.key] += bytes - c.bytes; m.addresses[c.key] == 0 {
		delete(m.addresses, c.key)
	}
	if c.bytes, m.claims[c] = bytes, true; bytes == 0 {
		delete(m.claims, c)
	}
}
