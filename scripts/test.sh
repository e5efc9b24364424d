#!/usr/bin/env bash
# Usage: scripts/test.sh [options] [toolchain...]
# Builds and runs the tests for each toolchain present: host, hip-on-cpu, cuda and hip. One that is
# named must be present.
#   --quick         compile sooner: less work on code for an absent GPU, and no messages from UBSan
#   --require-gpu   a test that finds no GPU fails, instead of being skipped
#   --sanitize      also run the CUDA tests under compute-sanitizer
set -euo pipefail

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/suite.sh
source scripts/suite.sh

named=()
quick=OFF
sanitize=false
for word in "$@"; do
  case $word in
  host | hip-on-cpu | cuda | hip) named+=("$word") ;;
  --quick) quick=ON ;;
  --require-gpu) export GAIT_REQUIRE_GPU=1 ;;
  --sanitize) sanitize=true ;;
  -h | --help) usage ;;
  *) fail "'$word' is no option or toolchain (see --help)" ;;
  esac
done

need_test_tools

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
  local program shard
  {
    for program in build/cuda/test/{ordered,segments,shaped,device}_test; do
      for shard in 0 1 2 3; do echo "racecheck $program $shard 4"; done
    done
    for program in build/cuda/test/*_test; do
      [[ $program =~ /(ordered|segments|shaped|device)_test ]] || echo "racecheck $program 0 1"
      echo "memcheck $program 0 1"
    done
    printf 'initcheck build/cuda/test/%s_test 0 1\n' tile block
  } | xargs -P "$(nproc)" -L1 bash -c 'set -o pipefail
    GTEST_SHARD_INDEX=$2 GTEST_TOTAL_SHARDS=$3 compute-sanitizer --tool "$0" --require-cuda-init=no \
      --error-exitcode 1 "$1" --gtest_brief=1 "--gtest_filter=-Huge.*" 2>&1 |
      tail -n 40 | grep -vE "COMPUTE-SANITIZER|^(Note:|Running main|\[=+\]|$)" | sed "s|^|$0 $1: |"'
}

summary=()
status=0
for toolchain in host hip-on-cpu cuda hip; do
  if ((${#named[@]} > 0)) && [[ " ${named[*]} " != *" $toolchain "* ]]; then continue; fi
  lacking=$(what_is_missing "$toolchain")
  if [[ $lacking ]]; then
    summary+=("$toolchain: skipped, as $lacking is missing")
    ((${#named[@]} == 0)) || status=1
    continue
  fi

  echo "== $toolchain"
  is_quick=$quick
  if [[ $toolchain != host && $toolchain == "$(gpu_preset)" ]]; then is_quick=OFF; fi
  if ! build_and_test "$toolchain" "build/$toolchain" "-DGAIT_QUICK=$is_quick"; then status=1; fi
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
