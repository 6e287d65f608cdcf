# `make demo` and `make test` are all the set-up that Debian and Ubuntu need, given Go.

# Without a desktop, or with one that tests should not type into, windows open under Xvfb.
XVFB := $(if $(filter Linux,$(shell uname -s)),xvfb-run -a -s "-screen 0 1280x720x24 -noreset")
HAS_DISPLAY := $(or $(DISPLAY),$(if $(XVFB),,yes))
LINT := go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
DEMO := out/demo

.PHONY: build demo demo-cache demo-online test race fuzz linter lint bench trips determinism generate manifest promises reference install packages test-packages clean
.PHONY: dist install-test windows-test cross

build: packages generate
	go build -ldflags "$$(scripts/ldflags.sh)" -o bin/ ./cmd/...

demo-cache: build
	bin/acdat demo --out $(DEMO)/dats
	bin/acbake build --dats $(DEMO)/dats --cache $(DEMO)/cache

demo: demo-cache
ifneq ($(HAS_DISPLAY),)
	bin/acplay --dats $(DEMO)/dats --cache $(DEMO)/cache
else
	@scripts/packages.sh headless
	$(XVFB) bin/acplay shot --dats $(DEMO)/dats --cache $(DEMO)/cache --out $(DEMO)/village.png --overwrite
	@echo "There is no display, so here is a picture instead: $(abspath $(DEMO))/village.png"
endif

# Plays on the practice server, as ACCOUNT if that is given. Without a display it logs in for ten seconds, unseen.
demo-online: demo-cache
ifneq ($(HAS_DISPLAY),)
	scripts/demo-online.sh $(DEMO) $(or $(ACCOUNT),guest)
else
	@scripts/packages.sh headless
	$(XVFB) scripts/demo-online.sh $(DEMO) $(or $(ACCOUNT),guest) --for 10s
endif

# The linter runs vet.
test: packages test-packages
	$(XVFB) go test -vet=off ./...

# The bake, streaming and the network under the race detector. It takes about half an hour on two cores.
race: packages test-packages
	$(XVFB) go test -race -timeout 30m ./bake/... ./internal/cache ./cmd/acbake ./formats/wire ./runtime/client ./runtime/practice \
		./runtime/plugin ./runtime/view $(addprefix ./runtime/internal/,net/... lua/... present/... gui/... sim/stream sim/world sim/entity)

# Runs every fuzz target in turn, each for FUZZTIME.
fuzz: packages
	scripts/fuzz.sh $(FUZZTIME)

linter:
	$(LINT) version

lint: packages
	$(LINT) run ./...
	go mod tidy -diff

# Takes several minutes and 4 GB under out/bench. docs/internals/performance.md explains the figures.
bench: build
	go run ./internal/testkit/bench -bin bin -work out/bench

# Walks 1,000 trips of each class in the retail-size world, which takes 5 to 15 minutes. docs/internals/routes.md explains
# the figures.
trips: build
	bin/acdat demo --size retail --out out/trips/dats
	bin/acbake build --dats out/trips/dats --cache out/trips/cache
	go test ./runtime/client -run '^$$' -bench 'Trips|Walkers' -benchtime 1x -timeout 2h -cache $(abspath out/trips/cache)

determinism: generate
	@scripts/packages.sh qemu
	scripts/determinism.sh

# Records a fingerprint of the baking code, by which a bake knows what older code made.
generate:
	go generate ./bake

# Accepts a deliberate change to the demo world or to what is baked from it.
manifest: generate
	go test ./cmd/acbake -run TestTheDemoWorldMatchesItsManifest -update

# Before a release: records the flags, JSON keys and Lua names that the manual shows, which are then kept.
promises:
	go test ./internal/testkit/compat -update

# Writes docs/reference from the programs' commands and flags, the client's registry and the table of keys.
reference:
	AC_WRITE_REFERENCE=1 go test -count=1 -run TestTheReferencePageIsCurrent ./cmd/acdat ./cmd/acbake ./cmd/acplay \
		./cmd/acplay/internal/reference ./runtime/internal/gui/controls

# Into PREFIX/bin. PREFIX is ~/.local unless it is given, or /usr/local for root.
install: build
	@scripts/install.sh

dist: packages generate
	@scripts/packages.sh windows
	scripts/dist.sh out/dist linux windows

# Runs the programs outside the checkout: from the Linux archive, after `make install` and after `go install`.
install-test: dist
	@scripts/packages.sh headless git
	$(XVFB) scripts/install-test.sh out/dist

# Runs the Windows archive's programs, and some of the Go tests, under wine.
windows-test: dist
	@scripts/packages.sh headless test wine
	$(XVFB) scripts/windows-test.sh out/dist out/wine

# Only compiles. Without cgo, acplay has no window.
cross: generate
	CGO_ENABLED=0 GOOS=darwin GOARCH=amd64 go build -trimpath -o out/cross/darwin-amd64/ ./cmd/...
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go build -trimpath -o out/cross/darwin-arm64/ ./cmd/...

packages:
	@scripts/packages.sh build

test-packages:
	@scripts/packages.sh headless test git

clean:
	rm -rf bin out
