// graze::io: levels, scenes and queries from files. This header brings in all of it; link to graze::io.
#pragma once

#include "graze/io/files.hpp"
#include "graze/io/inspect.hpp"
#include "graze/io/level.hpp"
#include "graze/io/model.hpp"
#include "graze/io/playback.hpp"
#include "graze/io/queries.hpp"
#include "graze/io/scene.hpp"
#include "graze/io/view.hpp"
