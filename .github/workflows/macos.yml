name: macOS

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
  tests:
    runs-on: macos-latest
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      # Warnings stay warnings until a run has shown what this compiler says.
      - run: cmake --preset optimized -DRIGID_STRICT_WARNINGS=OFF
      - run: cmake --build --preset optimized --parallel 3
      - run: ctest --preset optimized --parallel 3

  package:
    strategy:
      fail-fast: false
      matrix:
        shared: ['OFF', 'ON']
    runs-on: macos-latest
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Install rigid
        run: |
          cmake --preset library -DBUILD_SHARED_LIBS=${{ matrix.shared }}
          cmake --build --preset library --parallel 3
          cmake --install build/library --config Release --prefix "$RUNNER_TEMP/rigid"
      - name: Build and run games on it
        run: |
          for game in samples/hello tests/consumer/components; do
            name=$(basename "$game")
            cmake -S "$game" -B "build/$name" -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$RUNNER_TEMP/rigid"
            cmake --build "build/$name" --config Release
            "build/$name/$name"
          done
