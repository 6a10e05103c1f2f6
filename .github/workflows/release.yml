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
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
      - name: Check that the tag is the version
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid memoria | sed 's/.*[@#]//')"
      - name: Check that release.conf has the address that installers and updates need
        run: grep -E '^ *MEMORY_APP_REPO_URL *=.*[[:alnum:]]' release.conf

  test:
    needs: check
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo test --locked --no-fail-fast

  build:
    needs: check
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    # Linux builds in an older Ubuntu, whose glibc 2.35 is then the least that a user needs.
    container: ${{ startsWith(matrix.runner, 'ubuntu') && 'ubuntu:22.04' || '' }}
    steps:
      - name: Install what the container lacks
        if: runner.os == 'Linux'
        env:
          DEBIAN_FRONTEND: noninteractive
        run: |
          apt-get update
          apt-get install --yes build-essential ca-certificates curl git libssl-dev libwebkit2gtk-4.1-dev pkg-config
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo xtask dist
      - name: Build the Linux archive with a window
        if: runner.os == 'Linux'
        run: cargo xtask dist --window
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: target/dist/memoria-*

  publish:
    needs: [test, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/download-artifact@v8
        with:
          path: target/dist
          merge-multiple: true
      - run: cargo xtask dist --no-build
      - run: packaging/publish.sh target/dist/*
        env:
          TOKEN: ${{ github.token }}
