package limits

import "net/netip"

// Key is an address as the limits count it. An IPv6 subscriber has a whole /64, so that is one Key.
type Key = netip.Prefix

// KeyOf returns the Key of an address. The zero Addr, for one that is unknown, has the zero Key.
func KeyOf(addr netip.Addr) Key {
	addr = addr.Unmap()
	key, _ := addr.Prefix(min(addr.BitLen(), 64))
	return key
}

// Budget is how many bytes of something one address may hold, and how many all together. Zero is no limit.
type Budget struct{ PerAddress, Total int }

func over(bytes, limit int) bool { return limit > 0 && bytes > limit }
