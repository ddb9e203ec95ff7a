#include "base/workers.hpp"

#include <atomic>
#include <condition_variable>
#include <thread>
#include <vector>

#include "base/float_mode.hpp"

namespace graze::detail {

// The caller works too, and waits only for threads that really joined in, so a slow wake-up never holds up a stage.
class Workers::Pool {
public:
    explicit Pool(std::size_t helpers) {
        threads_.reserve(helpers);
        for (std::size_t i = 0; i < helpers; ++i) threads_.emplace_back([this] { serve(); });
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

    void run(const FunctionRef<void()>& work) {
        {
            const std::lock_guard lock(mutex_);
            work_ = &work;
            ++round_;
        }
        wake_.notify_all();
        work();
        {
            const std::lock_guard lock(mutex_);
            work_ = nullptr;
        }
        while (working_.load(std::memory_order_acquire) != 0) std::this_thread::yield();
    }

private:
    void serve() {
        for (unsigned seen = 0;;) {
            // Stages follow each other closely, and waking from sleep takes longer than most gaps between them.
            for (int spin = 0; spin < 400 && round_.load(std::memory_order_relaxed) == seen; ++spin)
                std::this_thread::yield();
            std::unique_lock lock(mutex_);
            wake_.wait(lock, [&] { return round_ != seen; });
            if (closing_) return;
            seen = round_;
            const FunctionRef<void()>* work = work_;
            if (!work) continue;
            ++working_;
            lock.unlock();
            (*work)();
            working_.fetch_sub(1, std::memory_order_release);
        }
    }

    std::mutex mutex_;
    std::condition_variable wake_;
    std::atomic<unsigned> round_ = 0;
    std::atomic<int> working_ = 0;
    const FunctionRef<void()>* work_ = nullptr;
    bool closing_ = false;
    std::vector<std::thread> threads_;
};

Workers::Workers(int threads, const RunJobs& run_jobs)
    : threads_(std::clamp<std::size_t>(
          threads > 0 ? static_cast<std::size_t>(threads) : std::thread::hardware_concurrency(), 1, max_chunks)),
      run_jobs_(run_jobs) {}

Workers::~Workers() = default;

void Workers::run(const Split& split, FunctionRef<void(const Chunk&)> work) {
    std::atomic<std::size_t> next = 0;
    const auto take_chunks = [&] {
        const StandardFloatMode mode;
        for (std::size_t index = next++; index < split.chunks; index = next++) work(split[index]);
    };
    if (split.chunks == 1) return take_chunks();
    if (run_jobs_) {
        run_jobs_(static_cast<int>(std::min(threads_, split.chunks)), [&](int) { take_chunks(); });
        return take_chunks();  // nothing is left, unless the game's system dropped its jobs
    }
    const std::unique_lock lock(pool_in_use_, std::try_to_lock);
    if (!lock) return take_chunks();
    if (!pool_) pool_ = std::make_unique<Pool>(threads_ - 1);
    pool_->run(take_chunks);
}

}  // namespace graze::detail
