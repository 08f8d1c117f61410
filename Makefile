# Needs only Go and make.

PREFIX ?= /usr/local
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
LINT = github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

export CGO_ENABLED ?= 0
STAMP = -X main.version=$(VERSION)
BUILD = go build -ldflags '$(STAMP)'

# The brotli quality of the web client. 0 is quick to make, and 11 is the smallest download.
BROTLI ?= 9

.PHONY: run build desktop test lint install server client lab

run: BROTLI = 0
run: server
	bin/ironstep-server $(ARGS)

build: server client lab

desktop: client
	bin/ironstep $(ARGS)

server:
	go run ./web/internal/bundle -brotli $(BROTLI) -ldflags '$(STAMP)'
	$(BUILD) -o bin/ ./server/cmd/ironstep-server

client:
	$(BUILD) -o bin/ ./game/cmd/ironstep

lab:
	$(BUILD) -o bin/ ./game/cmd/ironstep-lab

test:
	go test ./...

lint:
	go run $(LINT) run
	go vet ./...
	GOOS=js GOARCH=wasm go vet ./...

install: build
	mkdir -p '$(DESTDIR)$(PREFIX)/bin'
	install bin/ironstep bin/ironstep-server bin/ironstep-lab '$(DESTDIR)$(PREFIX)/bin'
