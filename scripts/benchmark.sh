#!/usr/bin/env bash
# Usage: scripts/benchmark.sh [options] [family...]
# Runs families of random jobs on this machine's GPU, beside CCCL and cuBLAS or beside rocPRIM, and
# beside PyTorch if python3 has it. The families are the files in benchmark/families; by default all
# run. It writes the tables and the chart to build/benchmark, and all that it prints to report.txt there.
#   --seed N      draw the jobs from this number, instead of 1
#   --sizes N     draw only their sizes from this one, which needs no compiling
#   --cccl DIR    also compare with the CCCL whose headers are in DIR
#   --no-pytorch  leave PyTorch out
#   --test        run the suites and the examples on the GPU first
#   --publish     put the tables and the chart into docs/performance.md
set -euo pipefail

caller=$PWD
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

all=(benchmark/families/*.cpp)
all=("${all[@]##*/}")
all=("${all[@]%.cpp}")
families=()
seed=1
sizes=
cccl=
report=()
with_pytorch=true
test_first=false
while (($# > 0)); do
  case $1 in
  --seed | --sizes)
    [[ ${2:-} =~ ^(0|[1-9][0-9]{0,8})$ ]] || fail "$1 needs a number from 0 to 999999999"
    declare "${1#--}=$2"
    shift
    ;;
  --cccl)
    (($# > 1)) || fail "--cccl needs a directory"
    shift
    cccl=$(cd "$caller" && realpath -m "$1")
    [[ -e $cccl/cub/cub.cuh ]] || fail "there is no cub/cub.cuh in '$1'"
    ;;
  --no-pytorch) with_pytorch=false ;;
  --test) test_first=true ;;
  --publish) report=(--publish docs/performance.md) ;;
  -h | --help) usage ;;
  *)
    [[ " ${all[*]} " == *" $1 "* ]] || fail "'$1' is no option (see --help), nor one of: ${all[*]}"
    families+=("$1")
    ;;
  esac
  shift
done

is_whole=$((${#families[@]} == 0))
((is_whole || ${#report[@]} == 0)) || fail "--publish needs a run of all the families"
((!is_whole)) || families=("${all[@]}")

preset=$(gpu_preset)
[[ $preset != host ]] || fail "it needs a GPU, and nvcc or hipcc to compile for it"
[[ $preset == cuda || -z $cccl ]] || fail "--cccl needs an NVIDIA GPU"
need_build_tools
need python3:python3
results=build/benchmark
programs=$results/$preset/benchmark

describe_setup() {
  echo "gait $(git describe --always --dirty 2>/dev/null), $(uname -srm), $(amd_gpus)$(nvidia_gpus)"
  if [[ $preset == cuda ]]; then nvcc --version; else hipcc --version; fi
}

measure() {
  describe_setup
  if $test_first; then scripts/test.sh --require-gpu; fi

  configure_benchmark "$preset" "$results/$preset" "-DGAIT_BENCHMARK_SEED=$seed" "-DGAIT_BENCHMARK_CCCL=$cccl"
  build "$results/$preset" "${families[@]/#/benchmark_}"
  echo "Built after $SECONDS s."

  local runs=() run family
  for run in first ${cccl:+further}; do
    for family in "${families[@]}"; do
      [[ $run == first || -x $programs/$run/$family ]] || continue # CCCL is no peer of it.
      runs+=("$results/runs/$run-$family.json")
      "$programs/$run/$family" "${sizes:-$seed}" "--benchmark_out=${runs[-1]}" &>"${runs[-1]%json}log" ||
        fail "$family failed: see ${runs[-1]%json}log"
    done
  done
  echo "Run after $SECONDS s."

  if $with_pytorch && python3 -c 'import importlib.util as u; exit(not u.find_spec("torch"))'; then
    python3 -B benchmark/pytorch.py --out "$results/runs/pytorch.json" "${runs[@]}"
    if [[ -e $results/runs/pytorch.json ]]; then runs+=("$results/runs/pytorch.json"); fi
    echo "PyTorch run after $SECONDS s."
  fi

  if [[ $preset == cuda ]] && ((is_whole)); then
    python3 -B benchmark/compile_time.py >"$results/compile-time.md"
    report+=(--compile-time "$results/compile-time.md")
  fi
  python3 -B benchmark/report.py --into "$results" "${report[@]}" "${runs[@]}"
}

rm -rf "$results/runs"
mkdir -p "$results/runs"
trap 'echo "All of the above is in $results/report.txt, to attach to a report."' EXIT
measure 2>&1 | tee "$results/report.txt"
