#include "base/workers.hpp"

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <thread>
#include <vector>

#include "base/assert.hpp"
#include "base/float_mode.hpp"

namespace graze::detail {

#if defined(__wasm__) && !defined(__wasm_atomics__)

// WebAssembly without shared memory cannot start a thread, so the caller takes every chunk.
class Workers::Pool {
public:
    explicit Pool(std::size_t /*helpers*/) {}
    void run(FunctionRef<void(std::size_t thread)> work) { work(0); }
};

#else

// The caller works too, and waits only for threads that really joined in, so a slow wake-up never holds up a stage.
class Workers::Pool {
public:
    using Work = FunctionRef<void(std::size_t thread)>;

    explicit Pool(std::size_t helpers) {
        threads_.reserve(helpers);
        for (std::size_t i = 0; i < helpers; ++i) threads_.emplace_back([this, i] { serve(i + 1); });
    }
    ~Pool() {
        {
            const std::lock_guard lock(mutex_);
            closing_ = true;
            ++round_;
        }
        wake_.notify_all();
        for (std::thread& thread : threads_) thread.join();
    }
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;

    // Each side writes its own atomic and then reads the other's, so at least one of them sees the other.
    void run(const Work& work) {
        GRAZE_ASSERT(work_ == nullptr);
        work_ = &work;
        ++round_;
        if (sleepers_ != 0) {
            const std::lock_guard lock(mutex_);
            wake_.notify_all();
        }
        work(0);
        work_ = nullptr;
        while (!spin_until([&] { return working_ == 0; })) {
        }
    }

private:
    // A pile's stages follow each other within microseconds, which is less than a call of the system takes.
    template <class Test>
    static bool spin_until(Test is_done) {
        for (int look = 0; look < 1024; ++look)
            if (is_done()) return true;
        std::this_thread::yield();
        return false;
    }

    void serve(std::size_t thread) {
        for (unsigned seen = 0;;) {
            const auto has_work = [&] { return round_ != seen; };
            for (int spin = 0; spin < 400 && !spin_until(has_work); ++spin) {
            }
            if (!has_work()) {
                std::unique_lock lock(mutex_);
                ++sleepers_;
                wake_.wait(lock, has_work);
                --sleepers_;
            }
            seen = round_;
            if (closing_) return;
            ++working_;
            if (const Work* work = work_) (*work)(thread);
            --working_;
        }
    }

    std::mutex mutex_;
    std::condition_variable wake_;
    std::atomic<unsigned> round_ = 0;
    std::atomic<int> working_ = 0, sleepers_ = 0;
    std::atomic<const Work*> work_ = nullptr;
    std::atomic<bool> closing_ = false;
    std::vector<std::thread> threads_;
};

#endif

Workers::Workers(int threads, const RunJobs& run_jobs)
    : threads_(std::clamp<std::size_t>(
          threads > 0 ? static_cast<std::size_t>(threads) : std::thread::hardware_concurrency(), 1, max_chunks)),
      run_jobs_(run_jobs) {}

Workers::~Workers() = default;

void Workers::run(const Split& split, FunctionRef<void(const Chunk&)> work) {
    GRAZE_ASSERT(split.chunks >= 1 && split.chunks <= max_chunks);
    // Each thread starts on the same part of every stage, which is still in its cache, and then helps from the ends.
    static_assert(max_chunks <= 64);
    std::atomic<std::uint64_t> taken = 0;
    const auto take_chunks = [&](std::size_t thread) {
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
    const std::unique_lock lock(pool_in_use_, std::try_to_lock);
    if (!lock) return take_chunks(0);
    if (!pool_) pool_ = std::make_unique<Pool>(threads_ - 1);
    pool_->run(take_chunks);
}

}  // namespace graze::detail
