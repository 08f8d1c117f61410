package session

import (
	"errors"
	"net/url"
	"strings"
)

// ParseServer returns the base URL for what a person has typed.
func ParseServer(value string) (string, error) {
	if value = strings.TrimSpace(value); !strings.Contains(value, "://") {
		value = "http://" + value
	}
	u, err := url.Parse(value)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return "", errors.New("a server's URL looks like http://host:port")
	}
	return u.Scheme + "://" + u.Host, nil
}
