#!/usr/bin/env bash
# Usage: libraries.sh cuda|hip COMPILER [FLAGS]
# Links three libraries that use gait into one program, shared and then as objects. The first is for
# another GPU, and is not called. None may take a launch or a kernel from another.
set -euo pipefail

toolchain=$1
shift
root=$(cd "$(dirname "$0")/../.." && pwd)
compiler=("$@" "-I$root/include" "-I$root")
sources=$root/test/packaging/libraries
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

if [[ $toolchain == cuda ]]; then
  elsewhere=("${compiler[@]/#-arch=*/-gencode=arch=compute_80,code=sm_80}")
  shared=-Xcompiler=-fPIC
  linker=("$1" -Wno-deprecated-gpu-targets -Xlinker --no-as-needed)
else
  elsewhere=("${compiler[@]/#--offload-arch=*/--offload-arch=gfx1030}")
  shared=-fPIC
  linker=("$1" --offload-arch=gfx90a "-Wl,--no-as-needed")
fi

"${elsewhere[@]}" "$shared" -O0 -DNAME=other -c "$sources/library.cpp" -o other.o
"${compiler[@]}" "$shared" -O0 -DNAME=first -c "$sources/library.cpp" -o first.o
"${compiler[@]}" "$shared" -O2 -DNAME=second -c "$sources/library.cpp" -o second.o
"${compiler[@]}" -c "$sources/main.cpp" -o main.o

# As if it had another release of gait.
cp -r "$root/include" later
sed -i 's/^#define GAIT_VERSION_PATCH .*/#define GAIT_VERSION_PATCH 99/' later/gait/version.hpp
"${compiler[0]}" -Ilater "${compiler[@]:1}" -DNAME=later -c "$sources/library.cpp" -o later.o

# The symbols of the functions that launch, of the kernels, and of the scratch pools.
launchers() { nm --defined-only "$@" | grep -E ' _Z.*4gait.*(launch|kernel|scratch|inclusive_scan)' | sort; }

weak() { launchers "$1" | awk '$2 ~ /^[WVu]$/ { print $3 }' | sort; }

echo "== two releases"
[[ $(weak later.o) ]]
if comm -12 <(weak later.o) <(weak first.o) | grep .; then exit 1; fi

echo "== shared libraries"
for name in other first second; do
  [[ $(launchers $name.o) ]]
  "${linker[@]}" -shared $name.o -o lib$name.so
  if launchers -D lib$name.so; then exit 1; fi
done
"${linker[@]}" main.o -L. -lother -lfirst -lsecond -o program
LD_LIBRARY_PATH=.:${LD_LIBRARY_PATH:-} ./program

# HIP's host pass does not know the architectures, so there they cannot be in the names.
if [[ $toolchain == cuda ]]; then
  echo "== objects"
  if comm -12 <(weak other.o) <(weak first.o) | grep .; then exit 1; fi
  "${linker[@]}" main.o other.o later.o first.o second.o -o program
  ./program

  echo "== an operator of many registers, in another file"
  "${compiler[@]}" -rdc=true -c "$sources/operator.cpp" -o operator.o
  "${compiler[@]}" -rdc=true -c "$sources/separate.cpp" -o separate.o
  "${linker[@]}" -arch=sm_90 -rdc=true operator.o separate.o -o program
  ./program
fi
