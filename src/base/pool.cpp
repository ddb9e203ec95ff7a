// The caller works too, and waits only for threads that really joined in, so a slow wake-up never holds up a stage.
// Wherever two sides must not miss each other, each writes its own atomic and then reads the other's.
#include "base/pool.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "base/memory.hpp"
#include "base/threads.hpp"

namespace graze::detail::pool {

namespace {

using Work = FunctionRef<void(std::size_t)>;

// A pile's stages follow each other within microseconds, which is less than a call of the system takes.
template <class Test>
bool spin_until(Test is_done) {
    for (int look = 0; look < 1024; ++look)
        if (is_done()) return true;
    std::this_thread::yield();
    return false;
}

class alignas(64) Helper {
public:
    bool start(std::size_t number) {
        number_ = number;
        return thread_.start([](void* self) { static_cast<Helper*>(self)->serve(); }, this);
    }
    void stop() {
        is_closing_ = true;
        call();
        thread_.join();
    }

    void offer(const Work& work) {
        work_ = &work;
        call();
    }
    void withdraw() {
        work_ = nullptr;
        while (!spin_until([&] { return !is_working_; })) {
        }
    }

private:
    void call() {
        ++calls_;
        if (!is_asleep_) return;
        const std::lock_guard lock(mutex_);
        wake_.notify_one();
    }

    void serve() {
        for (unsigned seen = 0;;) {
            const auto is_called = [&] { return calls_ != seen; };
            for (int spin = 0; spin < 400 && !spin_until(is_called); ++spin) {
            }
            if (!is_called()) {
                std::unique_lock lock(mutex_);
                is_asleep_ = true;
                wake_.wait(lock, is_called);
                is_asleep_ = false;
            }
            seen = calls_;
            if (is_closing_) return;
            is_working_ = true;
            if (const Work* work = work_) (*work)(number_);
            is_working_ = false;
        }
    }

    std::atomic<const Work*> work_ = nullptr;
    std::atomic<unsigned> calls_ = 0;
    std::atomic<bool> is_working_ = false, is_asleep_ = false, is_closing_ = false;
    std::size_t number_ = 0;
    std::mutex mutex_;
    std::condition_variable wake_;
    Thread thread_;
};

constinit std::atomic<std::size_t> users = 0;
constinit std::atomic<bool> is_taken = false;
// These belong to whoever has taken the pool.
constinit Helper* helpers[most_threads]{};
constinit std::size_t started = 0;
constinit bool is_refused = false, watches_forks = false;

// The parent's helpers are left as they are, since one may hold its mutex.
void forget_threads() {
    started = 0;
    is_refused = false;
    is_taken = false;
}

void start_helpers(std::size_t count) {
    if (!std::exchange(watches_forks, true)) after_fork(forget_threads);
    const Charge to_the_process(nullptr);
    while (started < count && !is_refused) {
        Owned<Helper> helper(create<Helper>());
        is_refused = !helper->start(started + 1);
        if (!is_refused) helpers[started++] = helper.release();
    }
}

}  // namespace

void enter() {
    ++users;
}

void leave() {
    // Whoever has the pool meanwhile is a user, or is closing it too.
    if (--users != 0 || is_taken.exchange(true)) return;
    while (started != 0) Owned<Helper>(helpers[--started])->stop();
    is_refused = false;
    is_taken = false;
}

void run(std::size_t threads, Work work) {
    if (is_taken.exchange(true)) return work(0);
    if (started < threads - 1) start_helpers(threads - 1);
    const std::size_t count = started < threads - 1 ? started : threads - 1;
    for (std::size_t i = 0; i < count; ++i) helpers[i]->offer(work);
    work(0);
    for (std::size_t i = 0; i < count; ++i) helpers[i]->withdraw();
    is_taken = false;
}

}  // namespace graze::detail::pool
