// Runs the parallel stages of a step, on the game's job system or on a pool that starts when it is first needed.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <mutex>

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
    class Pool;

    std::size_t threads_;
    RunJobs run_jobs_;
    std::mutex pool_in_use_;
    std::unique_ptr<Pool> pool_;
};

}  // namespace graze::detail
