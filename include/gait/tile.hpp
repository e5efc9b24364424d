#pragma once

#include "tile/bitwise_copyable.hpp"
#include "tile/load.hpp"
#include "tile/store.hpp"
#include "tile/tile_traits.hpp"
