#!/usr/bin/env bash
# Usage: scripts/demo.sh [options] [file]
# Builds and runs examples/delta_encode, on the GPU if there is one. --help lists the options.
set -euo pipefail

caller=$PWD
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

# The standard input and output are the program's.
exec 3<&0 4>&1 </dev/null >&2

need_build_tools
preset=$(gpu_preset)
if [[ $preset == host ]]; then
  if [[ $(nvidia_gpus) ]]; then
    echo "There is an NVIDIA GPU, but nvcc is missing (the CUDA toolkit has it). Using the CPU."
  elif [[ -e /dev/kfd ]]; then
    echo "There is an AMD GPU, but hipcc is missing (the package hipcc has it). Using the CPU."
  else
    echo "There is no GPU. Using the CPU, through the same iterators."
  fi
fi

directory=$root/build/demo-$preset
configure "$preset" "$directory" -DCMAKE_BUILD_TYPE=Release -DGAIT_BUILD_TESTS=OFF -DGAIT_SANITIZE=OFF
build "$directory" delta_encode

cd "$caller"
exec "$directory/examples/delta_encode" "$@" <&3 >&4
