#!/usr/bin/env bash
# Usage: scripts/lint.sh
# Checks every source with clang-format, clang-tidy, shellcheck, actionlint, ruff and mypy. clang-tidy
# needs the headers of both backends: the packages libamdhip64-dev and librocprim-dev, and a CUDA toolkit.
set -euo pipefail

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

# Before version 22, clang-tidy spends most of its time in system headers.
need g++:g++ git:git clang-format-22:clang-format-22 clang-tidy-22:clang-tidy-22 shellcheck:shellcheck \
  gtest/gtest.h:libgtest-dev benchmark/benchmark.h:libbenchmark-dev
need_from_conda python-lint ruff mypy
need_from_conda actionlint actionlint
has nvcc || fail "nvcc is missing"

sources() { git ls-files --cached --others --exclude-standard -- "$@"; }

sources '*.cpp' '*.hpp' '*.h' '*.cuh' | xargs clang-format-22 --dry-run --Werror
sources '*.sh' .ci/run | xargs shellcheck --external-sources
"$tools/actionlint/bin/actionlint"
"$tools/python-lint/bin/ruff" check --quiet
"$tools/python-lint/bin/ruff" format --check --quiet
"$tools/python-lint/bin/mypy" --strict test/checks
for directory in benchmark examples/python; do # These import PyTorch.
  "$tools/python-lint/bin/mypy" --strict --ignore-missing-imports "$directory"
done

common="-std=c++17 -Iinclude -I. -Iinclude/gait/compat/shim"
# HIP 5's headers use these three names, which Clang no longer provides.
hip="-x hip --cuda-host-only --offload-arch=gfx90a -nogpulib --rocm-path=/usr
  -D__AMDGCN_WAVEFRONT_SIZE=64 -D__llvm_amdgcn_rcp_f16= -D__llvm_amdgcn_rcp_2f16="
cuda="-x cuda --cuda-host-only --cuda-gpu-arch=sm_90 -nocudalib $(clang_cuda_flags)"
benchmark="-DBENCH_SEED=1 -DBENCH_FIRST_RUN=1 -DBENCH_PARTS=1 -DBENCH_PART=1"

# Each source is read once, in a way that between them reaches every header.
flags_for() {
  case $1 in
  test/hip_on_cpu/* | test/device/errors_test.cpp)
    echo "-Itest/hip_on_cpu -D__HIPCC__ -D__HIP_DEVICE_COMPILE__ -D__AMDGCN_WAVEFRONT_SIZE=64"
    ;;
  test/iterator/* | test/tile/* | test/interop/std_test.cpp | test/packaging/consumer/*) ;;
  test/interop/thrust_test.cpp | test/compat/old_names_test.cpp | test/compat/old_thrust_test.cpp | \
    test/checks/run_time_compiler.cpp | examples/run_time_kernel.cpp | benchmark/compile_time/*) echo "$cuda" ;;
  benchmark/families/headline.cpp | benchmark/families/blocks.cpp | benchmark/harness/main.cpp)
    echo "$cuda $benchmark -Ibenchmark/cuda"
    ;;
  benchmark/*) echo "$hip $benchmark -Ibenchmark/hip" ;;
  *) echo "$hip" ;;
  esac
}

# A header filter that matched nothing would pass every header unread.
# shellcheck disable=SC2086 # The flags are separate words.
[[ $(clang-tidy-22 '--checks=-*,readability-identifier-length' test/packaging/consumer/main.cpp -- $common 2>&1) == *include/gait/*error:* ]] ||
  fail "clang-tidy does not report on the library's headers"

for source in $(sources '*.cpp'); do
  echo "$source -- $common $(flags_for "$source" | tr '\n' ' ')-w"
done | xargs -P "$(nproc)" -L1 clang-tidy-22 --quiet 2> >(grep -v ' generated' >&2)
echo "The sources are clean."
