// Runs the parallel stages of a step, on the game's job system or on the pool that all worlds share.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>

#include "base/assert.hpp"
#include "base/function_ref.hpp"
#include "graze/callback.hpp"

namespace graze::detail {

// One share of a range of items. Stages write to one buffer per chunk and join them in order.
struct Chunk {
    std::size_t index, begin, end;
};

struct Split {
    std::size_t items, chunks;

    Chunk operator[](std::size_t index) const { return {index, items * index / chunks, items * (index + 1) / chunks}; }
};

class Workers {
public:
    using RunJobs = Callback<void(int, const Callback<void(int)>&)>;
    static constexpr std::size_t max_chunks = 64;

    Workers(int threads, const RunJobs& run_jobs);
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    std::size_t threads() const { return threads_; }
    std::size_t most_chunks() const { return threads_ == 1 ? 1 : std::min(max_chunks, 8 * threads_); }
    // Chunks of at least `grain` items, and one chunk for one thread. No result may depend on where they are cut.
    Split split(std::size_t items, std::size_t grain) const {
        GRAZE_ASSERT(grain != 0);
        return {items, std::clamp<std::size_t>(items / grain, 1, most_chunks())};
    }

    // If another thread is using the pool, the caller does all the work itself.
    void run(const Split& split, FunctionRef<void(const Chunk&)> work);

private:
    std::size_t threads_;
    RunJobs run_jobs_;
    std::atomic<bool> uses_pool_ = false;
};

}  // namespace graze::detail
