#include "world/dynamics/batching.hpp"

#include <bit>
#include <numeric>

#include "base/buffer.hpp"
#include "base/min_max.hpp"

namespace graze::detail {

void Batching::make_room_for(std::size_t edges, std::size_t bodies) {
    make_room(uses_, bodies);
    make_room(batches_, edges);
    for (auto* list : {&keys_, &starts_, &order_, &color_ends_}) make_room(*list, edges);
}

void Batching::sort(std::span<const Edge> edges, std::size_t bodies, const std::uint32_t (&blocks)[2]) {
    refill(uses_, bodies, {});
    std::uint32_t* const keys = at_least(keys_, edges.size());
    std::uint32_t colors_in_tier[4] = {};
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const Edge& edge = edges[i];
        Use& a = uses_[edge.a];
        std::uint32_t color = 0;
        if (edge.tier == Tier::between_bodies) {
            Use& b = uses_[edge.b];
            color = static_cast<std::uint32_t>(std::countr_one(a.colors | b.colors));
            if (color < 32) {
                a.colors |= 1u << color;
                b.colors |= 1u << color;
            } else {
                color += max_of(a.overflow, b.overflow);
                a.overflow = b.overflow = color - 31;
            }
        } else if (edge.tier != Tier::left_out) {
            color = a.in_tier[static_cast<int>(edge.tier) - 1]++;
        }
        keys[i] = color;
        std::uint32_t& count = colors_in_tier[static_cast<int>(edge.tier)];
        count = max_of(count, color + 1);
    }

    // A counting sort, by colour and then by whether there is a patch.
    const std::uint32_t first_color[4] = {0, colors_in_tier[0], colors_in_tier[0] + colors_in_tier[1],
                                          colors_in_tier[0] + colors_in_tier[1] + colors_in_tier[2]};
    refill(starts_, 2 * std::size_t{first_color[3]} + 3, 0u);
    for (std::size_t i = 0; i < edges.size(); ++i) {
        keys[i] = 2 * (first_color[static_cast<int>(edges[i].tier)] + keys[i]) + (edges[i].has_patch ? 0 : 1);
        ++starts_[keys[i] + 1];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    std::uint32_t* const order = at_least(order_, edges.size());
    for (std::uint32_t i = 0; i < edges.size(); ++i) order[starts_[keys[i]]++] = i;

    batches_.clear();
    make_room(batches_, edges.size() / 8 + first_color[3]);
    color_ends_.clear();
    block_count_ = 0;
    for (std::uint32_t color = 0, next = 0; color < first_color[3]; ++color) {
        const std::uint32_t end = starts_[2 * color + 1];
        for (; next < end; next += 8) {
            Batch& batch = batches_.emplace_back();
            for (std::uint32_t lane = 0; lane < 8; ++lane) {
                const std::uint32_t row = batch.rows[lane] = order[min_of(next + lane, end - 1)];
                batch.a[lane] = edges[row].a;
                batch.b[lane] = edges[row].b;
            }
            batch.has_patches = edges[batch.rows[0]].has_patch;
            batch.is_one_sided = color >= first_color[1];
            batch.first_block = static_cast<std::uint32_t>(block_count_);
            block_count_ += blocks[batch.has_patches];
        }
        next = end;
        color_ends_.push_back(static_cast<std::uint32_t>(batches_.size()));
    }
}

}  // namespace graze::detail
