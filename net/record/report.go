package record

import (
	"errors"
	"fmt"

	"ironstep/net/internal/codec"
	"ironstep/net/internal/journal"
)

// Report is what a follower leaves when its hash differs from the host's. Its worlds are snapshots.
type Report struct {
	Header
	// Found is the follower's world at the tick of the mismatch.
	Found []byte
	// Ours and Hosts are the two worlds at the tick of the repair, a round trip later. Both are empty
	// if there was none.
	Ours, Hosts []byte
}

// Encode returns the report's file, which opens as a record does.
func (r *Report) Encode() []byte {
	return journal.Append(journal.Opening(r.Header.Encode()), journal.Report, pack(nil, r.code))
}

// OpenReport undoes Encode.
func OpenReport(data []byte) (*Report, error) {
	header, at, err := readOpening(data)
	if err != nil {
		return nil, err
	}
	kind, payload, _, err := readChunk(data, at)
	if err != nil {
		return nil, err
	}
	if kind != journal.Report {
		return nil, errors.New("this is a match's record, not a desync report")
	}
	r := &Report{Header: header}
	if err := unpack(payload, r.code); err != nil {
		return nil, damagedAt(at, fmt.Errorf("report: %w", err))
	}
	return r, nil
}

func (r *Report) code(c *codec.Coder) {
	c.Bytes(&r.Found, maxUnpacked)
	c.Bytes(&r.Ours, maxUnpacked)
	c.Bytes(&r.Hosts, maxUnpacked)
}
