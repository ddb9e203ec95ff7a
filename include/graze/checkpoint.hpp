// A world's state, saved in memory for rolling back to.
#pragma once

#include <utility>

namespace graze {

template <int D>
class World;

namespace detail {
template <int D>
struct SavedWorld;
}

/// What World::save gives. It is a value: cheap to copy, good for any number of restores in any order and into any
/// world, and free to outlive the world that it came from.
template <int D>
class Checkpoint {
public:
    Checkpoint() = default;
    Checkpoint(const Checkpoint& other);
    Checkpoint(Checkpoint&& other) noexcept : saved_(std::exchange(other.saved_, nullptr)) {}
    Checkpoint& operator=(Checkpoint other) noexcept {
        std::swap(saved_, other.saved_);
        return *this;
    }
    ~Checkpoint();

    /// Whether anything has been saved in it.
    explicit operator bool() const { return saved_ != nullptr; }

private:
    friend class World<D>;
    const detail::SavedWorld<D>* saved_ = nullptr;
};
using Checkpoint2 = Checkpoint<2>;
using Checkpoint3 = Checkpoint<3>;

}  // namespace graze
