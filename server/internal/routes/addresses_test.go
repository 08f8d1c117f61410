//go:build !js

package routes

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestOnlyTheServersOwnMachineLearnsItsLANAddress(t *testing.T) {
	s := Routes{PublicURL: "https://play.test", LANURLs: func() []string { return []string{"http://192.168.1.5:8080", "http://172.17.0.1:8080"} }}
	const public, both = `{"public_url":"https://play.test"}`, `{"public_url":"https://play.test","lan_url":"http://192.168.1.5:8080"}`
	for _, c := range []struct{ peer, forwardedFor, want string }{
		{"127.0.0.1:5", "", both}, {"[::1]:5", "", both}, {"192.0.2.1:5", "", public}, {"127.0.0.1:5", "192.0.2.1", public},
	} {
		request, response := httptest.NewRequest(http.MethodGet, "/api/addresses", nil), httptest.NewRecorder()
		request.RemoteAddr = c.peer
		request.Header.Set("X-Forwarded-For", c.forwardedFor)
		if s.addresses(response, request); strings.TrimSpace(response.Body.String()) != c.want {
			t.Errorf("%+v was told %s", c, response.Body)
		}
	}
}
