// What the writer and the reader of snapshots agree on. docs/snapshots.md specifies the format.
#pragma once

#include "base/bytes.hpp"

namespace graze::detail {

inline constexpr Format snapshot_format{"GRAZESNP", 1, "snapshot"};

// The bits of a body's flags.
namespace stored_flag {
inline constexpr std::uint8_t trigger = 1, one_way = 2, vetoes = 4, propelled = 8, woken = 16, all = 31;
}

}  // namespace graze::detail
