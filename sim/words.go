package sim

// flag is a bool that fills a 32-bit word, as every field of the state must.
type flag uint32

func (f flag) on() bool { return f != 0 }

func flagOf(on bool) flag {
	if on {
		return 1
	}
	return 0
}
