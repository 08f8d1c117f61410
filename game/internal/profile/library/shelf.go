package library

// Shelf holds files by name.
type Shelf interface {
	Names() ([]string, error)
	// Read returns fs.ErrNotExist for a name that holds nothing.
	Read(name string) ([]byte, error)
	// Write replaces files. If it fails for want of space, each still begins with what it held, as far as
	// that was Kept, and one with nothing Kept is as it was.
	Write(files ...File) error
	Remove(names ...string) error
}

// File is what a name is to hold.
type File struct {
	Name string
	Data Content
	// Kept is how many of Data's first bytes this Shelf has already written there, and need not write again.
	Kept int
}

// Content is a file's bytes in pieces, so that a long record is saved without a copy of it.
type Content [][]byte

func (c Content) size() (bytes int) {
	for _, part := range c {
		bytes += len(part)
	}
	return bytes
}

// slice returns the bytes between two offsets.
func (c Content) slice(from, to int) (parts Content) {
	for _, part := range c {
		if lo, hi := max(from, 0), min(to, len(part)); lo < hi {
			parts = append(parts, part[lo:hi])
		}
		from, to = from-len(part), to-len(part)
	}
	return parts
}
