name: Emscripten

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
  bits:
    runs-on: ubuntu-latest
    container: debian:12 # Its Emscripten, 3.1.6, is the oldest that rigid supports.
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: ./dev cross wasm wasm-threads
