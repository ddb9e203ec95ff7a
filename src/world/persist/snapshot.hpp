// A world as bytes. docs/snapshots.md specifies the format.
#pragma once

#include "base/bytes.hpp"
#include "world/persist/checkpoint.hpp"

namespace graze::detail {

inline constexpr Format snapshot_format{"GRAZESNP", 2, "snapshot"};

// Stored among a body's flags, in a bit that Collider::flags leaves free between steps.
inline constexpr std::uint8_t woken_flag = 16;

template <int D>
std::vector<std::byte> write_snapshot(const Store<D>& store, const Characters<D>& characters, List<Shape<D>> left_out);

// If it gives false, `in` has the cause.
template <int D>
bool read_snapshot(ByteReader& in, List<Shape<D>> left_out, SavedWorld<D>& saved);

}  // namespace graze::detail
