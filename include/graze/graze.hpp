// graze: collision for games, in 2D and 3D. This header brings in the whole library.
#pragma once

#include "graze/bake.hpp"
#include "graze/classic.hpp"
#include "graze/draw.hpp"
#include "graze/geometry.hpp"
#include "graze/level.hpp"
#include "graze/memory.hpp"
#include "graze/query.hpp"
#include "graze/shape.hpp"
#include "graze/version.hpp"
#include "graze/world.hpp"
