#!/usr/bin/env bash
# Usage: scripts/matrix.sh [--ci] [leg...]
# Sets up other toolchains on Debian 12, and builds and runs the tests with each. The legs are:
#   gcc-c++20 clang-c++17 clang-c++20
#   cuda-12.1 cuda-13.0 cuda-13.2 cccl-3.2 clang-cuda pytorch-c++17 pytorch-c++20 hip-on-nvidia
#   rocm-5.3 rocm-6.4 rocm-7.2 rocm-7.2-wave64
# Each fails unless it really used the versions in its name. The last three need root, for
# chroots of about 2 GB. Toolchains go to $GAIT_TOOLS, by default ~/.cache/gait.
#   --ci   CI's set of tests, which takes minutes for a leg where all of them can take hours
set -euo pipefail

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/suite.sh
source scripts/suite.sh

all=(gcc-c++20 clang-c++17 clang-c++20 cuda-12.1 cuda-13.0 cuda-13.2 cccl-3.2 clang-cuda pytorch-c++17
  pytorch-c++20 hip-on-nvidia rocm-5.3 rocm-6.4 rocm-7.2 rocm-7.2-wave64)
cxx17='__cplusplus == 201703L'
cxx20='__cplusplus >= 202002L'
nvcc_is() { echo "__CUDACC_VER_MAJOR__ == $1 && __CUDACC_VER_MINOR__ == $2"; }

debian_mirror() {
  apt-get update -qq >&2 || true
  # shellcheck disable=SC2016 # The field is apt's to expand.
  apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sort -u | head -n 1
}

need_cuda_12_1() {
  need_from_conda cuda-12.1 cuda-version=12.1 cuda-nvcc=12.1 cuda-cudart-dev cuda-cccl cuda-profiler-api \
    cuda-cuobjdump cuda-nvdisasm
}

# Debian 12's HIP headers do not work with nvcc; Debian 13's do.
need_hip_5_7_headers() {
  local place=$tools/hip-5.7
  [[ ! -d $place/usr/include/hip ]] || return 0
  echo "Unpacking Debian 13's libamdhip64-dev into $place"
  mkdir -p "$place/lists/partial"
  echo "deb $(debian_mirror) trixie main" >"$place/sources.list"
  local apt=(apt-get -qq -o "Dir::State::Lists=$place/lists" -o "Dir::Etc::SourceList=$place/sources.list"
    -o Dir::Etc::SourceParts=- -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=)
  "${apt[@]}" update
  (cd "$place" && "${apt[@]}" download libamdhip64-dev && dpkg -x libamdhip64-dev_*.deb .)
}

# in_chroot COMMAND...: runs it in the leg's own Debian, with the checkout at /gait.
in_chroot() {
  local place=$tools/${name%-wave64}
  mkdir -p "$place/gait"
  # shellcheck disable=SC2016 # The inner shell expands these.
  unshare -m sh -c 'mount -t proc proc "$0/proc" && mount --bind /dev "$0/dev" &&
    mount --bind "$1" "$0/gait" && shift && exec chroot "$0" "$@"' "$place" "$root" "$@"
}

