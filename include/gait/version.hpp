#pragma once

/// \file
/// The version of gait.

///@{
/// The parts of the version. The build and the packages read it from these three lines.
#define GAIT_VERSION_MAJOR 0
#define GAIT_VERSION_MINOR 3
#define GAIT_VERSION_PATCH 0
///@}

/// The version as one number for `#if`: 1.2.3 is 10203.
#define GAIT_VERSION (GAIT_VERSION_MAJOR * 10000 + GAIT_VERSION_MINOR * 100 + GAIT_VERSION_PATCH)
