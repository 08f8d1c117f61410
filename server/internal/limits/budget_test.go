package limits

import (
	"net/netip"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

const mb = 1 << 20

func address(n int) netip.Addr { return netip.AddrFrom4([4]byte{192, 0, 2, byte(n)}) }

func TestSharedBytesCountOnce(t *testing.T) {
	buffers, keyframe := NewBuffers(Budget{PerAddress: 2 * mb, Total: 2 * mb}), make([]byte, mb)
	for i := range 1000 {
		buffers.Open(address(i%5), func() { t.Fatal("a socket was evicted") }).Hold(keyframe)
	}
	if got := buffers.Bytes(); got != mb+1000*holdOverhead {
		t.Errorf("%d bytes are held", got)
	}
}

func TestTheLongestStalledSocketPaysForABudget(t *testing.T) {
	buffers := NewBuffers(Budget{PerAddress: 4 * mb, Total: 6 * mb})
	var evicted []string
	open := func(name string, from int) *Account {
		return buffers.Open(address(from), func() { evicted = append(evicted, name) })
	}
	hold := func(a *Account) []byte { buffer := make([]byte, mb); a.Hold(buffer); return buffer }
	open("idle", 1)
	far, reader, deaf := open("far", 2), open("reader", 1), open("deaf", 1)
	hold(far)
	first := hold(reader)
	hold(reader)
	hold(deaf)
	reader.Release(first)
	hold(reader)
	if hold(reader); !slices.Equal(evicted, []string{"deaf"}) {
		t.Errorf("an address over its budget lost %v", evicted)
	}
	third := open("third", 3)
	hold(third)
	if hold(third); !slices.Equal(evicted, []string{"deaf", "far"}) {
		t.Errorf("the server over its budget lost %v", evicted)
	}
}

func TestBuffersKeepTheirBudgetAndEndEmpty(t *testing.T) {
	stock := [][]byte{nil, make([]byte, 10), make([]byte, 2000), make([]byte, 3000), make([]byte, 4000), make([]byte, 5000)}
	rapid.Check(t, func(t *rapid.T) {
		buffers := NewBuffers(Budget{PerAddress: 8000, Total: 12000})
		accounts, queues := make([]*Account, 6), make([][][]byte, 6)
		for i := range accounts {
			accounts[i] = buffers.Open(address(i%3), func() {})
		}
		for _, i := range rapid.SliceOf(rapid.IntRange(0, len(accounts)-1)).Draw(t, "accounts") {
			if len(queues[i]) > 0 && rapid.Bool().Draw(t, "release") {
				accounts[i].Release(queues[i][0])
				queues[i] = queues[i][1:]
				continue
			}
			buffer := rapid.SampledFrom(stock).Draw(t, "buffer")
			queues[i] = append(queues[i], buffer)
			if accounts[i].Hold(buffer); buffers.Bytes() > 12000 {
				t.Fatalf("%d bytes are held", buffers.Bytes())
			}
		}
		for _, a := range accounts {
			a.Close()
		}
		if buffers.Bytes() != 0 || len(buffers.server.holds)+len(buffers.addresses) != 0 {
			t.Fatalf("left over: %+v", buffers.server)
		}
	})
}

func TestMemoryAdmitsWhatFitsAndShedsTheLargest(t *testing.T) {
	memory := NewMemory(Budget{PerAddress: 100 * mb, Total: 160 * mb})
	big, second, duel, far := memory.Claim(address(1)), memory.Claim(address(1)), memory.Claim(address(1)), memory.Claim(address(2))
	got := []bool{big.Ask(60 * mb), second.Ask(41 * mb), second.Ask(40 * mb), duel.Ask(mb), far.Ask(70 * mb), far.Ask(59 * mb)}
	if want := []bool{true, false, true, true, false, true}; !slices.Equal(got, want) {
		t.Errorf("granted %v, want %v", got, want)
	}
	got = []bool{big.Set(80 * mb), second.Set(50 * mb), duel.Set(mb), far.Set(59 * mb), big.Set(80 * mb)}
	if want := []bool{true, true, true, true, false}; !slices.Equal(got, want) {
		t.Errorf("may stay: %v, want %v", got, want)
	}
	for _, c := range []*Claim{big, second, duel, far} {
		c.Set(0)
	}
	if memory.Bytes()+len(memory.claims)+len(memory.addresses) != 0 {
		t.Errorf("left over: %+v", memory.addresses)
	}
}
