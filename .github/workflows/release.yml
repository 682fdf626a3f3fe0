name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: python3 -m venv target/zig && target/zig/bin/pip install cargo-zigbuild ziglang
      - name: Build against glibc 2.17
        run: |
          source target/zig/bin/activate
          cargo zigbuild --locked --release --target x86_64-unknown-linux-gnu.2.17
          cp target/x86_64-unknown-linux-gnu/release/mazegrade mazegrade-x86_64-linux
      - name: Try it on an old system, and mark with it here
        run: |
          docker run --rm --volume "$PWD/mazegrade-x86_64-linux:/mazegrade" debian:10 /mazegrade grade
          ./mazegrade-x86_64-linux check samples/class/right --assignment rat
      - name: Publish
        run: |
          sha256sum mazegrade-x86_64-linux > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes mazegrade-x86_64-linux SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
