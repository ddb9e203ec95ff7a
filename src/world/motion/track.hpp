// Where bodies go during one step. Time runs from 0 to 1, and a shift is a velocity times the length of the step.
#pragma once

#include <optional>
#include <span>

#include "base/assert.hpp"
#include "base/buffer.hpp"
#include "broad/pair_key.hpp"
#include "collide/collide.hpp"
#include "world/motion/glides.hpp"

namespace graze::detail {

// A part of a path on which a body moves and turns at one rate. It lasts until the next one.
template <int D>
struct Leg {
    double from;
    DVec<D> start;  // of the point that the body turns about
    DVec<D> shift;
    DVec<D> velocity;  // that the body would end the step with; the shift falls short of it while the body is held back
    DTurn<D> turn{};   // what the shift is to the velocity, this is to
    DTurn<D> spin{};   // the angular velocity
    DTurn<D> turned{};  // from time 0 until `from`

    GRAZE_INLINE DVec<D> at(double time) const { return start + shift * (time - from); }
    DTurn<D> turned_at(double time) const { return combined(turned, turn * (time - from)); }
    // What is left of it at `time`.
    Leg rest_from(double time) const { return {time, at(time), shift, velocity, turn, spin, turned_at(time)}; }
};

// How firmly something blocks. Where a body cannot keep clear of everything, it gives up on the weakest.
enum class Rank : std::uint8_t {
    dynamic,
    character,
    kinematic,
    propped,  // a dynamic body with static geometry behind it
    fixed,
};

// Body `a` ran into `b`.
template <int D>
struct Hit {
    std::uint32_t a, b;
    double time;
    DVec<D> normal;  // from a towards b
    Vec<D> point;
    Piece piece_a, piece_b;
    double speed = 0;          // of approach
    double parting_speed = 0;  // afterwards
    double impulse = 0;
    double b_shift = 0;  // of b's surface, along the normal
    Rank rank = Rank::dynamic;
    bool held = false;     // as in Pair
    bool solved = false;   // the solver took it, so its manifold has the impulse
    bool crushes = false;  // b crushes a
    bool undone = false;   // a was turned aside before it got here

    PairKey key() const { return pair_key(a, b); }
};

// The share of a step into which Tracks::lead_in squeezes an earlier path.
inline constexpr double lead_in_time = 0x1p-10;

// What a trace leaves for the next one of the same body in this step.
struct TraceEnd {
    int spent = 0;  // of its budget
    int held_hits = 0;
    std::uint32_t driver = no_index;   // the last kinematic body that it hit at some speed
    std::uint32_t carrier = no_index;  // the last that it met at all
    bool is_final = false;             // it has no hits left, and its path changes no more
    double driven_at = 0;
};

// Of a dynamic body. The stages ask for these again and again.
struct Radii {
    float inner = 0;
    float outer = 0;  // around the point that it turns about, planes aside
    float swing = 0;  // how far a turn of one radian moves its outline: not at all, for a ball around its middle
    float ahead = 0;  // the furthest that its contacts are looked for before they close: see narrow/speculation.hpp
};

// What has befallen a track in this step.
struct TrackState {
    std::uint32_t first_leg = 0, leg_count = 0;  // in Tracks::legs, if the path bends; the first leg is there too
    std::uint32_t first_hit = 0, hit_count = 0;  // in Tracks::hits: those with immovable bodies since its last retrace
    std::uint32_t first_trail_leg = 0, trail_leg_count = 0;  // in Tracks::legs, if triggers see more: see lead_in
    TraceEnd traced{};
    std::uint32_t plan = no_index;                               // in Tracks::plans, once a hit has changed it
    std::uint32_t crusher = no_index, other_crusher = no_index;  // bodies that are known to be passing through it
    // Of a character: what it stands on as the step begins and ends. It follows those, and so never blocks them.
    std::uint32_t grounds[2] = {no_index, no_index};
    std::uint32_t limbs = no_index;  // in Tracks::rigs, if its parts are swept
    bool end_is_given = false;
    bool past = false;          // the body made this move before the step; only triggers see it
    bool has_contacts = false;  // as the step began
    bool supported = false;     // the solver changed its path
    bool in_pile = false;       // it presses on another dynamic body
    bool diverted = false;      // a hit has changed the path that the solver gave it
    bool balked = false;        // that was for a character, which may not make way in the next step either
};

// The path of one body. Bodies that stand still have none, and nor have those for which a Glide is enough.
template <int D>
struct Track : TrackState {
    std::uint32_t body = no_index;
    Radii radii{};
    Pose<D> end{};  // rounded to floats, once the path is final
    Leg<D> first{};
    DVec<D> arm{};     // at time 0, from the point that it turns about to its origin
    DVec<D> fall{};    // what gravity and forces add to its velocity in this step, unless contacts bear it
    Basis<D> basis{};  // at time 0, as Collider::basis gives it
    Basis<D> end_basis{};

