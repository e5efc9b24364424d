#!/usr/bin/env bash
# Usage: run.sh package|cmake|flags host|cuda|hip COMPILER [FLAGS]
# Builds and runs a user's program from outside the checkout: by find_package, by every other route
# to gait through CMake, or by every route through compiler flags.
set -euo pipefail

routes=$1
toolchain=$2
shift 2
compiler=("$@")
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

warnings=(-Wall -Wextra -Wconversion -Wshadow -Werror -fno-exceptions -fno-rtti)
case $toolchain in
host)
  settings=(-DLANGUAGE=CXX "-DCMAKE_CXX_COMPILER=$1")
  strict=("${warnings[@]}")
  ;;
cuda)
  settings=(-DLANGUAGE=CUDA "-DCMAKE_CUDA_COMPILER=$1" -DCMAKE_CUDA_ARCHITECTURES=90)
  strict=(-rdc=true --Werror=all-warnings "${warnings[@]/#/-Xcompiler=}")
  ;;
hip)
  settings=(-DLANGUAGE=CXX "-DCMAKE_CXX_COMPILER=$1" -DAMDGPU_TARGETS=gfx90a)
  strict=("${warnings[@]}")
  language=(-DLANGUAGE=HIP -DCMAKE_HIP_ARCHITECTURES=gfx90a)
  separable=(-fgpu-rdc)
  if [[ -e /usr/lib/x86_64-linux-gnu/cmake/hip-lang && $("$1" --version 2>/dev/null) == "HIP version: 5.2."* ]]; then
    # Debian 12's hipcc. Left to itself it would link with an lld too old for its own bitcode.
    separable+=(-B/usr/lib/llvm-15/bin)
    language+=(--toolchain "$root/test/packaging/debian12/toolchain.cmake")
  fi
  ;;
esac

git() { command git -c user.name=test -c user.email=test -c protocol.file.allow=always "$@"; }

configure() {
  rm -rf build
  cmake -S consumer -B build -G Ninja "${settings[@]}" "$@"
}

with_cmake() {
  echo "== $1" && shift
  configure "$@"
  cmake --build build
  build/consumer
}

with_flags() {
  echo "== $1" && shift
  "${compiler[@]}" "$@" consumer/main.cpp -o program
  ./program
}

with_pkg_config() {
  local flags
  read -ra flags <<<"$(PKG_CONFIG_LIBDIR="$2/share/pkgconfig" pkg-config --cflags 'gait >= 0.1')"
  with_flags "$1" "${flags[@]}"
}

package_route() {
  if [[ $toolchain == cuda ]]; then
    mkdir -p cccl/cub/block
    printf '#define HAS_OWN_CCCL\n#include_next <cub/block/block_reduce.cuh>\n' >cccl/cub/block/block_reduce.cuh
    # This one hides the shim's, if it comes first.
    local real
    real=$(printf '#include <cub/util_macro.cuh>\n' | "${compiler[@]}" -M - | grep -o '[^ ]*/cub/util_macro.cuh' | tail -n 1)
    echo "#include \"$real\"" >cccl/cub/util_macro.cuh
    installed+=("-DOWN_CCCL=$work/cccl")
  fi
  with_cmake "find_package" "${installed[@]}"
}

cmake_routes() {
  echo "== a component that does not exist"
  mkdir asks
  # shellcheck disable=SC2016 # The variable is CMake's.
  printf 'cmake_minimum_required(VERSION 3.22)\nproject(asks NONE)\nfind_package(gait REQUIRED COMPONENTS ${WANTED})\n' >asks/CMakeLists.txt
  cmake -S asks -B asks/build -G Ninja "${installed[@]}" -DWANTED=cub_compat >/dev/null
  if cmake asks/build -DWANTED=nonsense >log 2>&1; then exit 1; fi
  grep "no component 'nonsense'" log

  echo "== the licence in CMAKE_INSTALL_DOCDIR"
  cmake -S origin -B documented -G Ninja -DCMAKE_INSTALL_DOCDIR=papers >/dev/null
  cmake --install documented --prefix "$work/second" >/dev/null
  [[ -e second/papers/LICENSE ]]

  git -C consumer init -q
  git -C consumer submodule add -q "$work/origin" gait
  with_cmake "submodule" -DROUTE=submodule
  with_cmake "FetchContent" -DROUTE=fetch "-DGAIT_URL=file://$work/origin"

  if [[ $toolchain == hip ]]; then
    echo "== without rocPRIM"
    if configure "${installed[@]}" -DCMAKE_DISABLE_FIND_PACKAGE_rocprim=ON >log 2>&1; then exit 1; fi
    grep librocprim-dev log

    settings=("${language[@]}")
    with_cmake "enable_language(HIP)" "${installed[@]}"
  fi
}

flags_routes() {
  with_flags "-Iinclude, with strict flags" "-I$work/origin/include" "${strict[@]}"

  (cd packages && cpack >/dev/null)
  mkdir -p system/var/lib/dpkg unpacked
  PATH=$PATH:/usr/sbin:/sbin dpkg --root=system --log=/dev/null --force-not-root --install packages/libgait-dev_*_all.deb
  with_pkg_config ".deb and pkg-config" "$work/system/usr"
  tar -xf packages/gait-*.tar.gz -C unpacked --strip-components=1
  with_flags ".tar.gz" "-I$work/unpacked/include"

  if [[ $toolchain == cuda ]]; then
    echo "== the shim as the only include path, with a wrapped CUB namespace"
    printf '#include <cub/iterator/counting_input_iterator.cuh>\nwrapped::cub::CountingInputIterator<int> it(0);\n' >old.cpp
    "${compiler[@]}" -DTHRUST_CUB_WRAPPED_NAMESPACE=wrapped "-I$work/unpacked/include/gait/compat/shim" -c old.cpp -o /dev/null

    # After a plain kernel, the host compiler warns of what nvcc writes into its stubs.
    echo "== a run-time stride in a kernel's template arguments, with strict flags"
    cat >stubs.cpp <<-'END'
	#include <gait/iterator.hpp>
	__global__ void plain() {}
	template <class It> __global__ void templated(It) {}
	void launch(int* p) { templated<<<1, 1>>>(gait::make_strided_iterator(p, 2)); }
	END
    "${compiler[@]}" "-I$work/origin/include" "${strict[@]}" -c stubs.cpp -o /dev/null
  elif [[ $toolchain == hip ]]; then
    with_flags "separable compilation" "-I$work/origin/include" "${separable[@]}"

    echo "== the shim as the only include path"
    cat >old.cpp <<-'END'
	#include <hip/hip_runtime.h> // Without it, hipCUB's own header declares nothing.
	#include <hipcub/iterator/counting_input_iterator.hpp>
	hipcub::CountingInputIterator<int> it(0);
	END
    "${compiler[@]}" "-I$work/unpacked/include/gait/compat/shim" -c old.cpp -o old.o
  fi
}

cp -r "$root/test/packaging/consumer" .
mkdir origin
cp -r "$root"/{CMakeLists.txt,LICENSE,cmake,include} origin
git -C origin init -q -b main
git -C origin add .
git -C origin commit -qm "A copy of gait"

echo "== preparing to install, with no compiler"
CXX=false CUDACXX=false cmake -S origin -B packages -G Ninja
cmake --install packages --prefix "$work/first" >/dev/null
mv first 'moved prefix'
installed=(-DROUTE=package "-DCMAKE_PREFIX_PATH=$work/moved prefix")

case $routes in
package) package_route ;;
cmake) cmake_routes ;;
flags) flags_routes ;;
*) exit 2 ;;
esac
