// The short way through the narrow phase, for what swarms are made of: two convex solids that only report each other,
// and that stand where they were put or glide.
#pragma once

#include "convex/ball_kernel.hpp"
#include "world/motion/step_view.hpp"
#include "world/narrow/narrow_space.hpp"

namespace graze::detail {

template <int D>
GRAZE_INLINE WorldEvent<D>& add_event(const Bodies<D>& bodies, Array<WorldEvent<D>>& events, Event kind,
                                      std::uint32_t a, std::uint32_t b) {
    static constexpr WorldEvent<D> blank;  // copying it is several times faster than the way GCC clears one
    WorldEvent<D>& event = events.emplace_back(blank);
    event.kind = kind;
    event.a = bodies.handle(a);
    event.b = bodies.handle(b);
    event.user_a = bodies.label(a).user;
    event.user_b = bodies.label(b).user;
    return event;
}

template <int D>
GRAZE_INLINE void describe(WorldEvent<D>& event, const PairContact<D>& contact) {
    event.point = narrow(contact.point_a);
    event.normal = contact.normal;
    event.piece_a = contact.piece_a;
    event.piece_b = contact.piece_b;
}

template <int D>
GRAZE_INLINE bool needs_its_track(const Tracks<D>& tracks, std::uint32_t body) {
    return tracks.has(body) && !tracks.glides().find(body);
}

// Walks along sorted candidates, and along the last step's pairs beside them.
struct PairCursor {
    const PairKey *key, *keys_end;
    const Pair *before, *earlier_end;
};

// It works on a block of candidates at a time, in short loops with few branches, and asks for memory a block ahead.
template <int D>
class Detector {
public:
    Detector(const StepView<D>& world, NarrowSpace<D>& space, const PairKey* first_key)
        : world_(world),
          space_(space),
          colliders_(world.bodies.colliders().data()),
          block_(first_key),
          block_end_(first_key) {}

    // Updates pairs until the candidates end, or the next one needs the long way or comes after an earlier pair that
    // does.
    GRAZE_INLINE void run(PairCursor& cursor) {
        if (cursor.key >= block_end_ || ways_[cursor.key - block_] != Way::general) run_blocks(cursor);
    }

private:
    static constexpr std::uint32_t block_size = 64;
    enum class Way : std::uint8_t { general, balls, convex, apart };

    struct Change {
        PairKey key;
        std::uint32_t contact;  // no_index for an exit
    };

    // How the first body of a pair moves, as the second sees it.
    struct Drift {
        Vec<D> shift;
        float swing;  // the most by which turning moves their surfaces
        bool moves;
    };

    void run_blocks(PairCursor& cursor);
    bool find_drift(std::uint32_t a, std::uint32_t b, Drift& drift) const;
    bool may_have_changed(PairKey key, const Drift& drift, bool touched, bool touches, const PairContact<D>& end) const;
    template <bool AnyGlides>
    void choose_ways(const PairKey* keys, const PairKey* keys_end);
    void sieve(std::span<const std::uint8_t> places);
    template <bool AnyGlides>
    bool run_block(PairCursor& cursor);
    double touching_distance_of(PairKey key, bool touched) const;
    bool touch_as_balls(PairKey key, std::uint32_t place, bool touched, PairContact<D>& contact) const;
    Pose<D> end_of(std::uint32_t body) const;
    bool is_within(PairKey key, double distance, PairContact<D>& contact, double& found) const;
    void report(std::uint32_t change_count);

    const StepView<D>& world_;
    NarrowSpace<D>& space_;
    const Collider<D>* colliders_;
    const PairKey *block_, *block_end_;
    Way ways_[block_size]{};
    BallPairs8<D> balls_[block_size / 8]{};
    std::uint8_t places_[block_size];         // of each candidate in `balls_`, if it is there
    std::uint32_t materials_[block_size][2];  // of balls
    Drift drifts_[block_size];
    Pair pairs_[block_size];
    PairContact<D> contacts_[block_size];
    Change changes_[2 * block_size];
};

}  // namespace graze::detail
