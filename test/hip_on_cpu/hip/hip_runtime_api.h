#pragma once

// The host calls of HIP that gait, rocPRIM and the tests make. All work is done before they return.

#include <cstddef>

#define HIP_VERSION 50200000

enum hipError_t {
  hipSuccess = 0,
  hipErrorInvalidValue = 1,
  hipErrorOutOfMemory = 2,
  hipErrorInvalidConfiguration = 9,
  hipErrorInvalidHandle = 400,
  hipErrorNotFound = 500,
  hipErrorNotReady = 600,
  hipErrorNotSupported = 801,
  hipErrorStreamCaptureUnsupported = 900,
  hipErrorUnknown = 999,
};

struct dim3 {
  constexpr dim3(unsigned x_ = 1, unsigned y_ = 1, unsigned z_ = 1) : x(x_), y(y_), z(z_) {}
  unsigned x, y, z;
};

/// A test makes its own, and may say that its work has not ended.
struct ihipStream_t {
  int device = 0;
  bool is_busy = false;
};

using hipStream_t = ihipStream_t*;

const char* hipGetErrorString(hipError_t error);
hipError_t hipGetLastError();
hipError_t hipRuntimeGetVersion(int* version);
hipError_t hipDeviceReset();
hipError_t hipDeviceSynchronize();
hipError_t hipStreamSynchronize(hipStream_t stream);

enum hipStreamCaptureMode { hipStreamCaptureModeGlobal = 0, hipStreamCaptureModeRelaxed = 2 };
enum hipStreamCaptureStatus { hipStreamCaptureStatusNone, hipStreamCaptureStatusActive };

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode);
hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status);

// The device.

struct hipDeviceProp_t {
  char name[256];
  char gcnArchName[256];
  int warpSize;
  int asicRevision;
  int gcnArch;
  int maxTexture1DLinear;
  std::size_t textureAlignment;
};

enum hipDeviceAttribute_t {
  hipDeviceAttributeCooperativeLaunch,
  hipDeviceAttributeImageSupport,
  hipDeviceAttributeMaxSharedMemoryPerBlock,
  hipDeviceAttributeMaxTexture1DLinear,
  hipDeviceAttributeMultiprocessorCount,
  hipDeviceAttributePageableMemoryAccess,
};

hipError_t hipGetDeviceCount(int* count);
hipError_t hipGetDevice(int* current);
hipError_t hipSetDevice(int current);
int hipGetStreamDeviceId(hipStream_t stream);
hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int asked);
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                        int threads, std::size_t shared_bytes);
hipError_t hipDeviceCanAccessPeer(int* can, int from, int peer);

// Memory.

enum hipMemcpyKind {
  hipMemcpyHostToDevice = 1,
  hipMemcpyDeviceToHost,
  hipMemcpyDeviceToDevice,
  hipMemcpyDefault,
};

struct hipPointerAttribute_t {
  int device;
  void* devicePointer;
  void* hostPointer;
};

enum hipPointer_attribute { HIP_POINTER_ATTRIBUTE_BUFFER_ID };

using hipDeviceptr_t = void*;

hipError_t hipMalloc(void** memory, std::size_t bytes);
hipError_t hipFree(void* memory);
hipError_t hipMallocAsync(void** memory, std::size_t bytes, hipStream_t stream);
hipError_t hipFreeAsync(void* memory, hipStream_t stream);
hipError_t hipMemset(void* memory, int value, std::size_t bytes);
hipError_t hipMemsetAsync(void* memory, int value, std::size_t bytes, hipStream_t stream);
hipError_t hipMemcpy(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind);
hipError_t hipMemcpyAsync(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind,
                          hipStream_t stream);
hipError_t hipMemcpyWithStream(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind,
                               hipStream_t stream);
hipError_t hipPointerGetAttribute(void* value, hipPointer_attribute attribute,
                                  hipDeviceptr_t address);
hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* address);
hipError_t hipMemGetAddressRange(hipDeviceptr_t* first, std::size_t* bytes, hipDeviceptr_t address);

// Events.

using hipEvent_t = struct ihipEvent_t*;

constexpr unsigned hipEventDisableTiming = 2;

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags);
hipError_t hipEventDestroy(hipEvent_t event);
hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream);
hipError_t hipEventQuery(hipEvent_t event);
hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags);

// Textures.

using hipTextureObject_t = struct __hip_texture*;

struct hipChannelFormatDesc {
  std::size_t bytes;
};

template <class Texel>
hipChannelFormatDesc hipCreateChannelDesc() {
  return {sizeof(Texel)};
}

enum hipResourceType { hipResourceTypeArray = 0, hipResourceTypeLinear = 2 };
enum hipTextureReadMode { hipReadModeElementType };

struct hipResourceDesc {
  hipResourceType resType;
  struct {
    struct {
      void* devPtr;
      hipChannelFormatDesc desc;
      std::size_t sizeInBytes;
    } linear;
  } res;
};

struct hipTextureDesc {
  hipTextureReadMode readMode;
};

hipError_t hipCreateTextureObject(hipTextureObject_t* texture, const hipResourceDesc* resource,
                                  const hipTextureDesc* sampling, const void* view);
hipError_t hipDestroyTextureObject(hipTextureObject_t texture);
