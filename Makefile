# Needs only Go and make. docs/releasing.md and docs/performance.md describe the longer targets.

PREFIX ?= /usr/local
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
LINT = github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

export CGO_ENABLED ?= 0
# With no paths in them, the builds of every target and of every clone share one cache.
export GOFLAGS := $(filter-out -trimpath,$(shell go env GOFLAGS)) -trimpath
STAMP = -X main.version=$(VERSION)
BUILD = go build -ldflags '$(STAMP)'

# The brotli quality of the web client. 0 is quick to make, and 11 is the smallest download.
BROTLI ?= 9

.PHONY: cluster test-cluster run build desktop race test test-browsers lint install server client lab dist golden rematch soak fuzz

run: BROTLI = 0
run: server
	bin/ironstep-server $(ARGS)

# Three nodes, nginx and PostgreSQL on loopback.
cluster: BROTLI = 0
cluster: server
	$(BUILD) -o bin/ironstep-cluster ./server/internal/dev/cluster
	bin/ironstep-cluster -- $(ARGS)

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

# The property tests draw the same cases at every run. `make soak` draws new ones. Vetting is left to `make lint`.
test: export RAPID_SEED ?= 1
test:
	go test -vet=off -timeout 45m ./...

# The tests of all that runs several goroutines round a match, under the race detector. It needs a C compiler.
# SQLite's pointers go unchecked, which is very slow. With -race=false for it, races were reported inside encoding/json.
race: export RAPID_SEED ?= 1
race:
	CGO_ENABLED=1 go test -race -gcflags='modernc.org/...=-d=checkptr=0' -vet=off -timeout 20m $$(go list ./server/... | grep -v /dev/) ./net/ws ./game/internal/session/...

# Firefox, WebKitGTK, and nginx with TLS. A missing program fails, and its Debian package is named.
test-browsers:
	CI=true go test -count 1 -timeout 60m -v ./game/internal/dev/e2e -run '^TestBrowsers' -browsers

# A cluster of 100 matches through each fault. It times the players' return, and so needs an idle machine.
MATCHES ?= 100
test-cluster:
	CI=true go test -count 1 -timeout 30m -v ./server/internal/dev/cluster -full -matches $(MATCHES)

# It compiles everything, which goes a quarter faster with fewer collections.
lint: export GOGC ?= 400
lint: export GOMEMLIMIT ?= 3GiB
lint:
	go run $(LINT) run
	go vet ./...
	GOOS=js GOARCH=wasm go vet ./...

install: build
	mkdir -p '$(DESTDIR)$(PREFIX)/bin'
	install bin/ironstep bin/ironstep-server bin/ironstep-lab '$(DESTDIR)$(PREFIX)/bin'

# PLATFORMS narrows a release, as in PLATFORMS='linux-amd64 web'.
DIST ?= dist
dist: BROTLI = 11
dist:
	go run ./game/internal/dev/release -version '$(VERSION)' -out '$(DIST)' -brotli $(BROTLI) -platforms '$(PLATFORMS)'

# Records the golden matches anew, after a change to what the simulation does.
golden:
	go test ./game/internal/dev/golden -update -run EveryTick
	go test ./game/internal/lab/unitbook -update

# Plays today's brutal bot against that of the commit RIVAL, under its rules. REMATCH takes flags, such as -matches 40.
RIVAL ?= 0a6d5e1
rematch:
	rm -rf bin/_rematch && mkdir -p bin/_rematch
	git archive '$(RIVAL)' game/bot assets/rules/standard.toml | tar -x -C bin/_rematch
	find bin/_rematch -name '*.go' -exec sed -i.orig 's|"ironstep/game/bot|"ironstep/bin/_rematch/game/bot|' {} +
	go run game/internal/dev/rematch/main.go $(REMATCH)

