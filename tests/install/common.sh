# shellcheck shell=bash
set -euo pipefail
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# expect TEXT COMMAND…: what the command prints holds the text.
expect() {
  local printed
  printed=$("${@:2}" 2>&1) || true
  [[ $printed == *"$1"* ]] && return 0
  printf '%s should print "%s", but printed:\n%s\n' "${*:2}" "$1" "$printed"
  exit 1
}

# Builds and runs the program in consumer/, with any further options for CMake.
try_consumer() {
  cmake -S "$root/tests/install/consumer" -B "$scratch/consumer" --log-level=WARNING "$@"
  cmake --build "$scratch/consumer" --parallel "$(nproc)"
  expect "2 and 1/3" "$scratch/consumer/consumer"
}