    Track() = default;
    Track(std::uint32_t of, const Leg<D>& leg, const Basis<D>& at_first) : body(of), first(leg), basis(at_first) {}
};

// How a dynamic body would have ended the step, had nothing hit it after the solver.
template <int D>
struct Plan {
    std::uint32_t body;
    DVec<D> end, velocity;  // of the point that it turns about
    DTurn<D> spin;
};

// How far a surface that shifts and turns takes a rider at `arm` from its pivot. It is the chord of the rider's arc:
// along the tangent, a rider would spiral outward.
template <int D>
DVec<D> ride_along(const DVec<D>& shift, const DTurn<D>& turn, const DVec<D>& arm) {
    return shift + basis_of_turn(turn).to_world(arm) - arm;
}

// The way of one part that is swept. Its compound has the poses of the step's end by then, so this is the path of that
// whole compound, seen with only this part, on which the part gets there.
template <int D>
struct Limb {
    Shape<D> view;
    Leg<D> leg;
    Basis<D> basis;
    DVec<D> arm;
    Bounds<D> way;
};

template <int D>
struct Rig {
    std::uint32_t first_limb, first_target, count;  // one for each part
    Bounds<D> way;
    const Limb<D>* limbs = nullptr;  // once all are added
};

// A view of a body on its path, or standing still.
template <int D>
struct Course {
    const Shape<D>& shape;
    Basis<D> basis;  // at time 0
    DVec<D> arm;     // as in Track
    const Leg<D>& first;
    std::span<const Leg<D>> bends;  // every leg, or none if there is one
    DVec<D> offset;                 // added to every leg, so that all bodies that stand still can share one
    const Rig<D>* rig = nullptr;    // if its parts have ways of their own

    // That of one of its parts.
    Course of_part(std::uint32_t part) const {
        if (!rig || part >= rig->count) return *this;  // a name from before an edit may be of no part
        const Limb<D>& limb = rig->limbs[part];
        return {limb.view, limb.basis, limb.arm, limb.leg, {}, {}};
    }

    std::span<const Leg<D>> legs() const { return bends.empty() ? std::span(&first, 1) : bends; }
    GRAZE_INLINE const Leg<D>& leg_at(double time) const {
        return bends.empty() ? first : time >= bends.back().from ? bends.back() : bend_at(time);
    }
    const Leg<D>& bend_at(double time) const;
    // A ball's turning about its middle changes nothing but the speed of its surface.
    GRAZE_INLINE bool sweeps_round(const Leg<D>& leg) const { return !is_round() && !is_zero(leg.turn); }
    GRAZE_INLINE bool is_round() const { return shape.kind() == ShapeKind::ball && is_zero(arm); }
    bool is_still() const { return !rig && bends.empty() && is_zero(first.shift) && !sweeps_round(first); }
    GRAZE_INLINE DVec<D> pivot_at(const Leg<D>& leg, double time) const { return leg.at(time) + offset; }
    GRAZE_INLINE Frame<D> frame_at(const Leg<D>& leg, double time) const {
        return is_round() ? Frame<D>{pivot_at(leg, time), basis} : turned_frame_at(leg, time);
    }
    Frame<D> turned_frame_at(const Leg<D>& leg, double time) const;
    Frame<D> frame_at(double time) const { return frame_at(leg_at(time), time); }
    Frame<D> end_frame() const { return frame_at(legs().back(), 1); }
    DVec<D> shift_of_point(const DVec<D>& point, double time) const;
    // No point of it is further than this from the one that it turns about.
    double radius() const { return outer_radius(shape) + length(arm); }
    // Around everywhere that the body is from `time` on.
    GRAZE_INLINE Bounds<D> bounds_from(double time) const {
        const Leg<D>& last = legs().back();
        if (!is_round() || time < last.from) return bounds_of_legs_from(time);
        const DVec<D> start = pivot_at(last, time), end = pivot_at(last, 1);
        return Bounds<D>{lowest(start, end), highest(start, end)}.grown(widen(ShapeAccess::data(shape).radius));
    }
    Bounds<D> bounds_of_legs_from(double time) const;
};

// A span of time in which each of two bodies moves at one rate. Its moves run over fractions 0 to 1 of that span.
template <int D>
struct Stretch {
    double from, to;
    ShapeAt<D> a, b;
    RigidMove<D> move_a, move_b;

