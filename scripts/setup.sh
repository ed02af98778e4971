# shellcheck shell=bash
# What ./run, ./test and .ci/run share. They set `root` and source this. It writes only to standard error.

: "${root:?}"
# The name of nauty's package has a 2 in it on Debian 12.
build_packages=(g++ cmake ninja-build libgmp-dev libflint-dev libcadical-dev coinor-libclp-dev libtbb-dev libhwy-dev
  libcli11-dev nlohmann-json3-dev libfmt-dev libxxhash-dev libcpp-httplib-dev libicu-dev 'libnauty*-dev' zlib1g-dev pkgconf)
# shellcheck disable=SC2034
test_packages=(libgtest-dev librapidcheck-dev python3-dev python3-venv pybind11-dev)

# shellcheck disable=SC2034
conda_packages=(gmp libflint cadical coin-or-clp tbb-devel libhwy cli11 nlohmann_json fmt xxhash cpp-httplib icu nauty zlib)

# Installs those of the named Debian packages that are missing. Elsewhere it lists them, and goes on.
# Whoever sets TRUCE_LIBRARIES to a folder, such as a conda environment, has brought their own.
install_packages() {
  [[ -z ${TRUCE_LIBRARIES:-} ]] || return 0
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "truce: this is not Debian or Ubuntu, so nothing is installed for you." >&2
    echo "truce: it needs your system's equivalents of: $*" >&2
    return
  fi
  local package missing=() elevate=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f ' ${db:Status-Status}' "$package" 2>/dev/null) == *' installed'* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "truce: installing ${missing[*]}" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "truce: that needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      exit 4
    fi
    elevate=(sudo)
  fi
  # One stale source fails the update, and the install may well work all the same.
  "${elevate[@]}" apt-get update -qq >&2 </dev/null || true
  local unknown=()
  for package in "${missing[@]}"; do
    apt-get install -s "$package" >/dev/null 2>&1 || unknown+=("$package")
  done
  if ((${#unknown[@]} > 0)); then
    echo "truce: apt cannot install ${unknown[*]} on this system." >&2
    echo "truce: Debian 12 and Ubuntu 24.04 (with universe) and later have every package. On an older system," >&2
    echo "truce: take the libraries from conda-forge, as $root/docs/installing.md shows." >&2
    exit 4
  fi
  "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    "${missing[@]}" >&2 </dev/null || exit 4
}

# python_tools NAME PIP-ARGUMENT... makes the environment build/tools/NAME, unless it is there with the same packages.
python_tools() {
  local folder=$root/build/tools/$1 python=python3 wanted
  shift
  wanted="$folder $* $([[ $1 != -r ]] || cat "$2")"
  [[ ! -f $folder/holds || $(<"$folder/holds") != "$wanted" ]] || return 0
  [[ ! -x /usr/bin/python3 ]] || python=/usr/bin/python3 # the one that python3-dev is for
  echo "truce: installing Python packages in $folder" >&2
  "$python" -m venv --clear "$folder" && "$folder/bin/pip" install --quiet "$@" >&2 || exit 4
  echo -n "$wanted" >"$folder/holds"
}

# build PRESET TARGET [CMAKE OPTION...]. Builds started at the same time take turns.
build() {
  local preset=$1 target=$2
  shift 2
  if [[ -n ${TRUCE_LIBRARIES:-} ]]; then
    # Those libraries may need the newer C++ runtime that comes with them.
    set -- "$@" -DCMAKE_PREFIX_PATH="$TRUCE_LIBRARIES" \
      -DCMAKE_EXE_LINKER_FLAGS="-L$TRUCE_LIBRARIES/lib -Wl,-rpath,$TRUCE_LIBRARIES/lib"
  fi
  mkdir -p "$root/build"
  (
    if command -v flock >/dev/null; then flock 9; fi
    cd "$root" || exit
    # A build folder that came with a moved or copied checkout belongs to the old place.
    if [[ -f build/$preset/CMakeCache.txt ]] &&
      ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "build/$preset/CMakeCache.txt"; then
      rm -r "build/$preset"
    fi
    cmake --preset "$preset" --log-level=WARNING "$@" >/dev/null &&
      touch "build/$preset/building" &&
      cmake --build "build/$preset" --target "$target" --parallel "$(getconf _NPROCESSORS_ONLN)" &&
      mv "build/$preset/building" "build/$preset/built"
  ) >&2 </dev/null 9>"$root/build/lock" || {
    echo "truce: the build failed. It needs: ${build_packages[*]}" >&2
    exit 4
  }
}