# The seeded tests, with many more seeds.
soak:
	RAPID_CHECKS=10000 go test -timeout 0 -count 1 $$(go list -f '{{.ImportPath}} {{.TestImports}} {{.XTestImports}}' ./... | awk '/pgregory.net\/rapid/ {print $$1}')
	go test -timeout 0 ./sim -run 'Stuck|Promises|Bounds|RandomOrders' -traffic 10000 -promises 10000 -extreme-rules 200 -chaos 100
	go run ./game/internal/dev/strain -entities 32000 -ticks 60 -trials 400 -seed $$(date +%s)
	go test -timeout 0 ./game/internal/lab/solutions -missions all -mishaps 1000
	go test -timeout 0 ./sim/mapgen -run Random -maps 500
	go test -timeout 0 ./net/internal/netsim -run Ordeals -matches 10000 -v
	go test -timeout 0 ./server/internal/store -run OneHost -ordeals 1000
	go test -timeout 0 ./game/internal/app -run WhateverPeopleDo -walks 5000

# Every fuzz target in the packages of FUZZ, each for FUZZTIME.
FUZZ ?= ./...
FUZZTIME ?= 1m
fuzz:
	@set -e; for dir in $$(go list -f '{{.Dir}}' $(FUZZ)); do \
		for name in $$(cat "$$dir"/*_test.go 2>/dev/null | sed -n 's/^func \(Fuzz[A-Za-z]*\).*/\1/p'); do \
			echo "$$name"; go test "$$dir" -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME); \
		done; \
	done

# `make bench` runs these one after another, and each can be run alone.
BENCHES = bench-sim bench-frame bench-stroke bench-download bench-start bench-memory bench-server bench-neighbours bench-cluster bench-records bench-community bench-network bench-parts
.PHONY: bench $(BENCHES)
.NOTPARALLEL:
BENCH = go test -timeout 0 -p 1 -run '^$$'
# A wasm program has room for only a small environment.
WASM_BENCH = GOOS=js GOARCH=wasm $(BENCH) -exec "env -i PATH='$$PATH' '$$(go env GOROOT)/lib/wasm/go_js_wasm_exec'"
E2E_BENCH = $(BENCH) ./game/internal/dev/e2e -benchtime 1x -bench

bench: $(BENCHES)

bench-sim:
	$(BENCH) ./sim -bench 'Battle|Growth|Maze' -benchtime 5x
	$(WASM_BENCH) ./sim -bench 'Battle|Growth' -benchtime 2x
	$(BENCH) ./game/internal/dev/strain -bench WorstCase -benchtime 2x

bench-frame:
	$(E2E_BENCH) 'BrowserFrame|GrandBattle'

bench-stroke:
	$(E2E_BENCH) BrowserStroke

bench-download:
	$(E2E_BENCH) Download

bench-start:
	$(E2E_BENCH) BrowserStart

bench-memory:
	$(E2E_BENCH) BrowserMemory

bench-server:
	$(E2E_BENCH) 'Server(Turn|Matches|Spectators|Queue)'

bench-neighbours:
	$(E2E_BENCH) DuelBeside

bench-cluster:
	$(BENCH) ./server/internal/dev/cluster -benchtime 1x -bench .
	$(BENCH) ./server/internal/quick -bench Pass

bench-records:
	$(WASM_BENCH) ./game/internal/session -bench Seek -benchtime 60x
	$(E2E_BENCH) SpectatorJoin -benchtime 20x

bench-community:
	$(BENCH) ./server/internal/community -bench Community -benchtime 50x

bench-network:
	go test -count 1 -v ./net/internal/netsim -run 'FarPlayer|BusyDuel'

bench-parts:
	$(BENCH) ./game/bot -bench Think -benchtime 3x
	$(WASM_BENCH) ./game/bot -bench Think/8 -benchtime 2x
	$(BENCH) ./render -bench 'Frame|Scenery' -benchtime 0.5s
	$(BENCH) ./render/internal/... ./game/internal/battle ./game/internal/kit/ui ./game/internal/sound -bench . -benchtime 0.5s
