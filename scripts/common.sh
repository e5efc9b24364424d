# shellcheck shell=bash
# What the scripts share. Sourcing it moves to the top of the checkout.

script=$(realpath "$0")
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cd "$root" || exit

has() { command -v "$1" >/dev/null; }

fail() {
  echo "$0: $*" >&2
  exit 1
}

# Prints the comment at the top of the script, and exits.
usage() {
  sed -n '2,/^[^#]/s/^# \?//p' "$script"
  exit 0
}

# A toolkit is often installed without being put on the PATH.
for directory in /usr/local/cuda/bin /opt/rocm/bin; do
  if [[ -d $directory ]]; then PATH=$PATH:$directory; fi
done

# The scripts use hipcc only for AMD. Unasked, Debian's calls nvcc if it finds that and no clang++.
export HIP_PLATFORM=amd

is_installed() {
  if [[ $1 == /* ]]; then
    [[ -e $1 ]]
  elif [[ $1 == */* ]]; then
    has g++ && g++ -E -x c++ - <<<"#if !__has_include(<$1>)"$'\n#error\n#endif' >/dev/null 2>&1
  else
    has "$1"
  fi
}

# need THING:PACKAGE...: installs the Debian or Ubuntu package of each missing program, header or path.
need() {
  local pair missing=() as_root=()
  for pair in "$@"; do
    is_installed "${pair%%:*}" || missing+=("${pair#*:}")
  done
  ((${#missing[@]} > 0)) || return 0

  ((EUID == 0)) || as_root=(sudo)
  if ! has apt-get || ! has "${as_root[0]:-true}"; then
    fail "these packages are missing, and cannot be installed from here: ${missing[*]}"
  fi
  echo "Installing with apt-get: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq || echo "The package lists could not all be updated."
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null ||
    fail "these packages could not be installed: ${missing[*]}"
}

need_build_tools() { need g++:g++ cmake:cmake ninja:ninja-build; }

# Tools that Debian lacks come from conda-forge, and go here.
tools=${GAIT_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/gait}

# need_from_conda NAME ARGUMENTS...: makes the environment $tools/NAME, unless it has just that.
need_from_conda() {
  local prefix=$tools/$1 output
  shift
  [[ $(cat "$prefix/.complete" 2>/dev/null) != "$*" ]] || return 0
  has micromamba || fail "micromamba is missing; it is needed to install $*"
  echo "Installing from conda-forge into $prefix: $*"
  rm -rf "$prefix"
  output=$(micromamba create -y -p "$prefix" -c conda-forge "$@" 2>&1) ||
    fail "these could not be installed: $*"$'\n'"$output"
  echo "$*" >"$prefix/.complete"
}

# Without these two, the checks of NVIDIA's machine code are skipped.
need_disassembler() {
  if ! has cuobjdump || ! has nvdisasm; then
    need_from_conda sass cuda-cuobjdump cuda-nvdisasm
    PATH=$PATH:$tools/sass/bin
  fi
}

# What Clang needs to compile CUDA with the installed toolkit.
clang_cuda_flags() {
  # The nvcc on the PATH may be a wrapper script, so only nvcc itself knows where its toolkit is.
  local toolkit stubs=$root/build/clang-cuda-stubs
  toolkit=$(nvcc --dryrun -E -x cu /dev/null 2>&1 | sed -n 's/^#\$ TOP=//p')
  [[ -e $toolkit/include/cuda.h ]] || fail "the CUDA toolkit at '$toolkit' has no include/cuda.h"
  # Clang asks for these headers of the toolkit, which new ones lack and nothing here needs.
  mkdir -p "$stubs"
  touch "$stubs"/{texture_fetch_functions.h,curand_mtgp32_kernel.h}
  echo "--cuda-path=$toolkit -Wno-unknown-cuda-version -isystem $toolkit/include/cccl -idirafter $stubs"
}

# The architectures of the GPUs in this machine, as CMake lists; empty if there are none.
nvidia_gpus() {
  nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null |
    grep -E '^[0-9]+\.[0-9]+$' | tr -d . | sort -u | paste -sd';' || true
}

amd_gpus() {
  [[ -e /dev/kfd ]] || return 0
  rocm_agent_enumerator 2>/dev/null | grep -v gfx000 | sort -u | paste -sd';' || true
}

# The preset for the GPU in this machine, or "host" if there is none that can be compiled for.
gpu_preset() {
  if has nvcc && [[ $(nvidia_gpus) ]]; then
    echo cuda
  elif has hipcc && [[ $(amd_gpus) ]]; then
    echo hip
  else
    echo host
  fi
}

# configure PRESET DIRECTORY [OPTIONS]: for this machine's GPU, if it has one. Quiet unless it fails.
configure() {
  local preset=$1 directory=$2 gpus=() output
  shift 2
  if [[ $preset == cuda && $(nvidia_gpus) ]]; then
    gpus=("-DCMAKE_CUDA_ARCHITECTURES=$(nvidia_gpus)" -DGAIT_SAMPLE_COMPOSITIONS=OFF)
  elif [[ $preset == hip && $(amd_gpus) ]]; then
    gpus=("-DAMDGPU_TARGETS=$(amd_gpus)" -DGAIT_SAMPLE_COMPOSITIONS=OFF)
  elif [[ $preset == cuda ]]; then
    gpus=(-DGAIT_SAMPLE_COMPOSITIONS=ON)
  elif [[ $preset == hip ]]; then
    gpus=(-DAMDGPU_TARGETS=gfx90a -DGAIT_SAMPLE_COMPOSITIONS=ON)
  fi
  if [[ $preset == hip && ! -d /opt/rocm/include/rocprim ]]; then need rocprim/rocprim.hpp:librocprim-dev; fi
  output=$(cmake --preset "$preset" -B "$directory" "${gpus[@]}" "$@" 2>&1) || {
    echo "$output" >&2
    return 1
  }
}

# configure_benchmark PRESET DIRECTORY [OPTIONS]
configure_benchmark() {
  need benchmark/benchmark.h:libbenchmark-dev
  configure "$@" -DCMAKE_BUILD_TYPE=Release -DGAIT_BUILD_TESTS=OFF -DGAIT_BUILD_BENCHMARK=ON
}

# build DIRECTORY [TARGETS]: prints only what the compilers have to say.
build() {
  local directory=$1
  shift
  ninja -k 0 -j"$(nproc)" -C "$directory" "$@" 2>&1 |
    # Without an AMD driver, Debian's hipcc prints a harmless trace at each call.
    sed '/^Traceback/,/^FileNotFoundError.*kfd/d; /^\[[0-9]*\/[0-9]*\] /d; /^ninja: \(Entering\|no work\)/d'
}
