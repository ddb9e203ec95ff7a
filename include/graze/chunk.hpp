// Bodies that are made ready on a loading thread, so that adding them causes no hitch.
#pragma once

#include <cstddef>
#include <utility>

#include "graze/body.hpp"

namespace graze {

template <int D>
class World;

namespace detail {
template <int D>
struct PreparedBodies;
}

/// What World::add_chunk takes. It belongs to no world, never changes and is cheap to copy, so any thread may make
/// one, and any number of worlds may add it.
template <int D>
class BodyChunk {
public:
    /// A chunk of no bodies.
    BodyChunk() = default;
    /// Checks the bodies, weighs them and builds the tree of the static ones.
    explicit BodyChunk(List<BodyDef<D>> bodies);
    BodyChunk(const BodyChunk& other);
    BodyChunk(BodyChunk&& other) noexcept : bodies_(std::exchange(other.bodies_, nullptr)) {}
    BodyChunk& operator=(BodyChunk other) noexcept {
        std::swap(bodies_, other.bodies_);
        return *this;
    }
    ~BodyChunk();

    /// Why every world will refuse it, or null. The text lives as long as the chunk.
    const char* error() const;
    explicit operator bool() const { return error() == nullptr; }
    /// How many bodies it has.
    std::size_t size() const;

private:
    friend class World<D>;
    const detail::PreparedBodies<D>* bodies_ = nullptr;
};
using BodyChunk2 = BodyChunk<2>;
using BodyChunk3 = BodyChunk<3>;

}  // namespace graze
