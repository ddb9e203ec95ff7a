/** @file
 * graze from C99, and from any language that can call C. This header brings in all of it; link `graze_c`.
 *
 * The names are those of the C++ library: `World::set_velocity` is `graze_world_set_velocity`. One set of functions
 * serves 2D and 3D, as each shape and world knows its dimension. docs/c.md has the conventions.
 */
#ifndef GRAZE_H
#define GRAZE_H

#include "graze/c/base.h"
#include "graze/c/draw.h"
#include "graze/c/engine.h"
#include "graze/c/geometry.h"
#include "graze/c/level.h"
#include "graze/c/multiplayer.h"
#include "graze/c/query.h"
#include "graze/c/shape.h"
#include "graze/c/world.h"
#include "graze/c/world_query.h"

#endif
