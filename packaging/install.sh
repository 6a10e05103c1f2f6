#!/bin/sh
# Installs Memória for this user, in ~/.local/bin. On Linux, --window picks the build with a native window.
# `cargo xtask dist` fills in the three defaults below.
set -eu

version=${MEMORIA_VERSION:-}
repo=${MEMORY_APP_REPO_URL:-}
pattern=${RELEASE_DOWNLOAD_URL:-}
[ -n "$version" ] || version='@VERSION@'
[ -n "$repo" ] || repo='@MEMORY_APP_REPO_URL@'
[ -n "$pattern" ] || pattern='@RELEASE_DOWNLOAD_URL@'

fail() {
  printf 'install.sh: %s\n' "$1" >&2
  exit 1
}

# fill TEXT PLACEHOLDER VALUE
fill() {
  case $1 in
    *"$2"*) printf '%s%s%s' "${1%%"$2"*}" "$3" "$(fill "${1#*"$2"}" "$2" "$3")" ;;
    *) printf '%s' "$1" ;;
  esac
}

download() {
  url=$(fill "$(fill "$(fill "$pattern" '{repo}' "${repo%.git}")" '{version}' "$version")" '{file}' "$1")
  case $url in https:*) redirects='=https' ;; *) redirects='=http,https' ;; esac
  curl --fail --location --globoff --silent --show-error --proto-redir "$redirects" --output "$work/$1" --url "$url" ||
    fail "cannot download $url"
}

choose_archive() {
  case $(uname -s) in
    Linux) os=linux ;;
    Darwin) os=macos variant='' ;;
    *) fail "there is no build for $(uname -s); on Windows, use install.ps1" ;;
  esac
  case $(uname -m) in
    x86_64 | amd64) arch=x86_64 ;;
    aarch64 | arm64) arch=aarch64 ;;
    *) fail "there is no build for $(uname -m); build from source with cargo" ;;
  esac
  archive=memoria-$os-$arch$variant.tar.gz
}

fetch_and_verify() {
  download SHA256SUMS
  expected=$(tr -d '\r' <"$work/SHA256SUMS" | awk -v file="$archive" '$2 == file || $2 == "*" file { print tolower($1) }')
  [ -n "$expected" ] || fail "release $version has no $archive"
  download "$archive"
  if command -v sha256sum >/dev/null; then hash='sha256sum'; else hash='shasum -a 256'; fi
  [ "$($hash <"$work/$archive" | cut -d ' ' -f 1)" = "$expected" ] ||
    fail "$archive does not match its checksum; nothing was installed"
  tar -xzf "$work/$archive" -C "$work"
}

install_on_linux() {
  "$work/memoria/memoria" --version >/dev/null ||
    fail "this build does not start here${variant:+ (it needs WebKitGTK 4.1)}; nothing was installed"
  mv -f "$work/memoria/memoria" "$bin/memoria"

  data=${XDG_DATA_HOME:-$HOME/.local/share}
  mkdir -p "$data/applications" "$data/icons/hicolor/scalable/apps"
  cp "$work/memoria/icon.svg" "$data/icons/hicolor/scalable/apps/memoria.svg"
  # Without a window of its own, the terminal is what the user closes to stop the server.
  if [ -n "$variant" ]; then terminal=false; else terminal=true; fi
  cat >"$data/applications/memoria.desktop" <<EOF
[Desktop Entry]
Type=Application
Name=Memória
Comment=Long-term memory for coding agents
Exec="$(printf '%s' "$bin/memoria" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')"
Icon=memoria
Terminal=$terminal
Categories=Development;
EOF
}

install_on_macos() {
  app=$HOME/Applications/Memoria.app
  "$work/memoria/Memoria.app/Contents/MacOS/memoria" --version >/dev/null ||
    fail 'this build does not start here; nothing was installed'
  mkdir -p "$HOME/Applications"
  if [ -e "$app" ]; then mv "$app" "$work/previous.app"; fi
  mv "$work/memoria/Memoria.app" "$app"
  ln -sf "$app/Contents/MacOS/memoria" "$bin/memoria"
}

main() {
  case $* in
    '') variant='' ;;
    --window) variant=-window ;;
    *) fail 'usage: install.sh [--window]' ;;
  esac
  case $pattern in
    *'{repo}'*) [ -n "$repo" ] || fail 'no release address is set: set MEMORY_APP_REPO_URL to the repository' ;;
  esac
  repo=${repo%/}
  command -v curl >/dev/null || fail 'curl is needed for the download'
  choose_archive

  bin=$HOME/.local/bin
  mkdir -p "$bin"
  # Beside its destination, so that the program arrives there in one rename.
  work=$(mktemp -d "$bin/.memoria-install.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  trap 'exit 1' INT TERM
  fetch_and_verify
  "install_on_$os"

  printf 'Installed Memória %s as %s\n' "$version" "$bin/memoria"
  case :$PATH: in
    *:"$bin":* | *:"$bin"/:*) echo 'Next, connect Claude Code: memoria setup' ;;
    *)
      printf '%s is not on your PATH. Add this line to the profile of your shell:\n' "$bin"
      echo "  export PATH=\"\$HOME/.local/bin:\$PATH\""
      echo 'Next, connect Claude Code: ~/.local/bin/memoria setup'
      ;;
  esac
}

# Called last, so that a cut download of this script does nothing.
main "$@"
