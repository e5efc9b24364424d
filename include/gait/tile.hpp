#pragma once

#include "tile/load.hpp"
#include "tile/store.hpp"
#include "tile/tile_traits.hpp"
