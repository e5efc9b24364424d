#!/usr/bin/env bash
# Usage: scripts/benchmark.sh [options]
# Runs the benchmark on this machine's GPU, beside CUB and Thrust or beside rocPRIM, and writes the
# tables and the chart to build/benchmark. All that it prints goes to report.txt there too.
#   --test       run the tests on the GPU first
#   --cccl DIR   also compare with the CCCL whose headers are in DIR; "3.2" installs that release
#   --publish    put the tables and the chart into docs/performance.md
set -euo pipefail

caller=$PWD
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

includes=("")
report=()
test_first=false
while (($# > 0)); do
  case $1 in
  --test) test_first=true ;;
  --publish) report=(--publish docs/performance.md) ;;
  --cccl)
    (($# > 1)) || fail "--cccl needs a directory"
    shift
    if [[ $1 == 3.2 ]]; then
      need_cccl_3_2
      includes+=("$tools/cccl-3.2/include/cccl")
    else
      includes+=("$(cd "$caller" && realpath -m "$1")")
      [[ -e ${includes[-1]}/cub/cub.cuh ]] || fail "there is no cub/cub.cuh in '$1'"
    fi
    ;;
  -h | --help) usage ;;
  *) fail "'$1' is no option (see --help)" ;;
  esac
  shift
done

preset=$(gpu_preset)
[[ $preset != host ]] || fail "it needs a GPU, and nvcc or hipcc to compile for it"
need_build_tools
need python3:python3
results=build/benchmark

describe_setup() {
  echo "gait $(git describe --always --dirty 2>/dev/null), $(uname -srm), $(amd_gpus)$(nvidia_gpus)"
  if [[ $preset == cuda ]]; then nvcc --version; else hipcc --version; fi
}

measure() {
  describe_setup
  if $test_first; then scripts/test.sh --require-gpu "$preset"; fi

  local runs=() index directory
  for index in "${!includes[@]}"; do
    directory=$results/$preset-$index
    build_benchmark "$preset" "$directory" "-DGAIT_CCCL_INCLUDE=${includes[index]}"
    runs+=("$results/run-$index.json")
    "$directory/benchmark/gait_benchmark" "--benchmark_out=${runs[-1]}" >"$results/run-$index.log"
  done

  if [[ $preset == cuda ]]; then
    python3 -B benchmark/compile_time.py | tee "$results/compile-time.md"
    report+=(--compile-time "$results/compile-time.md")
  fi
  python3 -B benchmark/report.py --into "$results" "${report[@]}" "${runs[@]}"
}

mkdir -p "$results"
trap 'echo "All of the above is in $results/report.txt, to attach to a report."' EXIT
measure 2>&1 | tee "$results/report.txt"
