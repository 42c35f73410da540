# shellcheck shell=bash
# What the scripts share: installing Debian packages, and building. All of it talks on standard
# error and leaves standard input alone. BUILD_DIR and CONFIGURE_FLAGS choose another build.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
build_dir=$(realpath -m "${BUILD_DIR:-$root/build}")

build_packages=(make autoconf automake libtool pkgconf
  libglib2.0-dev libgmp-dev libppl-dev libisl-dev libglpk-dev libltdl-dev libjansson-dev
  libexpat1-dev)

# require_packages [PACKAGE...]: installs those and the build's own, where they are missing. Off
# Debian it does nothing, and configure names what is missing.
require_packages() {
  command -v dpkg-query >/dev/null || return 0
  local wanted=("${build_packages[@]}" "$@") missing=() as_root=() installed package
  installed=$(dpkg-query --show --showformat='${db:Status-Status}:${Package}\n' "${wanted[@]}" \
    2>/dev/null) || true
  for package in "${wanted[@]}"; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed:$package"$'\n'* ]] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  echo "Installing the Debian packages: ${missing[*]}" >&2
  if [ "$(id -u)" -ne 0 ]; then
    command -v sudo >/dev/null || {
      echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    }
    as_root=(sudo)
  fi
  # One unreachable source fails the update, though the others may have all that is needed.
  "${as_root[@]}" apt-get -qq update </dev/null >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends "${missing[@]}" </dev/null >&2
}

configure_and_make() {
  local flags
  read -ra flags <<<"${CONFIGURE_FLAGS:-}"
  cd "$build_dir" || return
  if [ ! -f "$root/configure" ] || [ ! -f "$root/Makefile.in" ]; then
    autoreconf --install "$root" || return
  fi
  if [ ! -f Makefile ]; then
    "$(realpath --relative-to=. "$root")/configure" "${flags[@]}" || return
  fi
  make -j"$(nproc)" "$@"
}

# build [TARGET...]: shows the log only on a failure. Scripts that run side by side take turns.
build() {
  mkdir -p "$build_dir"
  [ -f "$build_dir/Makefile" ] || echo "Building in $build_dir" >&2
  (
    flock 9
    (configure_and_make "$@") </dev/null >"$build_dir/build.log" 2>&1 9>&- && exit
    tail -n 60 "$build_dir/build.log" >&2
    echo "The build failed; all of its output is in $build_dir/build.log" >&2
    exit 1
  ) 9>"$build_dir/build.lock"
}

# count_results PATTERN FOLDER...: how many tests of the last run had a matching result.
count_results() {
  local pattern=$1
  shift
  find "$@" -name '*.trs' -exec cat {} + 2>/dev/null | grep -cE "^:test-result: ($pattern)" || true
}
