# shellcheck shell=bash
# The set-up that ./run, ./run-tests and .ci/run share. All that it says goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
build=$root/build/release
web=$root/interpreter/web

program_packages=(
  g++ cmake ninja-build pkg-config
  tao-pegtl-dev libfmt-dev libutf8proc-dev librange-v3-dev libboost-dev libgmp-dev libz3-dev
  libcli11-dev libedit-dev libmimalloc-dev nlohmann-json3-dev
)
test_packages=(catch2 chromium git dpkg-dev file)
engine_packages=(emscripten)

say() {
  printf '%s\n' "$*" >&2
}

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    say "There is no sudo here. As root, run: $*"
    return 1
  fi
}

# Installs those of the named Debian packages that are missing. Elsewhere, CMake says what it lacks.
install_packages() {
  command -v dpkg-query >/dev/null || return 0
  local installed package missing=()
  installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  say "Installing Debian packages: ${missing[*]}"
  {
    as_root apt-get update -qq &&
      as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}"
  } </dev/null >&2 || exit 2
}

# Configures the release build, unless it is already configured with each NAME=VALUE switch.
configure() {
  local switch options=() is_ready=yes
  for switch in "$@"; do
    options+=("-D$switch")
    grep -qsxF "${switch/=/:BOOL=}" "$build/CMakeCache.txt" || is_ready=no
  done
  is_configured && [ $is_ready = yes ] && return 0
  # CMake refuses a cache that was made before the folder was moved.
  is_configured || rm -f "$build/CMakeCache.txt"
  (cd "$root" && cmake --preset release --log-level=WARNING "${options[@]}") </dev/null >/dev/null || exit 2
}

is_configured() {
  [ -f "$build/build.ninja" ] && grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$build/CMakeCache.txt"
}

# Passes on the build's progress, and says nothing when nothing is stale.
show_progress() {
  local line has_begun=no
  while IFS= read -r line; do
    case $line in
      *'Entering directory'* | *'Re-checking globbed'* | *'no work to do'*) continue ;;
    esac
    [ $has_begun = yes ] || say "Building Adjutant. The first time takes a few minutes."
    has_begun=yes
    if [ -t 2 ] && [[ $line == '['*']'* ]]; then
      printf '\r\033[K%s ' "${line%%]*}]" >&2
    else
      say "$line"
    fi
  done
  if [ -t 2 ] && [ $has_begun = yes ]; then printf '\r\033[K' >&2; fi
}

# Builds the targets. The lock lets several commands start at once, as in a pipeline.
build_targets() {
  flock "$build" ninja -C "$build" -j "$(nproc)" "$@" </dev/null 2>&1 | show_progress || exit 2
}

prepare_program() {
  install_packages "${program_packages[@]}"
  is_configured || configure ADJUTANT_TESTS=OFF ADJUTANT_ENGINE=OFF
  build_targets adjutant_package
}

# Turns the WebAssembly engine on. Later builds keep it up to date.
prepare_engine() {
  install_packages "${program_packages[@]}" "${engine_packages[@]}"
  install_node_modules
  is_configured || configure ADJUTANT_TESTS=OFF
  configure ADJUTANT_ENGINE=ON
}

prepare_program_with_engine() {
  prepare_engine
  build_targets adjutant_package
}

install_node_modules() {
  # A Node.js from elsewhere brings its own npm, which Debian's would clash with.
  command -v npm >/dev/null || install_packages npm
  [ "$web/node_modules/.package-lock.json" -nt "$web/package-lock.json" ] && return 0
  say "Installing npm packages"
  (cd "$web" && npm ci --ignore-scripts --no-audit --no-fund) </dev/null >&2 || exit 2
}

# Takes further switches for CMake, as NAME=VALUE.
prepare_tests() {
  install_packages "${program_packages[@]}" "${engine_packages[@]}" "${test_packages[@]}"
  install_node_modules
  configure ADJUTANT_TESTS=ON ADJUTANT_ENGINE=ON "$@"
  build_targets adjutant_cli adjutant_tests
}
