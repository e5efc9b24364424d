#!/usr/bin/env bash
# Runs the example given as the argument on known bytes, and on each kind of bad input.
set -euo pipefail

program=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# expect STATUS TEXT ARGUMENTS...
expect() {
  local wanted=$1 text=$2 status=0
  shift 2
  "$program" "$@" >log 2>&1 || status=$?
  if ((status != wanted)) || ! grep -qF -- "$text" log; then
    echo "delta_encode $*: wanted status $wanted and '$text', got $status and:" && cat log
    exit 1
  fi
}

# A header of two bytes, three frames of two channels, and a stray byte.
printf 'HH\x0a\xfa\x0c\x04\x0b\x04\x63' >samples
expect 0 'left out:    1 bytes' --channels 2 --width=1 --skip 2 --output deltas samples
printf '\x0a\x02\xff\xfa\x0a\x00' | cmp - deltas
expect 0 '2.252 bits a sample before, 2.252 after' --width 1 --skip 2 samples
expect 0 'round trip:  exact' --channels 1 --width 4 samples
expect 0 'a generated signal' --channels 3
expect 0 'Usage:' --help
expect 0 ' decoded' samples
cp samples ./--help
expect 0 'input:       --help' -- --help
"$program" --width 1 --skip 2 --output - - < <(cat samples) 2>log | cmp - deltas

ln samples link
expect 2 'is the input file' --output samples --skip 2 samples
expect 2 'is the input file' --output link ./samples
expect 2 'is the input file' --output link - <samples
cmp -- samples --help

expect 1 "cannot open 'absent'" absent
expect 1 "cannot read '.'" .
expect 1 'too few to skip 9' --skip 9 samples
expect 1 "cannot write 'absent/deltas'" --output absent/deltas samples
expect 2 '--width must be 1, 2 or 4' --width 3
expect 2 '--channels needs a whole number' --channels 0
expect 2 '--skip needs a whole number' --skip 1x
expect 2 '--skip needs a value' --skip
expect 2 'there is no option --fast' --fast
expect 2 'give one file name' samples samples
