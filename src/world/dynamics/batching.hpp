// Sorts contacts into colours, within which no two share a body, and each colour into batches of eight.
//
// A contact takes the first colour that neither of its bodies has yet. That depends only on the order of the contacts,
// so the result is the same however many threads share out a colour.
#pragma once

#include <span>
#include <vector>

#include "world/dynamics/contact_kernel.hpp"

namespace graze::detail {

class Batching {
public:
    // In the order in which they are solved, so that what cannot be moved has the last word.
    enum class Tier : std::uint8_t { between_bodies, with_movers, with_static, left_out };
    struct Edge {
        std::uint32_t a, b;  // b counts only in the first tier
        Tier tier;
        bool has_patch;
    };

    void make_room_for(std::size_t edges, std::size_t bodies);
    // `blocks` gives the memory of a batch without and with patches.
    void sort(std::span<const Edge> edges, std::size_t bodies, const std::uint32_t (&blocks)[2]);

    std::span<const Batch> batches() const { return batches_; }
    // The end of each colour in `batches`.
    std::span<const std::uint32_t> color_ends() const { return color_ends_; }
    std::size_t block_count() const { return block_count_; }

private:
    struct Use {
        std::uint32_t colors = 0;    // a bit for each of the first 32
        std::uint32_t overflow = 0;  // how many colours beyond those are ruled out
        std::uint32_t in_tier[2] = {};
    };

    std::vector<Use> uses_;
    std::vector<std::uint32_t> keys_, starts_, order_, color_ends_;
    std::vector<Batch> batches_;
    std::size_t block_count_ = 0;
};

}  // namespace graze::detail
