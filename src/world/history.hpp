// The bodies of chosen layers, as they were at each of the last few ticks.
#pragma once

#include "collide/collide.hpp"
#include "shape/blended_compound.hpp"
#include "world/state.hpp"

namespace graze::detail {

// The parts of a compound that is being posed.
template <int D>
struct RecordedParts {
    std::uint32_t first_pose, first_way;       // in the record's lists
    std::uint32_t next_first_pose = no_index;  // in the next record's, if they move on the way there
    Aabb<D> bounds{};                          // around all their ways
};

// Rewound queries wait on memory, so this fills whole cache lines, and no more than two.
template <int D>
struct alignas(64) RecordedBody {
    Shape<D> shape;  // if `parts` is set, it gives only their shapes
    Body body;
    std::uint64_t user;
    Pose<D> pose, next_pose;  // the same if it is next removed or teleported
    std::uint8_t layer;
    bool trigger;
    std::uint32_t teleports;
    std::uint64_t shape_hash;
    std::uint32_t parts = no_index;
};

// One tick, and the way from there to the next.
template <int D>
struct Record {
    std::uint64_t serial = 0;  // 0 once it is forgotten
    double tick = 0;
    const Record* next = nullptr;
    BoxTree<D> tree;                      // of places in `bodies`, around their ways
    std::vector<RecordedBody<D>> bodies;  // in order of index
    std::vector<RecordedParts<D>> parts;
    std::vector<Pose<D>> part_poses;
    std::vector<Boxes8<D>> part_ways;

    const RecordedBody<D>* find(Body body) const;
};

// A recorded body, `blend` of the way to the next record.
template <int D>
class Rewound {
public:
    Rewound(const Record<D>& record, const RecordedBody<D>& body, double blend);
    ~Rewound() { ShapeAccess::data(blended_).geometry = nullptr; }
    Rewound(const Rewound&) = delete;
    Rewound& operator=(const Rewound&) = delete;

    ShapeAt<D> at() const { return {blended_ ? blended_ : shape_, frame_}; }

private:
    const Shape<D>& shape_;
    Frame<D> frame_;
    BlendedCompound<D> parts_;
    Shape<D> blended_;
};

template <int D>
class History {
public:
    History(Layers recorded, std::size_t ticks) : layers(recorded), ring_(ticks + 1) {}

    const Layers layers;

    // Replaces the records from this tick on.
    void record(WorldState<D>& world, double tick);
    void clear() { forget_from(-infinity); }
    void shift(const DVec<D>& offset);

    std::size_t size() const { return size_; }
    // The oldest is 0.
    const Record<D>& operator[](std::size_t index) const { return ring_[place_of(index)]; }
    // The last record that is no later than `tick`, which is no earlier than the oldest.
    const Record<D>& record_at(double tick) const;

private:
    std::size_t place_of(std::size_t index) const {
        return first_ + index - (first_ + index < ring_.size() ? 0 : ring_.size());
    }
    void forget_from(double tick);
    void list_bodies(WorldState<D>& world);

    std::vector<Record<D>> ring_;  // with one to spare, so that a new record never replaces the one before it
    std::size_t first_ = 0, size_ = 0;
    std::vector<std::uint32_t> resting_, listed_;  // the bodies of its layers that are not movers, and all of them
};

// Why a view cannot be asked, or null.
template <int D>
const char* fault_of(const WorldState<D>& world, const PastMoment<D>& moment);

// Whether a view of `record` finds this body as it is now.
template <int D>
bool is_seen_as_now(const WorldState<D>& world, const Record<D>& record, Body body) {
    return world.bodies.contains(body) && world.collider(body.index).set != Set::absent &&
           !world.history->layers.contains({world.collider(body.index).layer}) && !record.find(body);
}

}  // namespace graze::detail
