package wire

import (
	"ironstep/net/internal/bounds"
	"ironstep/net/internal/codec"
)

// FileKind is what an uploaded file is for.
type FileKind uint8

// The kinds of file.
const (
	FileMap     FileKind = 0
	FileRules   FileKind = 1 // an empty one restores the standard rules
	FileRecord  FileKind = 2 // the match goes on from its last keyframe
	FileMission FileKind = 3
)

// MaxUpload is the most bytes in an uploaded file. Maps and rules have lower limits of their own.
const MaxUpload = 8 << 20

// Upload is one part of a file that the owner gives to the room. Parts go in order; one at offset 0
// begins anew. The server checks the file when it is whole.
type Upload struct {
	Kind         FileKind
	Name         string
	Size, Offset int
	Data         []byte
}

// UploadParts cuts a file of at most MaxUpload bytes into messages.
func UploadParts(kind FileKind, name string, data []byte) []*Upload {
	var parts []*Upload
	for at := 0; at == 0 || at < len(data); at += bounds.PartBytes {
		part := data[at:min(at+bounds.PartBytes, len(data))]
		parts = append(parts, &Upload{Kind: kind, Name: name, Size: len(data), Offset: at, Data: part})
	}
	return parts
}

func (*Upload) kind() kind { return kindUpload }

func (m *Upload) code(c *codec.Coder) {
	codec.Uint(c, &m.Kind, FileMission)
	c.String(&m.Name, maxTypedBytes)
	codec.Uint(c, &m.Size, MaxUpload)
	codec.Uint(c, &m.Offset, MaxUpload)
	c.Bytes(&m.Data, bounds.PartBytes)
}

// RoomFiles has the catalog.FileID of each of a room's own files, by which a member fetches it. One that the
// room lacks is zero.
type RoomFiles struct {
	Map     [16]byte
	Rules   [16]byte // whole, as the match will carry them
	Mod     [16]byte // those rules as their author wrote them, if that differs
	Mission [16]byte // unless it is a built-in one
}

func (f *RoomFiles) code(c *codec.Coder) {
	c.Raw(f.Map[:])
	c.Raw(f.Rules[:])
	c.Raw(f.Mod[:])
	c.Raw(f.Mission[:])
}
