# make run     open the workbench; ARGS=path/to/atlases for your own
# make quick   run the light tests, in under a minute and with no browser
# make test    run every test, on Mesa held to OpenGL 4.1
# make lint    run the linter and the type checks
# make race    test the concurrent packages under the race detector
# make cross   vet for other systems, and run the codecs' tests for arm64
# make bench   measure speed against peers
# make dist    make a release archive; dist-windows makes that one from Linux

BUILD_PACKAGES := gcc libc6-dev pkg-config xorg-dev libgl1-mesa-dev libgl1-mesa-dri libegl1 libegl-mesa0
TEST_PACKAGES  := xvfb xauth xdotool x11-xkb-utils astcenc ffmpeg libjxl-devtools fonts-ipafont-gothic
PEER_PACKAGES  := libstb-dev libpng-dev

LINTER_VERSION := v2.15.0
LINTER         := build/tools/golangci-lint-$(LINTER_VERSION)/golangci-lint
WORKBENCH      := build/vfx-workbench
STUDIO         := ./cmd/vfx-workbench/internal/studio
PIPELINE       := ./cmd/vfx-workbench/internal/pipeline
BLOCKS         := $(PIPELINE)/blocks
WASM_PACKAGES  := ./gpu ./loader ./internal/glapi ./examples/... ./bench/decode ./bench/pages ./bench/start $(STUDIO)/host $(STUDIO)/web/canvas $(STUDIO)/web/editor/...
VERSION        ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
GL41           := MESA_GL_VERSION_OVERRIDE=4.1FC MESA_GLSL_VERSION_OVERRIDE=410
# Ebitengine stops at start-up without a display.
XVFB           := $(if $(filter Linux,$(shell uname -s)),xvfb-run -a)

.PHONY: run build quick test lint race cross bench dist dist-windows screenshot toolchain node

run: build
	@if [ "$$(uname -s)" = Linux ] && [ -z "$$DISPLAY" ]; then \
		$(WORKBENCH) render $(ARGS) --all -o build/samples.png && \
		echo "There is no display, so the clips were drawn to $(CURDIR)/build/samples.png"; \
	else \
		$(WORKBENCH) $(ARGS); \
	fi

build: toolchain
	@echo "Building $(WORKBENCH). The first build compiles GL and GLFW, which takes a few minutes."
	@go build -o $(WORKBENCH) ./cmd/vfx-workbench

quick: toolchain
	$(GL41) go test -short ./...

test: toolchain node_modules
	@scripts/need $(TEST_PACKAGES)
	tmp=$$(scripts/need-browser) && TMPDIR=$$tmp $(GL41) go test -timeout 20m ./...
	tmp=$$(scripts/need-browser) && TMPDIR=$$tmp $(GL41) $(XVFB) go test -C ebitenvfx ./...
	go test -tags purego ./effect ./internal/pngdec ./internal/texel $(BLOCKS)/... $(PIPELINE)/motion

lint: toolchain node_modules e2e/pixi/node_modules $(LINTER)
	@scripts/need $(PEER_PACKAGES)
	$(LINTER) run --allow-parallel-runners
	go vet ./...
	CGO_ENABLED=0 go vet ./...
	GOOS=js GOARCH=wasm go vet $(WASM_PACKAGES)
	GOOS=js GOARCH=wasm $(LINTER) run --allow-parallel-runners $(WASM_PACKAGES)
	cd ebitenvfx && ../$(LINTER) run --allow-parallel-runners && go vet ./... && GOOS=js GOARCH=wasm go vet . ./example
	npm run --silent lint
	npx tsc -p e2e/pixi

race: toolchain
	go test -short -race ./loader ./effect ./pack/... ./internal/pngenc $(PIPELINE)/... $(STUDIO)/workbench

cross: toolchain
	@scripts/need qemu-user
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go vet ./...
	CGO_ENABLED=0 GOOS=linux GOARCH=arm64 go vet ./...
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go vet ./cmd/vfx-workbench
	CGO_ENABLED=0 GOOS=linux GOARCH=arm64 go test -short -exec qemu-aarch64 ./internal/pngdec $(BLOCKS)/...

dist: toolchain
	go run ./tools/dist -version "$(VERSION)"

dist-windows: toolchain
	@scripts/need gcc-mingw-w64-x86-64
	go run ./tools/dist -version "$(VERSION)" -os windows -arch amd64 -cc x86_64-w64-mingw32-gcc

bench: toolchain
	@scripts/need $(PEER_PACKAGES) astcenc ffmpeg libjxl-devtools xvfb xauth
	go run -tags peers ./bench/decode
	go run ./bench/load
	$(GL41) go run ./bench/draw
	$(GL41) go run ./bench/effects
	$(XVFB) go run -C ebitenvfx ./bench
	go run ./bench/bake
	go run ./bench/codec
	$(GL41) go run ./bench/motion
	$(GL41) go run ./bench/ship
	$(GL41) go run ./bench/quality
	$(GL41) go run ./bench/light
	go run ./bench/pack
	go run ./bench/packfiles
	tmp=$$(scripts/need-browser) && TMPDIR=$$tmp go run ./bench/wasm
	tmp=$$(scripts/need-browser) && TMPDIR=$$tmp go run ./bench/pages
	tmp=$$(scripts/need-browser) && TMPDIR=$$tmp $(GL41) go run ./bench/start
	$(GL41) go run ./bench/scale
	$(GL41) go test -run '^$$' -bench Response -benchtime 100x ./cmd/vfx-workbench/internal/studio/views

screenshot: build
	@scripts/need $(TEST_PACKAGES) imagemagick
	scripts/screenshot $(WORKBENCH) docs
	scripts/motion-picture $(WORKBENCH) docs/motion.png
	scripts/tutorial-pictures $(WORKBENCH) docs

toolchain:
	@command -v go >/dev/null || { echo "Install Go 1.26 or later first: https://go.dev/doc/install" >&2; exit 1; }
	@scripts/need $(BUILD_PACKAGES)

node:
	@command -v npm >/dev/null || scripts/need nodejs npm

node_modules e2e/pixi/node_modules: %node_modules: %package-lock.json | node
	cd ./$* && npm ci --no-audit --no-fund
	@touch $@

$(LINTER):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)
