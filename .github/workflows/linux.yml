name: Linux

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-latest
    container: debian:12 # ./dev installs Debian's packages by name.
    timeout-minutes: 45
    steps:
      - run: apt-get update -q && apt-get install -qy --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: .ci/run

  extended:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update -q && apt-get install -qy --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: stable
          cache: false
      - run: go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7 # Debian has none.
      - run: ./dev extended