    double time(double fraction) const { return from + (to - from) * fraction; }
    bool turns() const { return !is_zero(move_a.turn) || !is_zero(move_b.turn); }
    DVec<D> relative_translation() const { return move_a.translation - move_b.translation; }
};

// Neither course bends between the two times.
template <int D>
Stretch<D> stretch_of(const Course<D>& a, const Course<D>& b, double from, double to);

// Shows the stretches from time `from` on, in order, until `visit` returns false.
template <int D>
void for_each_stretch(const Course<D>& a, const Course<D>& b, double from, FunctionRef<bool(const Stretch<D>&)> visit);

// The tracks of one step, and the hits on them. Those of kinematic bodies come first, then those of the dynamic bodies
// that began the step awake, and then the rest.
template <int D>
class Tracks {
public:
    void make_slots(std::size_t slots) {
        slots_ = slots;
        make_room(index_of_, slots);
    }
    void reserve(std::size_t slots) { index_of_.reserve(slots); }
    void clear();

    const Glides<D>& glides() const { return glides_; }
    Glides<D>& glides() { return glides_; }
    bool any_moves() const { return count_ != 0 || glides_.any(); }
    GRAZE_INLINE bool moves(std::uint32_t body) const { return has(body) || glides_.find(body); }

    std::span<Track<D>> all() { return {all_.data(), count_}; }
    std::span<const Track<D>> all() const { return {all_.data(), count_}; }
    GRAZE_INLINE Track<D>& operator[](std::size_t index) { return all_[index]; }
    GRAZE_INLINE const Track<D>& operator[](std::size_t index) const { return all_[index]; }
    GRAZE_INLINE std::uint32_t index_of(std::uint32_t body) const { return count_ == 0 ? no_index : index_of_[body]; }
    GRAZE_INLINE bool has(std::uint32_t body) const { return index_of(body) != no_index; }
    GRAZE_INLINE const Track<D>* find(std::uint32_t body) const { return has(body) ? &all_[index_of_[body]] : nullptr; }
    Track<D>& of(std::uint32_t body) {
        GRAZE_ASSERT(has(body));
        return all_[index_of_[body]];
    }

    // Call it when the last of those tracks has been added.
    void close_kinematic() { kinematic_end_ = count_; }
    std::span<const Track<D>> kinematic() const { return all().first(kinematic_end_); }
    std::span<const Track<D>> dynamic() const { return all().subspan(kinematic_end_, dynamic_bodies_.size()); }
    std::span<const std::uint32_t> dynamic_bodies() const { return dynamic_bodies_; }
    // Gives a body's place in `dynamic`, or no_index. Loops keep a copy, which stays in registers.
    struct DynamicIndex {
        const std::uint32_t* index_of;
        std::uint32_t first, count;

        GRAZE_INLINE std::uint32_t operator()(std::uint32_t body) const {
            const std::uint32_t place = count == 0 ? no_index : index_of[body] - first;
            return place < count ? place : no_index;
        }
    };
    GRAZE_INLINE DynamicIndex dynamic_index() const {
        return {index_of_.data(), static_cast<std::uint32_t>(kinematic_end_),
                static_cast<std::uint32_t>(dynamic_bodies_.size())};
    }
    GRAZE_INLINE std::uint32_t dynamic_index_of(std::uint32_t body) const { return dynamic_index()(body); }

    std::span<const Plan<D>> plans() const { return plans_; }
    // Call it before a hit changes a dynamic body's track.
    void keep_plan(Track<D>& track);

    std::span<const Hit<D>> hits() const { return hits_; }
    // Returns the place of the first.
    std::uint32_t add_hits(std::span<const Hit<D>> hits);
    // Marks those of these hits that come after `time` as never having happened.
    void undo_hits(std::uint32_t first, std::uint32_t count, double time = -infinity);

    // References to tracks last until the next one is added.
    Track<D>& add(std::uint32_t body, const Leg<D>& first, const Basis<D>& basis);
    // Adds one for each of the movers that is dynamic. They hold what earlier steps left, for threads to overwrite.
    std::span<Track<D>> add_dynamic(std::span<const std::uint32_t> movers, std::span<const Collider<D>> colliders);
    // Gives a kinematic track a limb for each of its parts, which the caller fills in.
    std::span<Limb<D>> add_rig(Track<D>& track, std::uint32_t first_target, std::uint32_t count);
    // Call it when the last is filled in.
    void close_rigs();
    std::span<const Rig<D>> rigs() const { return rigs_; }
    std::span<Limb<D>> limbs_of(const Rig<D>& rig) { return std::span(limbs_).subspan(rig.first_limb, rig.count); }
    // The first leg of the part of a body that has a track.
    const Leg<D>& leg_of_part(const Track<D>& track, std::uint32_t part) const {
        const bool is_swept = track.limbs != no_index && part < rigs_[track.limbs].count;
        return is_swept ? rigs_[track.limbs].limbs[part].leg : track.first;
    }

