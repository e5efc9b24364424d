#pragma once

#include "texture/texture_iterator.hpp"

#if GAIT_HAS_HOST
#include "texture/texture.hpp"
#endif
