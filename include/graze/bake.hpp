// Baked levels: a level as bytes that load quickly, with no dependencies, on every platform and in every later release.
#pragma once

#include <cstddef>
#include <vector>

#include "graze/level.hpp"

namespace graze {

// A refusal leaves `out` as it was. Its text lives until the same thread next calls one of these.

/// Refuses a level whose bodies a world would refuse. The bytes are the same on every platform.
Result<> bake(const Level2& level, std::vector<std::byte>& out);
Result<> bake(const Level3& level, std::vector<std::byte>& out);

/// Refuses bytes that are cut, damaged, inconsistent, of a newer format or of the other dimension. They need no
/// alignment, and are not needed afterwards.
Result<> load_baked(List<std::byte> bytes, Level2& out);
Result<> load_baked(List<std::byte> bytes, Level3& out);
/// The same, for either dimension.
Result<> load_baked(List<std::byte> bytes, AnyLevel& out);

/// Whether the bytes begin as a baked level does. The first eight are enough.
bool is_baked(List<std::byte> bytes);

}  // namespace graze