    // Replaces the track's legs from the time of the first of `rest` on. `rest` must not point into `legs`.
    void reroute(Track<D>& track, std::span<const Leg<D>> rest);
    // Shows triggers a path that the body took before the step, in the step's first instant, and then its legs.
    void lead_in(Track<D>& track, std::span<const DVec<D>> path);
    std::span<Leg<D>> legs_of(Track<D>& track) {
        return track.leg_count == 0 ? std::span(&track.first, 1) : std::span(&legs_[track.first_leg], track.leg_count);
    }

    const Leg<D>& last_leg_of(const Track<D>& track) const {
        return track.leg_count == 0 ? track.first : legs_[track.first_leg + track.leg_count - 1];
    }

    // The legs of paths that bend lie in the order of their hits, so a pass over the tracks asks for them early.
    GRAZE_INLINE void fetch_last_leg(const Track<D>& track) const {
        if (track.leg_count != 0) prefetch_record(legs_[track.first_leg + track.leg_count - 1]);
    }
    GRAZE_INLINE void fetch_ahead_of(const Track<D>& track) const {
        constexpr std::ptrdiff_t lead = 6;
        if (all_.data() + count_ - &track <= 2 * lead) return;
        prefetch_record((&track)[2 * lead]);
        fetch_last_leg((&track)[lead]);
    }

    // As solids meet it, and as triggers do. A course lasts until the next reroute.
    GRAZE_INLINE Course<D> course(std::uint32_t body, const Collider<D>& collider) const {
        return view(body, collider, false);
    }
    Course<D> trail(std::uint32_t body, const Collider<D>& collider) const { return view(body, collider, true); }

private:
    static constexpr Leg<D> still{};

    GRAZE_INLINE Course<D> view(std::uint32_t body, const Collider<D>& collider, bool with_past) const {
        const std::uint32_t index = index_of(body);
        if (index == no_index || (all_[index].past && !with_past))
            return {collider.shape, collider.basis(), {}, still, {}, widen(collider.position)};
        const Track<D>& track = all_[index];
        std::span<const Leg<D>> bends;
        if (track.leg_count != 0) bends = {&legs_[track.first_leg], track.leg_count};
        if (with_past && track.trail_leg_count != 0) bends = {&legs_[track.first_trail_leg], track.trail_leg_count};
        const Leg<D>& first = with_past && track.trail_leg_count != 0 ? bends[0] : track.first;
        return {collider.shape,
                track.basis,
                track.arm,
                first,
                bends,
                {},
                track.limbs == no_index ? nullptr : &rigs_[track.limbs]};
    }

    void make_more(std::size_t count);

    Array<Track<D>> all_;  // the first `count_` are in use
    Glides<D> glides_;
    Array<Leg<D>> legs_;
    Array<Hit<D>> hits_;
    Array<Plan<D>> plans_;
    Array<Rig<D>> rigs_;
    Array<Limb<D>> limbs_;
    std::size_t count_ = 0, kinematic_end_ = 0;
    Array<std::uint32_t> dynamic_bodies_;
    Array<std::uint32_t> index_of_;  // filled only once there is a track
    std::size_t slots_ = 0;
};

// A body's course as the reports see it: that of its glide, if it has one.
template <int D>
class SeenCourse {
public:
    enum class Past : bool { unseen, seen };

    GRAZE_INLINE SeenCourse(const Tracks<D>& tracks, std::uint32_t body, const Collider<D>& collider, Past past)
        : course_(tracks.glides().find(body) ? glide_along(*tracks.glides().find(body), collider)
                  : past == Past::seen       ? tracks.trail(body, collider)
                                             : tracks.course(body, collider)) {}
    SeenCourse(const SeenCourse&) = delete;
    SeenCourse& operator=(const SeenCourse&) = delete;

    const Course<D>& operator*() const { return course_; }
    const Course<D>* operator->() const { return &course_; }

private:
    Course<D> glide_along(const Glide<D>& glide, const Collider<D>& collider) {
        const DVec<D> start = widen(collider.position);
        return {collider.shape,
                collider.basis(),
                {},
                leg_.emplace(Leg<D>{0, start, widen(glide.end.position) - start, {}, widen(glide.turn)}),
                {},
                {}};
    }

    std::optional<Leg<D>> leg_;
    Course<D> course_;
};

}  // namespace graze::detail
