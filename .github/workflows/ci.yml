name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Grade the cases
        run: cargo xtask grade --format github
        env:
          # In CI no pending snapshot is written unless this says so.
          INSTA_UPDATE: new
      - name: Upload the pending snapshots
        if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: pending-snapshots
          # The schema is there to keep the paths in the archive relative to cases/.
          path: |
            cases/**/*.snap.new
            cases/case.schema.json

  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - run: .ci/run

  build:
    strategy:
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal
      - run: cargo +1.95 run --locked -- grade
