#include "base/workers.hpp"

#include <atomic>
#include <cstdint>

#include "base/assert.hpp"
#include "base/float_mode.hpp"
#include "base/memory.hpp"
#include "base/pool.hpp"
#include "base/threads.hpp"

namespace graze::detail {

static_assert(Workers::max_chunks <= pool::most_threads);

Workers::Workers(int threads, const RunJobs& run_jobs)
    : threads_(std::min(threads > 0 ? static_cast<std::size_t>(threads) : usable_cores(), max_chunks)),
      run_jobs_(run_jobs) {}

Workers::~Workers() {
    if (uses_pool_) pool::leave();
}

void Workers::run(const Split& split, FunctionRef<void(const Chunk&)> work) {
    GRAZE_ASSERT(split.chunks >= 1 && split.chunks <= max_chunks);
    // Each thread starts on the same part of every stage, which is still in its cache, and then helps from the ends.
    static_assert(max_chunks <= 64);
    std::atomic<std::uint64_t> taken = 0;
    const auto take_chunks = [&, account = charged_account](std::size_t thread) {
        const Charge charge(account);
        const StandardFloatMode mode;
        const auto take = [&](std::size_t index) {
            const std::uint64_t bit = std::uint64_t{1} << index;
            if ((taken.load(std::memory_order_relaxed) & bit) == 0 && (taken.fetch_or(bit) & bit) == 0)
                work(split[index]);
        };
        const std::size_t first = split.chunks * thread / threads_, end = split.chunks * (thread + 1) / threads_;
        for (std::size_t index = first; index < end; ++index) take(index);
        for (std::size_t back = 1; back <= split.chunks; ++back) take((first + split.chunks - back) % split.chunks);
    };
    if (split.chunks == 1) return take_chunks(0);
    if (run_jobs_) {
        run_jobs_(static_cast<int>(std::min(threads_, split.chunks)),
                  [&](int job) { take_chunks(static_cast<std::size_t>(job) % threads_); });
        return take_chunks(0);  // nothing is left, unless the game's system dropped its jobs
    }
    if (!uses_pool_.exchange(true)) pool::enter();
    pool::run(threads_, take_chunks);
}

}  // namespace graze::detail
