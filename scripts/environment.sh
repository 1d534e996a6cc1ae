# shellcheck shell=bash
# Sourced by the other scripts: makes the conda environment of environment.yml if need be, and enters it.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/crossway
releases=${CROSSWAY_MICROMAMBA_RELEASES:-https://github.com/mamba-org/micromamba-releases/releases/latest/download}

say() { echo "$*" >&2; }

fail() {
  say "error: $1"
  say "  fix: $2"
  exit 1
}

# Holds a lock on a file until the calling shell, and all that it starts, have ended.
hold_lock() {
  exec 9>"$1"
  flock --nonblock 9 || { say "Waiting for another set-up to finish..." && flock 9; }
}

quieten_ninja() {
  sed -u '/^ninja: \(Entering directory\|no work to do\)/d; /Re-checking globbed directories/d'
}

download() {
  if command -v curl >/dev/null; then curl -fsSL -o "$2" "$1"; else wget -q -O "$2" "$1"; fi
}

# Without a terminal, an answer counts only if it is already there.
agrees_to() {
  local answer='' patience=()
  [[ -t 0 ]] || patience=(-t 2)
  printf '%s [y/N] ' "$1" >&2
  read -r "${patience[@]}" answer || true
  [[ -t 0 ]] || say "$answer"
  [[ $answer == [yY]* ]]
}

fetch_micromamba() {
  local url draft=$cache/micromamba.part expected
  local by_hand="install micromamba, mamba or conda (https://mamba.readthedocs.io), then run this again"
  url=$releases/micromamba-linux-$(uname -m | sed 's/^x86_//')
  say "Crossway gets its compiler and libraries with micromamba, mamba or conda, and none of them is installed."
  agrees_to "Fetch micromamba from $url into $cache?" || fail "there is no conda tool" "answer y, or $by_hand"
  { expected=$(download "$url.sha256" -) && download "$url" "$draft"; } || fail "could not download $url" "$by_hand"
  if [[ $(sha256sum <"$draft" | cut -c1-64) != "${expected:0:64}" ]]; then
    rm "$draft"
    fail "the download of micromamba does not match its checksum" "try again, or $by_hand"
  fi
  chmod +x "$draft"
  mv "$draft" "$cache/micromamba"
}

# A shell's conda is often a function, which scripts do not see; the variables then name the program.
find_conda_tool() {
  local tool
  for tool in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" "$cache/micromamba"; do
    type -P "$tool" && return
  done
}

# An environment cannot be moved, so it is made in place and marked when it is whole.
create_environment() (
  local prefix=$1 list=$2 what=$3 tool packages
  mkdir -p "$cache"
  hold_lock "$cache/environment.lock"
  [[ -e $prefix/.complete ]] && return
  tool=$(find_conda_tool) || { fetch_micromamba && tool=$cache/micromamba; }
  [[ $tool == "$cache/micromamba" ]] && export MAMBA_ROOT_PREFIX=$cache/mamba
  # The three tools read an environment file in different ways, and a list of packages in the same way.
  mapfile -t packages < <(sed -n '/^dependencies:/,$ s/^ *- *\([^ #]*\).*/\1/p' "$list")
  say "Installing $what in $prefix. This happens once, and takes a few minutes."
  rm -rf "$prefix"
  "$tool" create --yes --prefix "$prefix" --override-channels --channel conda-forge "${packages[@]}" >&2 </dev/null ||
    fail "$tool could not create the environment" "see its message above, check the network and the disk, and run this again"
  touch "$prefix/.complete"
)

use_environment() {
  local prefix
  [[ $(uname -s) == Linux ]] || fail "Crossway builds on Linux only" "use WSL on Windows, or a Linux container"
  prefix=$cache/env-$(sha256sum <"$root/environment.yml" | cut -c1-16)
  [[ -e $prefix/.complete ]] || create_environment "$prefix" "$root/environment.yml" "the compiler and libraries"
  export CONDA_PREFIX=$prefix PATH=$prefix/bin:$PATH CROSSWAY_CACHE=$cache
  # With relative paths in its keys, the compiler's cache serves every clone.
  export CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
  unset CXXFLAGS CPPFLAGS LDFLAGS CMAKE_PREFIX_PATH # They would belong to another toolchain.
}

# Prints the folder of the tools that environments/NAME.yml lists, which are installed when they are first needed.
tools() {
  local list=$root/environments/$1.yml prefix
  prefix=$cache/$1-$(sha256sum <"$list" | cut -c1-16)
  [[ -e $prefix/.complete ]] || create_environment "$prefix" "$list" "the tools of environments/$1.yml" || return
  echo "$prefix"
}
