#pragma once
#pragma GCC system_header

#if __has_include_next(<cub/host/mutex.cuh>)
#include_next <cub/host/mutex.cuh>
#else
#include <cub/config.cuh>

#include <mutex>

CUB_NAMESPACE_BEGIN
struct Mutex {
  void Lock() { mtx.lock(); }
  void Unlock() { mtx.unlock(); }
  ::std::mutex mtx;
};
CUB_NAMESPACE_END
#endif
