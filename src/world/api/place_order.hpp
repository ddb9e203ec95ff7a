// An order for a block of queries in which neighbours follow each other, and so find their nodes and bodies in the
// cache.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <span>

#include "base/min_max.hpp"
#include "graze/math.hpp"

namespace graze::detail {

class PlaceOrder {
public:
    static constexpr std::size_t most = 8192;  // a query may not allocate, so the order is on the stack

    // Counts the places into 512 cells along a Morton curve. They need not be finite.
    template <class PlaceOf>
    PlaceOrder(std::size_t count, const PlaceOf& place_of) : count_(count) {
        if (count < 1024) {
            std::iota(offsets_.data(), offsets_.data() + count, std::uint16_t{0});
            return;
        }
        using Place = decltype(place_of(0));
        constexpr int axes = sizeof(Place) / sizeof(float), side = axes == 2 ? 16 : 8;
        Place low = place_of(0), high = low, scale;
        for (std::size_t i = 0; i < count; i += 16)
            for (int axis = 0; axis < axes; ++axis)
                low[axis] = min_of(low[axis], place_of(i)[axis]), high[axis] = max_of(high[axis], place_of(i)[axis]);
        for (int axis = 0; axis < axes; ++axis) scale[axis] = side / (high[axis] - low[axis]);
        const auto cell_of = [&](std::size_t i) {
            const auto bits_on = [&, place = place_of(i)](int axis) {
                const float share = (place[axis] - low[axis]) * scale[axis];
                const auto slice = static_cast<unsigned>(static_cast<int>(min_of(max_of(0.0f, share), side - 1.0f)));
                return ((slice & 1) | (slice & 2) << (axes - 1) | (slice & 4) << 2 * (axes - 1) | (slice & 8) << 3)
                       << axis;
            };
            return bits_on(0) | bits_on(1) | bits_on(axes - 1);
        };
        std::array<std::uint16_t, 512> ends{};
        for (std::size_t i = 0; i < count; ++i) ++ends[cell_of(i)];
        std::partial_sum(ends.begin(), ends.end(), ends.begin());
        for (std::size_t i = count; i-- > 0;) offsets_[--ends[cell_of(i)]] = static_cast<std::uint16_t>(i);
    }

    std::span<const std::uint16_t> offsets() const { return {offsets_.data(), count_}; }

private:
    std::size_t count_;
    std::array<std::uint16_t, most> offsets_;
};

}  // namespace graze::detail
