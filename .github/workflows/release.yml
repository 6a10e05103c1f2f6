name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - name: Check that the tag is the version
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid memoria | sed 's/.*[@#]//')"
      - name: Check that release.conf has the address that installers and updates need
        run: grep -E '^ *MEMORY_APP_REPO_URL *=.*[[:alnum:]]' release.conf
      - run: cargo test --locked

  build:
    needs: check
    strategy:
      matrix:
        # The oldest Ubuntu, since its glibc is the least that a user needs.
        runner: [ubuntu-22.04, ubuntu-22.04-arm, macos-15-intel, macos-15, windows-2022]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo xtask dist
      - name: Build the Linux archive with a window
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes libwebkit2gtk-4.1-dev
          cargo xtask dist --window
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: target/dist/memoria-*

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/download-artifact@v4
        with:
          path: target/dist
          merge-multiple: true
      - run: cargo xtask dist --no-build
      - run: packaging/publish.sh target/dist/*
        env:
          TOKEN: ${{ github.token }}
