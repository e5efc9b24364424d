#!/usr/bin/env bash
# Usage: scripts/test.sh [options] [toolchain...]
# Builds and runs the host's suites, and the device's: on the GPU if there is one, and otherwise on
# the CPU stand-in. A toolchain that is named gets all its tests, and must be present: host,
# hip-on-cpu, cuda or hip.
#   --all           all the tests, for each toolchain present
#   --ci            all but the slowest checks; nvcc and hipcc compile no suite that needs a GPU
#   --require-gpu   a test that finds no GPU fails, instead of being skipped
#   --sanitize      also run the CUDA tests under compute-sanitizer
set -euo pipefail

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/suite.sh
source scripts/suite.sh

named=()
tests=
sanitize=false
for word in "$@"; do
  case $word in
  host | hip-on-cpu | cuda | hip) named+=("$word") ;;
  --all | --ci) tests=${word#--} ;;
  --require-gpu) export GAIT_REQUIRE_GPU=1 ;;
  --sanitize) sanitize=true ;;
  -h | --help) usage ;;
  *) fail "'$word' is no option or toolchain (see --help)" ;;
  esac
done

toolchains=("${named[@]}")
if ((${#named[@]} > 0)); then
  tests=${tests:-all}
elif [[ $tests ]]; then
  toolchains=(host hip-on-cpu cuda hip)
else
  tests=short
  toolchains=(host "$(gpu_preset)")
  if [[ ${toolchains[1]} == host ]]; then
    [[ ${GAIT_REQUIRE_GPU:-} != 1 ]] || fail "there is no GPU, or no nvcc or hipcc to compile for it"
    toolchains[1]=hip-on-cpu
  fi
fi
if $sanitize; then
  [[ " ${toolchains[*]} " == *" cuda "* && $tests != ci ]] || fail "--sanitize needs the CUDA suites, and an NVIDIA GPU"
fi

need_test_tools "$tests"
if [[ " ${toolchains[*]} " == *" hip-on-cpu "* ]] && grep -qs '^12\.' /etc/debian_version; then
  need rocprim/rocprim.hpp:librocprim-dev
fi

what_is_missing() {
  case $1 in
  cuda) has nvcc || echo "nvcc" ;;
  hip) has hipcc || echo "hipcc" ;;
  hip-on-cpu)
    grep -qs 'ROCPRIM_VERSION_MAJOR 2' /usr/include/rocprim/rocprim_version.hpp ||
      echo "rocPRIM 5 (Debian 12's librocprim-dev)"
    ;;
  esac
}

# Memcheck and racecheck see every test that is not huge, the slower one in shards. Initcheck sees
# those that leave the bytes before their ranges unwritten.
# shellcheck disable=SC2016 # The inner shell expands its own arguments.
run_sanitizers() {
  local program shard shards
  {
    printf 'memcheck %s 0 1\n' build/cuda/test/*_test
    for program in build/cuda/test/*_test; do
      shards=1
      [[ ! $program =~ /(axes|rows|keys|counts|borders|ordered|segments|shaped|device)_ ]] || shards=4
      for ((shard = 0; shard < shards; ++shard)); do echo "racecheck $program $shard $shards"; done
    done
    printf 'initcheck build/cuda/test/%s_test 0 1\n' tile block
  } | xargs -P "$(nproc)" -L1 bash -c 'set -o pipefail
    GTEST_SHARD_INDEX=$2 GTEST_TOTAL_SHARDS=$3 compute-sanitizer --tool "$0" --require-cuda-init=no \
      --error-exitcode 1 "$1" --gtest_brief=1 "--gtest_filter=-Huge.*" 2>&1 |
      tail -n 40 | grep -vE "COMPUTE-SANITIZER|^(Note:|Running main|\[=+\]|$)" | sed "s|^|$0 $1: |"'
}

summary=()
status=0
for toolchain in "${toolchains[@]}"; do
  lacking=$(what_is_missing "$toolchain")
  if [[ $lacking ]]; then
    summary+=("$toolchain: skipped, as $lacking is missing")
    ((${#named[@]} == 0)) || status=1
    continue
  fi

  echo "== $toolchain"
  if ! build_and_test "$toolchain" "build/$toolchain" "-DGAIT_TESTS=$tests"; then status=1; fi
  summary+=("$toolchain: $outcome")
done

if $sanitize && ((status == 0)); then
  has compute-sanitizer || fail "compute-sanitizer is missing"
  if GAIT_REQUIRE_GPU=1 run_sanitizers; then
    summary+=("compute-sanitizer: clean")
  else
    summary+=("compute-sanitizer: FAILED")
    status=1
  fi
fi

printf '%s\n' "" "${summary[@]}" "$total_passed passed, $total_failed failed, $total_skipped skipped"
exit "$status"
