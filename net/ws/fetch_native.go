//go:build !js

package ws

import (
	"bytes"
	"context"
	"io"
	"net/http"
)

// request gets a URL, or posts a file that is not nil.
func request(ctx context.Context, url string, file []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	if file != nil {
		request.Method = http.MethodPost
		request.Header.Set("Content-Type", FileType)
	}
	client := http.Client{Timeout: fetchTimeout}
	response, err := client.Do(request)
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
