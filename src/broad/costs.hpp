// What the parts of the broad phase cost, in about nanoseconds. They steer its speed only.
#pragma once

namespace graze::detail::cost_of {

template <int D>
inline constexpr double sweep = D == 2 ? 50 : 75;  // for each box, of which these two are the most
template <int D>
inline constexpr double column_filing = D == 2 ? 6 : 12;
template <int D>
inline constexpr double column_entry = D == 2 ? 12 : 16;

template <int D>
inline constexpr double stray = D == 2 ? 300 : 600;  // at the least
inline constexpr double found_pair = 12, sorted_pair = 6, sifted_pair = 1.2, tree_level = 15;
inline constexpr double hash_filing = 6, cell = 8, visit = 12, scan = 2;

}  // namespace graze::detail::cost_of
