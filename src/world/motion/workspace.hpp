// Scratch memory for the chunks of a parallel stage. It is kept from step to step, and decides nothing in the next.
#pragma once

#include <span>

#include "base/buffer.hpp"
#include "base/workers.hpp"

namespace graze::detail {

// The game's veto runs only on the thread that steps. A chunk that needs it elsewhere is done again there.
struct VetoAccess {
    bool may_ask = true, must_redo = false;
};

// One `Space` for each chunk. It has `clear()`, and is a VetoAccess if its stage may ask the game.
template <class Space>
class Workspaces {
public:
    // For work on the thread that steps.
    Space& first() { return spaces_[0]; }

    // Runs `work(chunk, space)`, and returns the spaces that hold the results, in order. Work that may ask the veto
    // must change nothing but its space, since it may be run twice.
    template <class Work>
    std::span<Space> run(Workers& workers, const Split& split, Work work) {
        constexpr bool may_veto = std::is_base_of_v<VetoAccess, Space>;
        make(workers, split);
        const auto run_chunk = [&](const Chunk& chunk, [[maybe_unused]] bool may_ask) {
            Space& space = spaces_[chunk.index];
            space.clear();
            if constexpr (may_veto) space.may_ask = may_ask, space.must_redo = false;
            work(chunk, space);
            if constexpr (may_veto) space.may_ask = true;
        };
        workers.run(split, [&](const Chunk& chunk) { run_chunk(chunk, split.chunks == 1); });
        if constexpr (may_veto)
            for (std::size_t i = 0; i < split.chunks; ++i)
                if (spaces_[i].must_redo) run_chunk(split[i], true);
        return {spaces_.data(), split.chunks};
    }
    template <class Work>
    std::span<Space> run(Workers& workers, std::size_t items, std::size_t grain, Work work) {
        return run(workers, workers.split(items, grain), work);
    }

    // Empty ones, for chunks that something else runs.
    std::span<Space> clear(const Workers& workers, const Split& split) {
        make(workers, split);
        for (std::size_t i = 0; i < split.chunks; ++i) spaces_[i].clear();
        return {spaces_.data(), split.chunks};
    }

private:
    // All at once, so that a stage that grows by one chunk allocates nothing.
    void make(const Workers& workers, const Split& split) {
        if (spaces_.size() >= split.chunks) return;
        spaces_.resize(max_of(split.chunks, workers.most_chunks()));
        for (Space& space : spaces_) space.clear();
    }

    Array<Space> spaces_{1};
};

// For a stage whose results are one list.
template <class T>
struct alignas(64) ListSpace : VetoAccess {
    Array<T> items;

    void clear() { reuse(items); }
};

}  // namespace graze::detail
