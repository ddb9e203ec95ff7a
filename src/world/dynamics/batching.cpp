#include "world/dynamics/batching.hpp"

#include <bit>
#include <utility>

#include "base/buffer.hpp"
#include "base/min_max.hpp"

namespace graze::detail {

void Batching::make_room_for(std::size_t links, std::size_t bodies) {
    make_room(uses_, bodies);
    make_room(batches_, links);
    make_room(keys_, links), make_room(starts_, 2 * links), make_room(colors_, links);
}

// Gives each link a colour within its tier, and returns where each tier's colours begin.
std::array<std::uint32_t, Batching::tiers + 1> Batching::color(std::span<const Link> links) {
    std::uint32_t* key = at_least(keys_, links.size());
    Use* const uses = uses_.data();
    std::uint32_t all_colors = 0, further[tiers] = {};
    for (const Link& link : links) {
        std::uint32_t& color = *key++;
        if (link.left_out) continue;
        const Tier tier = tier_of(link);
        Use& a = uses[link.a];
        if (tier != between_bodies) {
            color = a.further[tier]++;
        } else if (Use& b = uses[link.b]; (a.colors | b.colors) != ~0u) [[likely]] {
            const std::uint32_t taken = a.colors | b.colors, bit = ~taken & (taken + 1);
            a.colors |= bit, b.colors |= bit, all_colors |= bit;
            color = static_cast<std::uint32_t>(std::countr_zero(bit));
            continue;
        } else {
            a.further[tier] = b.further[tier] = max_of(a.further[tier], b.further[tier]) + 1;
            color = 31 + a.further[tier];
        }
        further[tier] = max_of(further[tier], a.further[tier]);
    }
    const std::uint32_t inner = static_cast<std::uint32_t>(std::countr_one(all_colors)) + further[between_bodies];
    return {0, inner, inner + further[with_movers], inner + further[with_movers] + further[with_static]};
}

void Batching::sort(std::span<const Link> links, std::size_t bodies, const Layout& layout) {
    refill(uses_, bodies, {});
    const std::array<std::uint32_t, tiers + 1> first_color = color(links);

    // A counting sort, by colour and then by whether there is a patch, straight into the lanes.
    refill(starts_, 2 * std::size_t{first_color[tiers]}, 0u);
    std::uint32_t *const keys = keys_.data(), *const starts = starts_.data();
    for (std::size_t i = 0; i < links.size(); ++i)
        if (!links[i].left_out)
            ++starts[keys[i] = 2 * (first_color[tier_of(links[i])] + keys[i]) + (links[i].point_count > 1 ? 0 : 1)];
    Batch* const batches = at_least(batches_, links.size() / 8 + first_color[tiers]);
    colors_.clear();
    block_count_ = 0;
    std::uint32_t next = 0;
    for (std::uint32_t color = 0; color < first_color[tiers]; ++color) {
        const std::uint32_t patches_end = 8 * next + std::exchange(starts[2 * color], 8 * next);
        for (const std::uint32_t end = patches_end + std::exchange(starts[2 * color + 1], patches_end); 8 * next < end;
             ++next) {
            Batch& batch = batches[next];
            batch.has_patches = 8 * next < patches_end;
            batch.is_like_last = 8 * next != starts[2 * color] && batch.has_patches == batches[next - 1].has_patches;
            batch.is_one_sided = color >= first_color[with_movers];
            batch.first_block = static_cast<std::uint32_t>(block_count_);
            block_count_ += layout.blocks[batch.has_patches];
        }
        colors_.push_back({{starts[2 * color] / 8, (patches_end + 7) / 8}, {(patches_end + 7) / 8, next}});
    }
    const auto place = [&](std::uint32_t link, std::uint32_t at) {
        Batch& batch = batches[at / 8];
        batch.rows[at % 8] = link;
        batch.a[at % 8] = links[link].a * layout.floats_a_body;
        batch.b[at % 8] = links[link].b * layout.floats_a_body;
    };
    for (std::uint32_t i = 0; i < links.size(); ++i)
        if (!links[i].left_out) place(i, starts[keys[i]]++);
    for (std::uint32_t color = 0; color < first_color[tiers]; ++color)
        for (std::uint32_t at = starts[2 * color + 1]; at % 8 != 0; ++at) place(batches[at / 8].rows[at % 8 - 1], at);
}

}  // namespace graze::detail
