name: ci
on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
permissions:
  contents: read
jobs:
  make:
    name: make ${{ matrix.target }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        # Not .ci/run itself, which demands the conformance data that this repository lacks.
        target: [test, lint, cross, windows-test, dist install-test]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
          check-latest: true
      - run: make ${{ matrix.target }}
      - if: startsWith(matrix.target, 'dist')
        uses: actions/upload-artifact@v4
        with:
          name: archives
          path: out/dist
          if-no-files-found: error