# need_chroot RELEASE [FURTHER RELEASE]: a Debian with ROCm, which comes from the further one if given.
need_chroot() {
  ((EUID == 0)) || fail "the $name leg needs root"
  local place=$tools/${name%-wave64} prefer=()
  local packages=(hipcc librocprim-dev libhipcub-dev librocthrust-dev libamdhip64-dev libgtest-dev
    libbenchmark-dev cmake ninja-build g++ python3 git pkg-config)
  [[ $(cat "$place/.complete" 2>/dev/null) != "${packages[*]}" ]] || return 0
  need debootstrap:debootstrap
  echo "Installing Debian $* with ROCm into $place"
  if [[ ! -x $place/usr/bin/apt-get ]]; then
    debootstrap --variant=minbase "$1" "$place" "$(debian_mirror)" /usr/share/debootstrap/scripts/sid >/dev/null
  fi
  if (($# > 1)); then
    echo "deb $(debian_mirror) $2 main" >"$place/etc/apt/sources.list.d/$2.list"
    in_chroot apt-get update -qq || return
    prefer=(-t "$2")
  fi
  in_chroot env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    "${prefer[@]}" "${packages[@]}" >/dev/null &&
    echo "${packages[*]}" >"$place/.complete"
}

# leg_in_chroot RELEASE [FURTHER RELEASE]
leg_in_chroot() {
  need_chroot "$@" && in_chroot /gait/scripts/matrix.sh "--$tests" "$name" && outcome="passed in its chroot, as above"
}

# leg PRESET CONDITION [CMAKE OPTIONS]
leg() {
  [[ $1 != cuda ]] || need_disassembler
  build_and_test "$1" "build/matrix/$name" "-DGAIT_TESTS=$tests" "-DGAIT_EXPECT=$2" "${@:3}"
}

# link_benchmark TARGETS [CMAKE OPTIONS]: no AMD GPU runs it, so this is all that keeps it from rotting.
link_benchmark() {
  [[ $tests == all ]] || return 0
  local directory=build/matrix/$name-benchmark
  if configure_benchmark hip "$directory" "-DAMDGPU_TARGETS=$1" "${@:2}" && build "$directory" gait_benchmark; then
    outcome+="; the benchmark links"
  else
    outcome="FAILED to build the benchmark"
    return 1
  fi
}

run_leg() {
  local nvcc_12_1=("-DCMAKE_CUDA_COMPILER=$tools/cuda-12.1/bin/nvcc" -DCMAKE_CUDA_HOST_COMPILER=g++)
  # CUB 2.0 does not mark its headers as a system's, and has warnings of its own.
  local quiet_cub="-DCMAKE_CUDA_FLAGS=-isystem $tools/cuda-12.1/targets/x86_64-linux/include"
  local amd_targets="gfx90a;gfx942;gfx950;gfx1100;gfx1201"
  case $name in
  gcc-c++20) leg host "defined(__GNUC__) && !defined(__clang__) && $cxx20" -DCMAKE_CXX_STANDARD=20 ;;
  clang-c++*)
    need clang++-19:clang-19 /usr/lib/llvm-19/lib/clang/19/lib/linux:libclang-rt-19-dev
    local dialect=cxx${name#clang-c++}
    leg host "__clang_major__ == 19 && ${!dialect}" -DCMAKE_CXX_COMPILER=clang++-19 "-DCMAKE_CXX_STANDARD=${name#clang-c++}"
    ;;
  cuda-12.1) need_cuda_12_1 && leg cuda "$(nvcc_is 12 1) && CUB_VERSION == 200001" "${nvcc_12_1[@]}" "$quiet_cub" ;;
  cuda-13.0) leg cuda "$(nvcc_is 13 0) && CUB_VERSION == 300001 && $cxx17" ;;
  cuda-13.2)
    need_from_conda cuda-13.2 cuda-version=13.2 cuda-nvcc-tools cuda-nvcc-dev_linux-64 cuda-nvvm-impl \
      cuda-cudart-dev cuda-cccl cuda-nvrtc-dev cuda-cuobjdump cuda-nvdisasm &&
      leg cuda "$(nvcc_is 13 2) && CUB_VERSION / 100 == 3002" "-DCMAKE_CUDA_COMPILER=$tools/cuda-13.2/bin/nvcc" \
        -DCMAKE_CUDA_HOST_COMPILER=g++ "-DCMAKE_CUDA_ARCHITECTURES=75;80-real;100-real;120-real"
    ;;
  clang-cuda)
    # Debian 12's CMake tries Clang out on sm_52, which CUDA 13 has dropped. The new offload
    # driver needs a linker wrapper that this package of Clang lacks. GCC 12's std::stable_sort
    # calls a function that its own library deprecates.
    need_from_conda clang-23 clangxx=23.1.3 && need_from_conda cmake-4 cmake=4 &&
      PATH=$tools/cmake-4/bin:$PATH leg cuda "defined(__CUDA__) && __clang_major__ == 23" "-DCMAKE_CUDA_COMPILER=$tools/clang-23/bin/clang++" \
        "-DCMAKE_CUDA_FLAGS=$(clang_cuda_flags) --sysroot=/ --gcc-toolchain=/usr --no-offload-new-driver -U__DEPRECATED"
    ;;
  pytorch-c++*)
    local dialect=cxx${name#pytorch-c++}
    leg cuda "defined(__CUDACC_RELAXED_CONSTEXPR__) && defined(__CUDA_NO_HALF_CONVERSIONS__) && ${!dialect}" \
      "-DCMAKE_CXX_STANDARD=${name#pytorch-c++}" "-DCMAKE_CUDA_FLAGS=--expt-relaxed-constexpr \
      -D__CUDA_NO_HALF_OPERATORS__ -D__CUDA_NO_HALF_CONVERSIONS__ -D__CUDA_NO_HALF2_OPERATORS__ \
      -D__CUDA_NO_BFLOAT16_CONVERSIONS__"
    ;;
  cccl-3.2)
    need_from_conda cccl-3.2 --no-deps cccl=3.2.0 && leg cuda "CUB_VERSION == 300200 && $cxx20" -DCMAKE_CXX_STANDARD=20 \
      "-DGAIT_CCCL_INCLUDE=$tools/cccl-3.2/include/cccl"
    ;;
  hip-on-nvidia)
    need_cuda_12_1 && need_hip_5_7_headers &&
      leg cuda "$(nvcc_is 12 1) && HIP_VERSION_MAJOR == 5 && HIP_VERSION_MINOR == 7" "${nvcc_12_1[@]}" \
        "$quiet_cub -D__HIP_PLATFORM_NVIDIA__ -isystem $tools/hip-5.7/usr/include"
    ;;
  rocm-5.3)
    need hipcc:hipcc hip/hip_runtime.h:libamdhip64-dev
    leg hip "HIP_VERSION_MAJOR == 5 && ROCPRIM_VERSION_MAJOR == 2" "-DAMDGPU_TARGETS=gfx90a;gfx1030" &&
      link_benchmark gfx90a
    ;;
  rocm-6.4)
    if [[ $root == /gait ]]; then
      # This rocPRIM does not know gfx950, but does know the family that it belongs to.
      leg hip "HIP_VERSION_MAJOR == 6 && HIP_VERSION_MINOR == 4 && ROCPRIM_VERSION_MAJOR == 3 && ROCPRIM_VERSION_MINOR == 4" \
        "-DAMDGPU_TARGETS=$amd_targets" \
        "-DCMAKE_CXX_FLAGS=-Xarch_gfx950 -D__gfx9_4_generic__ -Wno-unused-command-line-argument" &&
        link_benchmark gfx942
    else
      leg_in_chroot forky
    fi
    ;;
  rocm-7.2*)
    if [[ $root == /gait ]]; then
      local versions="HIP_VERSION_MAJOR == 7 && HIP_VERSION_MINOR == 2 && ROCPRIM_VERSION_MAJOR == 4 && ROCPRIM_VERSION_MINOR == 2"
      if [[ $name == *-wave64 ]]; then
        leg hip "$versions" -DAMDGPU_TARGETS=gfx1100 -DCMAKE_CXX_FLAGS=-mwavefrontsize64 &&
          link_benchmark gfx1100 -DCMAKE_CXX_FLAGS=-mwavefrontsize64
      else
        leg hip "$versions" "-DAMDGPU_TARGETS=$amd_targets" && link_benchmark gfx942
      fi
    else
      leg_in_chroot sid experimental
    fi
    ;;
  esac
}

legs=()
tests=all
for word in "$@"; do
  case $word in
  --all | --ci) tests=${word#--} ;;
  -h | --help) usage ;;
  *)
    [[ " ${all[*]} " == *" $word "* ]] || fail "'$word' is no option or leg (see --help)"
    legs+=("$word")
    ;;
  esac
done
((${#legs[@]} > 0)) || legs=("${all[@]}")
need_test_tools "$tests"

summary=()
status=0
for name in "${legs[@]}"; do
  echo "== $name"
  outcome=FAILED
  run_leg || status=1
  summary+=("$name: $outcome")
done
printf '%s\n' "" "${summary[@]}"
exit "$status"
