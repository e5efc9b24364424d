# shellcheck shell=bash
# Running the tests of one build, and saying truthfully how that went.

total_passed=0
total_failed=0
total_skipped=0

# need_test_tools short|ci|all
need_test_tools() {
  need_build_tools
  need gtest/gtest.h:libgtest-dev python3:python3
  [[ $1 == short ]] || need git:git pkg-config:pkg-config
}

# count PATTERN FILES...
count() { cat "${@:2}" 2>/dev/null | grep -cE -- "$1" || true; }

# build_and_test PRESET DIRECTORY [CMAKE OPTIONS]: sets $outcome to a sentence, and adds to the totals.
# shellcheck disable=SC2034 # The caller reads $outcome.
build_and_test() {
  local preset=$1 directory=$2 status=0
  if ! configure "$@" || ! build "$directory"; then
    outcome="FAILED to build"
    total_failed=$((total_failed + 1))
    return 1
  fi

  local log=$directory/ctest.log
  rm -rf "$directory/results"
  ctest --test-dir "$directory" -j"$(nproc)" --output-on-failure | grep -v '^ *Start ' | tee "$log" || status=1

  # GoogleTest's cases count one by one, and each other check as one.
  local others='Test +#[0-9]+: (check|example)_'
  local skipped_cases passed skipped failed
  skipped_cases=$(count 'result="skipped"' "$directory"/results/*.xml)
  failed=$(count 'Test +#.*\*\*\*(Failed|Exception|Timeout|Not Run)' "$log")
  skipped=$((skipped_cases + $(count "$others.*Skipped" "$log")))
  passed=$(($(count 'result="completed".*/>$' "$directory"/results/*.xml) + $(count "$others.*Passed" "$log")))
  total_passed=$((total_passed + passed))
  total_failed=$((total_failed + failed))
  total_skipped=$((total_skipped + skipped))

  if ((status != 0)); then
    outcome="FAILED"
  elif [[ $preset == host* || $preset == hip-on-cpu ]]; then
    outcome="ran on the CPU"
  elif ((skipped_cases > 0)) || [[ $* == *GAIT_TESTS=ci* ]]; then
    outcome="device code only compiled; host code ran"
  else
    outcome="ran on the GPU"
  fi
  outcome+=" ($passed passed, $failed failed, $skipped skipped)"
  return "$status"
}
