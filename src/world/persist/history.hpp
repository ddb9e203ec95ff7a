// The bodies of chosen layers, as they were at each of the last few ticks.
#pragma once

#include "collide/collide.hpp"
#include "graze/world_view.hpp"
#include "shape/blended_compound.hpp"
#include "world/store/bodies.hpp"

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
    BoxTree<D> tree;                // of places in `bodies`, around their ways
    Array<RecordedBody<D>> bodies;  // in order of index
    Array<RecordedParts<D>> parts;
    Array<Pose<D>> part_poses;
    Array<Boxes8<D>> part_ways;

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
    // Serials go on from those of the history that this one replaces, so that views of that one are known as stale.
    History(Layers recorded, std::size_t ticks, std::uint64_t last_serial)
        : layers(recorded), ring_(ticks + 1), first_serial_(last_serial + 1), last_serial_(last_serial) {}

    const Layers layers;

    // Replaces the records from this tick on.
    void record(Bodies<D>& bodies, double tick);
    void clear() { forget_from(-infinity); }
    void shift(const DVec<D>& offset);

    std::size_t size() const { return size_; }
    // The oldest is 0.
    const Record<D>& operator[](std::size_t index) const { return ring_[place_of(index)]; }
    // The last record that is no later than `tick`, which is no earlier than the oldest.
    const Record<D>& record_at(double tick) const;

    std::uint64_t last_serial() const { return last_serial_; }
    // Whether the records of a view are still kept. The view may be of an earlier history.
    bool keeps(const PastMoment<D>& moment) const {
        return moment.serial >= first_serial_ && moment.record->serial == moment.serial &&
               (moment.next_serial == 0 || moment.record->next->serial == moment.next_serial);
    }
    // Whether a view of `record` finds this body as it is now.
    bool sees_as_now(const Bodies<D>& bodies, const Record<D>& record, Body body) const {
        return bodies.contains(body) && bodies.collider(body.index).set != Set::absent &&
               (layers & layers_of(bodies.collider(body.index)).all()) == Layers{} && !record.find(body);
    }

    // Whether the next record would miss a body, as a fault; or null.
    const char* find_fault(const Bodies<D>& bodies) const;

private:
    bool is_recorded(const Collider<D>& collider, bool as_mover) const {
        return collider.set != Set::absent && (collider.set == Set::moving) == as_mover &&
               (layers & layers_of(collider).all()) != Layers{};
    }
    std::size_t place_of(std::size_t index) const {
        return first_ + index - (first_ + index < ring_.size() ? 0 : ring_.size());
    }
    void forget_from(double tick);
    void list_bodies(Bodies<D>& bodies);

    Array<Record<D>> ring_;  // with one to spare, so that a new record never replaces the one before it
    std::size_t first_ = 0, size_ = 0;
    std::uint64_t first_serial_, last_serial_;
    Array<std::uint32_t> resting_, listed_;  // the bodies of its layers that are not movers, and all of them
};

}  // namespace graze::detail
