#pragma once

#include <gait/tile/load.hpp>
#include <gait/tile/store.hpp>
#include <gait/tile/tile_traits.hpp>
