#!/usr/bin/env bash
# Usage: scripts/lint.sh
# Checks every source with clang-format, clang-tidy, shellcheck, ruff and mypy. clang-tidy needs the
# headers of both backends: the packages libamdhip64-dev and librocprim-dev, and a CUDA toolkit.
set -euo pipefail

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

# Before version 22, clang-tidy spends most of its time in system headers.
need g++:g++ git:git clang-format-22:clang-format-22 clang-tidy-22:clang-tidy-22 shellcheck:shellcheck \
  gtest/gtest.h:libgtest-dev benchmark/benchmark.h:libbenchmark-dev
need_from_conda python-lint ruff mypy
has nvcc || fail "nvcc is missing"

sources() { git ls-files --cached --others --exclude-standard -- "$@"; }

sources '*.cpp' '*.hpp' '*.h' '*.cuh' | xargs clang-format-22 --dry-run --Werror
sources '*.sh' .ci/run | xargs shellcheck --external-sources
"$tools/python-lint/bin/ruff" check --quiet
"$tools/python-lint/bin/ruff" format --check --quiet
for directory in benchmark test/checks; do "$tools/python-lint/bin/mypy" --strict "$directory"; done
"$tools/python-lint/bin/mypy" --strict --ignore-missing-imports examples/python

common="-std=c++17 -Iinclude -I. -Iinclude/gait/compat/shim"
# HIP 5's headers use these three names, which Clang no longer provides.
hip="-x hip --cuda-host-only --offload-arch=gfx90a -nogpulib --rocm-path=/usr
  -D__AMDGCN_WAVEFRONT_SIZE=64 -D__llvm_amdgcn_rcp_f16= -D__llvm_amdgcn_rcp_2f16="
cuda="-x cuda --cuda-host-only --cuda-gpu-arch=sm_90 -nocudalib $(clang_cuda_flags)"

# Each source is read once, in a way that between them reaches every header.
flags_for() {
  case $1 in
  test/hip_on_cpu/* | test/device/errors_test.cpp)
    echo "-Itest/hip_on_cpu -D__HIPCC__ -D__HIP_DEVICE_COMPILE__ -D__AMDGCN_WAVEFRONT_SIZE=64"
    ;;
  test/iterator/* | test/tile/* | test/interop/std_test.cpp | test/packaging/*) ;;
  test/interop/thrust_test.cpp | test/compat/old_names_test.cpp | test/compat/old_thrust_test.cpp | \
    test/checks/run_time_compiler.cpp | examples/run_time_kernel.cpp | benchmark/compile_time/* | benchmark/sizes.cpp) echo "$cuda" ;;
  # It changes what the headers see, so it needs flags, and thus a translation unit, of its own.
  test/device/wave_size_test.cpp) echo "$hip -D__GFX11__=1" ;;
  test/device/*) echo "$hip -DTEST_STEP=5" ;;
  benchmark/*) echo "$hip -DBENCH_JOB=block_job -DBENCH_ITEM=std::uint64_t" ;;
  *) echo "$hip" ;;
  esac
}

# A header filter that matched nothing would pass every header unread.
# shellcheck disable=SC2086 # The flags are separate words.
[[ $(clang-tidy-22 '--checks=-*,readability-identifier-length' test/packaging/consumer/main.cpp -- $common 2>&1) == *include/gait/*error:* ]] ||
  fail "clang-tidy does not report on the library's headers"

# Most of a file's time goes on the headers, so the tests that share a directory and flags are read
# as one translation unit. As in a header, an unused `using` or a repeated `#if` then goes unseen.
# Prints the arguments of each call of clang-tidy.
calls() {
  local source flags key
  local -A units
  rm -rf build/lint && mkdir -p build/lint
  for source in $(sources '*.cpp'); do
    flags="$common $(flags_for "$source" | tr '\n' ' ')-w"
    if [[ $source == *_test.cpp ]]; then
      key="${source%/*} $flags"
      : "${units[$key]:=build/lint/${source//\//_}}"
      echo "#include \"$source\" // NOLINT(bugprone-suspicious-include)" >>"${units[$key]}"
      source=${units[$key]}
    fi
    echo "$source -- $flags"
  done
}

calls | sort -u | xargs -P "$(nproc)" -L1 clang-tidy-22 --quiet 2> >(grep -v ' generated' >&2)
echo "The sources are clean."
