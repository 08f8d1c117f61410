//go:build !js

package cluster

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"syscall"

	"ironstep/server/internal/store"
)

// The routes by which nodes call each other.
const (
	socketPath = Prefix + "socket"
	queryPath  = Prefix + "query"
	pleaPath   = Prefix + "plea"
	batchPath  = Prefix + "batch"
)

const (
	// proofHeader has a claim and its signature. The claim is a socket's Visit, or the hash of a call's body.
	proofHeader = "Ironstep-Proof"
	// maxBodyBytes takes a full batch with the largest files of a room.
	maxBodyBytes = 32 << 20
)

var encoding = base64.RawURLEncoding

// signature binds a claim to one route of one node.
func signature(secret []byte, url string, claim []byte) []byte {
	mac := hmac.New(sha256.New, secret)
	mac.Write(append([]byte(url+"\n"), claim...))
	return mac.Sum(nil)
}

func proof(secret []byte, url string, claim []byte) http.Header {
	return http.Header{proofHeader: {encoding.EncodeToString(claim) + "." + encoding.EncodeToString(signature(secret, url, claim))}}
}

// proven returns the claim of a header, if a node has signed it for a URL.
func proven(secret []byte, url, header string) (claim []byte, ok bool) {
	first, second, _ := strings.Cut(header, ".")
	claim, err := encoding.DecodeString(first)
	signed, failure := encoding.DecodeString(second)
	return claim, len(secret) > 0 && err == nil && failure == nil && hmac.Equal(signed, signature(secret, url, claim))
}

// caller is a node's way to the others.
type caller struct{ client *http.Client }

// call posts a request as JSON, and decodes the answer.
func call[Answer, Request any](ctx context.Context, c caller, secret []byte, url string, request Request) (*Answer, error) {
	body, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256(body)
	post.Header = proof(secret, url, sum[:])
	response, err := c.client.Do(post)
	if errors.Is(err, syscall.ECONNREFUSED) {
		return nil, fmt.Errorf("%w: %w", store.ErrStopped, err)
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }() // it was only read
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answers %s", url, response.Status)
	}
	if body, err = io.ReadAll(io.LimitReader(response.Body, maxBodyBytes)); err != nil {
		return nil, err
	}
	answer := new(Answer)
	return answer, json.Unmarshal(body, answer)
}

// standing is the answer to a plea.
type standing struct{ Connected *bool }

func (c caller) Plead(ctx context.Context, secret []byte, to, from store.Member) (connected bool, err error) {
	answer, err := call[standing](ctx, c, secret, to.URL+pleaPath, from)
	if err != nil {
		return false, err
	} else if answer.Connected == nil { // which must not pass for a promise
		return false, fmt.Errorf("%s is not a node", to.URL)
	}
	return *answer.Connected, nil
}

func (c caller) Deliver(ctx context.Context, secret []byte, through store.Member, b *store.Batch) (*store.Receipt, error) {
	return call[store.Receipt](ctx, c, secret, through.URL+batchPath, b)
}
