// Sorts contacts into colours, within which no two share a body, and each colour into batches of eight.
//
// A contact takes the first colour that neither of its bodies has yet. That depends only on the order of the contacts,
// so the result is the same however many threads share out a colour.
#pragma once

#include <array>
#include <span>

#include "base/memory.hpp"
#include "base/range.hpp"
#include "world/dynamics/contact_kernel.hpp"
#include "world/dynamics/link.hpp"

namespace graze::detail {

class Batching {
public:
    struct Layout {
        std::uint32_t floats_a_body;
        std::uint32_t blocks[2];  // of a batch without and with patches
    };

    void make_room_for(std::size_t links, std::size_t bodies);
    void sort(std::span<const Link> links, std::size_t bodies, const Layout& layout);

    std::span<const Batch> batches() const {
        return {batches_.data(), colors_.empty() ? 0 : colors_.back().without.last};
    }
    // Of `batches`. Each kind is in the order of the links, so that one share of both is about the same bodies.
    struct Color {
        Range with_patches, without;
    };
    std::span<const Color> colors() const { return colors_; }
    std::size_t block_count() const { return block_count_; }

private:
    // In the order in which they are solved, so that what cannot be moved has the last word.
    enum Tier : std::uint8_t { between_bodies, with_movers, with_static, tiers };
    struct Use {
        std::uint32_t colors = 0;           // a bit for each of the first 32 between bodies
        std::uint32_t further[tiers] = {};  // how many others are ruled out
    };

    static Tier tier_of(const Link& link) {
        if (link.b != no_index) return between_bodies;
        return link.rank == Rank::fixed ? with_static : with_movers;
    }
    std::array<std::uint32_t, tiers + 1> color(std::span<const Link> links);

    Array<Use> uses_;
    Array<std::uint32_t> keys_, starts_;
    Array<Color> colors_;
    Array<Batch> batches_;
    std::size_t block_count_ = 0;
};

}  // namespace graze::detail
