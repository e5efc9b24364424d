#!/usr/bin/env bash
# Usage: scripts/reference.sh
# Makes the API reference in build/reference/html with Doxygen. It fails if a public name has no
# comment.
set -euo pipefail

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
(($# == 0)) || usage

need doxygen:doxygen
GAIT_VERSION=$(sed -n 's/^#define GAIT_VERSION_[A-Z]* \([0-9]*\)$/\1/p' include/gait/version.hpp | paste -sd.)
export GAIT_VERSION
rm -rf build/reference
mkdir -p build/reference

# Doxygen says nothing of the names in a namespace that has no comment itself.
trial=build/reference/trial
echo 'namespace gait::no_adl { void one(); } namespace gait::views { void two(); } namespace gait::compat { void three(); }' >$trial.hpp
found=$(printf '%s\n' "@INCLUDE = docs/Doxyfile" "INPUT += $trial.hpp" "OUTPUT_DIRECTORY = $trial" | doxygen - 2>&1 || true)
rm -r $trial $trial.hpp
[[ $(grep -cE 'Member (one|two|three)\(\).*not documented' <<<"$found") == 3 ]] ||
  fail "Doxygen does not report a function that has no comment"

doxygen docs/Doxyfile
echo "The reference is in build/reference/html."
