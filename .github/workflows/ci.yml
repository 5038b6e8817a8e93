name: CI
on:
  push:
  pull_request:
permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version: "1.26"
      # Ubuntu otherwise keeps Chromium from starting its sandbox.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: make test lint race cross

  archive:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old C library gives the program that runs on the most systems. A container outlasts its runner image.
          - os: ubuntu-latest
            container: ubuntu:22.04
          - os: windows-latest
          - os: macos-latest # builds for Intel too
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      - if: matrix.container
        run: |
          apt-get update -qq
          DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends ca-certificates git make
          git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # the version comes from the tags
      - uses: actions/setup-go@v7
        with:
          go-version: "1.26"
      - if: runner.os == 'Windows'
        run: choco install make --no-progress
      - run: make dist
      - uses: actions/upload-artifact@v7
        with:
          name: vfx-workbench-${{ runner.os }}
          path: build/dist
