//go:build !js

package ws

import (
	"io"
	"net/http"
)

// Fetch gets a URL, and blocks.
func Fetch(url string) ([]byte, error) {
	client := http.Client{Timeout: fetchTimeout}
	response, err := client.Get(url)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if err := statusError(url, response.StatusCode); err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxFetchBytes+1))
	if len(body) > maxFetchBytes {
		return nil, tooLarge(url)
	}
	return body, err
}
