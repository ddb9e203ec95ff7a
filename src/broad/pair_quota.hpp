#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace graze::detail {

// How many more pairs a search may find before it gives up, on all its threads.
class PairQuota {
public:
    explicit PairQuota(std::int64_t pairs = INT64_MAX) : left_(pairs) {}
    PairQuota(const PairQuota& other) : left_(other.left_.load()) {}
    PairQuota& operator=(const PairQuota& other) {
        return left_ = other.left_.load(), *this;
    }  // NOLINT(bugprone-unhandled-self-assignment)
    ~PairQuota() = default;

    void spend(std::size_t pairs) { left_.fetch_sub(static_cast<std::int64_t>(pairs), std::memory_order_relaxed); }
    bool is_spent() const { return left_.load(std::memory_order_relaxed) < 0; }

private:
    std::atomic<std::int64_t> left_;
};

}  // namespace graze::detail
