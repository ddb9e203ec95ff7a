// What each pass of the contact kernel does to one batch. For that kernel only.
#pragma once

#include "world/dynamics/contact_lanes.hpp"

GRAZE_KERNEL_BEGIN

// An overlap of up to this many times the sag counts as the spring's, so that a pile rises again when its load eases.
// What is deeper was put there by the game, and must not turn into speed.
inline constexpr float sag_allowance = 3 * sag_per_impulse;
// The four points of a patch have only three ways to move, so their matrix needs this much more on its diagonal.
inline constexpr float regularization = 1e-3f;

// A ball touches in a small spot rather than a point, or it would spin on the floor for ever. As a share of its radius:
inline constexpr float spot_radius = 0.02f;

constexpr int entry(int i, int j) {
    return i < j ? j * (j + 1) / 2 + i : i * (i + 1) / 2 + j;
}

// In 2D friction is one number, along the tangent.
template <int D, int N>
struct Impulses {
    Float8 normal[N];
    typename Lanes<D>::Turn friction, torque;
};

template <int D, int N>
struct Constraints {
    using Vector = typename Lanes<D>::Vector;
    using Turn = typename Lanes<D>::Turn;

    Vector normal;
    Turn lever_a[N], lever_b[N];
    Float8 give[N * (N + 1) / 2];  // K
    Float8 mass[N];                // the inverse of its diagonal
    Float8 room[N];
    Float8 surface[N];  // e; once pushes are aimed, the loads
    typename Lanes<D>::Inverse inverse_a, inverse_b;
    Impulses<D, N> impulses;
    Float8 total, most;  // the second limits the first point's impulse

    // In 2D these are the levers and the speed along the tangent. In 3D, the arms and the velocity.
    Turn rub_a, rub_b, slip;
    Float8 friction, friction_mass;
    Turn surface_spin;
    Float8 rolling, rolling_mass, twist_mass, twist_lever[N];
    bool rubs, rolls;

    Float8 distance[N];  // as the step begins; once pushes are aimed, from `sinking` as the bodies end their moves
    Float8 rest, too_close, level;
    Float8 sinking;  // once pushes are aimed, the closing speed
};

// Follows the constraints in the memory of a rigid batch.
template <int D, int N>
struct Conjugate {
    Impulses<D, N> first, change, direction;
};

// Where the members of a row are, in floats.
template <int D>
struct RowPlaces {
#define GRAZE_PLACE(member) member = offsetof(ContactRow<D>, member) / sizeof(float)
    std::size_t GRAZE_PLACE(normal), GRAZE_PLACE(apart), GRAZE_PLACE(friction), GRAZE_PLACE(rolling_resistance),
        GRAZE_PLACE(rocking), GRAZE_PLACE(surface), GRAZE_PLACE(surface_spin), GRAZE_PLACE(rest), GRAZE_PLACE(sinking),
        GRAZE_PLACE(too_close), GRAZE_PLACE(level), GRAZE_PLACE(points), GRAZE_PLACE(loads),
        GRAZE_PLACE(friction_force), GRAZE_PLACE(torque), GRAZE_PLACE(impulse), GRAZE_PLACE(shortfall),
        GRAZE_PLACE(closing);
#undef GRAZE_PLACE
};

template <int D, int N>
class BatchSolver {
    using L = Lanes<D>;
    using Vector = typename L::Vector;
    using Turn = typename L::Turn;
    using Motion = typename L::Motion;
    using Row = ContactRow<D>;
    static constexpr RowPlaces<D> at{};

public:
    GRAZE_INLINE BatchSolver(const PassSettings& settings, const KernelArrays<D>& arrays, const Batch& batch)
        : settings_(settings),
          arrays_(arrays),
          batch_(batch),
          c_(*reinterpret_cast<Constraints<D, N>*>(arrays.memory + batch.first_block)) {}

    GRAZE_INLINE void prepare() {
        const auto row = read<0, at.points + N*(D + 1)>();
        const auto forces = read<at.loads, at.impulse>();
        Vector normal, apart, surface;
        Turn surface_spin;
        row.get(at.normal, normal), row.get(at.apart, apart), row.get(at.surface, surface);
        row.get(at.surface_spin, surface_spin);
        c_.normal = normal, c_.surface_spin = surface_spin;
        row.get(at.rest, c_.rest), row.get(at.sinking, c_.sinking);
        row.get(at.too_close, c_.too_close), row.get(at.level, c_.level);
        const Float8 step = splat8(settings_.step), zero = splat8(0);
        c_.inverse_a = L::gather_inverse(arrays_.inverse_mass, batch_.a);
        c_.inverse_b = batch_.is_one_sided ? typename L::Inverse{} : L::gather_inverse(arrays_.inverse_mass, batch_.b);

        Vector arms[N];
        GRAZE_UNROLL
        for (int i = 0; i < N; ++i) {
            row.get(at.points + i * (D + 1), arms[i]);
            row.get(at.points + i * (D + 1) + D, c_.distance[i]);
            c_.lever_a[i] = cross(arms[i], normal);
            c_.lever_b[i] = cross(arms[i] - apart, normal);
            c_.room[i] = c_.distance[i] - c_.rest;
            c_.surface[i] = dot(normal, surface) + dot(surface_spin, c_.lever_a[i]);
            c_.impulses.normal[i] = forces.all[i] * step;
            const Turn turn_a = c_.inverse_a.inertia * c_.lever_a[i], turn_b = c_.inverse_b.inertia * c_.lever_b[i];
            GRAZE_UNROLL
            for (int j = 0; j <= i; ++j)
                c_.give[entry(i, j)] =
                    (c_.inverse_a.mass + c_.inverse_b.mass) + (dot(turn_a, c_.lever_a[j]) + dot(turn_b, c_.lever_b[j]));
            c_.mass[i] = inverse_or_zero(c_.give[entry(i, i)]);
        }
        c_.friction = max8(row.all[at.friction], zero);
        c_.most = select(row.all[at.friction] < zero, -row.all[at.friction] * step, splat8(unlimited));
        Float8 radius = abs8(dot(arms[0], normal));
        if (!batch_.is_one_sided) radius = min8(radius, abs8(dot(arms[0] - apart, normal)));
        const Float8 resistance = row.all[at.rolling_resistance] * radius;
        c_.rolling = resistance + row.all[at.rocking];
        c_.rolls = bits(c_.rolling > zero) != 0;
        c_.rubs = c_.rolls || bits(c_.friction > zero) != 0;
        c_.impulses.friction = c_.impulses.torque = Turn{};
        c_.total = zero;
        if (c_.rubs) {
            Vector force;
            Turn torque;
            forces.get(at.friction_force - at.loads, force), forces.get(at.torque - at.loads, torque);
            prepare_friction(arms, apart, surface, force, torque);
            if constexpr (D == 3) prepare_twist(arms, radius * splat8(spot_radius), resistance);
        }
        GRAZE_UNROLL
        for (int i = 0; i < N; ++i) c_.room[i] = max8(c_.room[i], -sag(i));

        if (settings_.is_rigid) conjugate() = Conjugate<D, N>{c_.impulses, no_impulses(), no_impulses()};
        apply_to(arrays_.velocity, c_.impulses);
    }

    // A soft sweep has these stages. Each is one chain of sums, so those of two batches are taken in turns.
    GRAZE_INLINE void find_rooms() {
        load(arrays_.moved);
        GRAZE_UNROLL
        for (int i = 0; i < N; ++i) rooms_[i] = c_.room[i] + opening(i, splat8(settings_.elapsed));
    }
    GRAZE_INLINE void load_velocities() { load(arrays_.velocity); }
    GRAZE_INLINE void rub_if_rough() {
        if (c_.rubs) rub();
    }
    GRAZE_INLINE void press_softly() {
        const Float8 zero = splat8(0), per_second = splat8(1 / settings_.step);
        const Float8 spring = splat8(is_soft() ? recovery / settings_.step : 0),
                     kept = splat8(is_soft() ? 1 - leak : 1);
        Float8 errors[N], change[N], keeps[N];
        GRAZE_UNROLL
        for (int i = 0; i < N; ++i) {
            const Mask8 is_open = rooms_[i] > zero;
            errors[i] = opening(i) + select(is_open, rooms_[i] * per_second,
                                            max8(rooms_[i] * spring, splat8(-settings_.fastest_recovery)));
            keeps[i] = select(is_open, splat8(1), kept);
            change[i] = zero;
        }
        relax_points(errors, change, keeps);
        press(change);
        c_.total = c_.total + pressure();
    }
    GRAZE_INLINE void store_velocities() const { store(arrays_.velocity); }

    // Soft batches come here only for their pushes.
    GRAZE_INLINE void rigid_sweep(float* motions, bool is_push, Float8& largest, Float8& work) {
        const bool rubs = !is_push && c_.rubs;
        const Impulses<D, N> before = c_.impulses;
        load(motions);
        if (rubs) rub();
        Float8 errors[N], change[N], keeps[N];
        GRAZE_UNROLL
        for (int i = 0; i < N; ++i) {
            errors[i] = (is_push ? own_opening(i) : opening(i)) + c_.room[i] * splat8(1 / settings_.step);
            change[i] = splat8(0);
            keeps[i] = splat8(1);
        }
        if constexpr (N > 1)
            if (settings_.is_rigid) solve_patch(errors, change);
        relax_points(errors, change, keeps);
        press(change);
        store(motions);
        if (settings_.is_rigid) measure(before, change, rubs, largest, work);
    }

    GRAZE_INLINE void accelerate(float* motions) {
        auto& [first, change, direction] = conjugate();
        const Float8 share = splat8(settings_.share);
        Impulses<D, N> extra;
        extra.friction = direction.friction * share;
        extra.torque = direction.torque * share;
        GRAZE_UNROLL
        for (int i = 0; i < N; ++i) {
            extra.normal[i] = max8(direction.normal[i] * share, -c_.impulses.normal[i]);
            if (i == 0) extra.normal[i] = min8(extra.normal[i], c_.most - c_.impulses.normal[i]);
            direction.normal[i] = extra.normal[i] + change.normal[i];
            c_.impulses.normal[i] = c_.impulses.normal[i] + extra.normal[i];
        }
        direction.friction = extra.friction + change.friction;
        direction.torque = extra.torque + change.torque;
        c_.impulses.friction = c_.impulses.friction + extra.friction;
        c_.impulses.torque = c_.impulses.torque + extra.torque;
        if (settings_.share != 0) apply_to(motions, extra);
    }

    GRAZE_INLINE void restart() {
        c_.total = pressure();
        load(arrays_.moved);
        const Impulses<D, N>& first = conjugate().first;
        const Float8 touching = c_.level * splat8(0.125f);
        GRAZE_UNROLL
        for (int i = 0; i < N; ++i) {
            const Mask8 has_closed =
                (c_.impulses.normal[i] > splat8(0)) | (c_.room[i] + opening(i, splat8(settings_.elapsed)) <= touching);
            c_.room[i] = select(has_closed, splat8(0), splat8(Row::absent));
            c_.impulses.normal[i] = select(has_closed, first.normal[i], splat8(0));
        }
        c_.impulses.friction = first.friction;
        c_.impulses.torque = first.torque;
        apply_to(arrays_.velocity, c_.impulses);
    }

    // Returns whether any contact needs a push.
    GRAZE_INLINE bool aim_pushes() {
        const Float8 zero = splat8(0), seconds = splat8(settings_.elapsed);
        if (settings_.is_rigid) c_.total = c_.total + pressure();
        load(arrays_.velocity);
        Float8 speeds[N], ends[N], heights[N], start = splat8(Row::absent), lowest = start;
        GRAZE_UNROLL
        for (int i = 0; i < N; ++i) speeds[i] = opening(i);
        load(arrays_.moved);
        GRAZE_UNROLL
        for (int i = 0; i < N; ++i) {
            ends[i] = c_.distance[i] + opening(i, seconds);
            heights[i] = ends[i] + sag(i);
            start = min8(start, c_.distance[i]);
            lowest = min8(lowest, heights[i]);
        }
        const Float8 sinking = min8(start, c_.sinking);
        const Float8 most_push = max8(splat8(settings_.parting_speed), start * splat8(-deep_parting)) * seconds;
        const Mask8 pushes = lowest < c_.too_close;
        // A contact of limited force keeps nothing apart.
        const Float8 held = select(c_.most < splat8(unlimited), splat8(-Row::absent), min8(lowest, c_.rest));
        const Float8 floor = select(pushes, min8(c_.level, max8(lowest, start) + most_push), held);
        Float8 closing = splat8(-Row::absent);
        const Float8 per_second = splat8(1 / settings_.step);
        GRAZE_UNROLL
        for (int i = 0; i < N; ++i) {
            closing = select(ends[i] < c_.rest + c_.level, max8(closing, -speeds[i]), closing);
            c_.distance[i] = ends[i] - sinking;
            c_.room[i] = heights[i] - floor;
            c_.surface[i] = c_.impulses.normal[i] * per_second;
            c_.impulses.normal[i] = zero;
        }
        c_.sinking = closing;
        c_.impulses.friction = c_.impulses.friction * per_second;
        c_.impulses.torque = c_.impulses.torque * per_second;
        if (settings_.is_rigid) conjugate() = Conjugate<D, N>{no_impulses(), no_impulses(), no_impulses()};
        return bits(pushes) != 0;
    }

    // Returns the shortfall.
    GRAZE_INLINE Float8 finish() {
        load(arrays_.pushed);
        // Whole groups of four are written, so it begins within the points if need be.
        constexpr std::size_t end = at.closing + 1, first = end - (end - at.loads + 3) / 4 * 4;
        Fields<end - first> results;
        if constexpr (first != at.loads) results.gather(floats_of_rows() + first, batch_.rows, row_floats);
        Float8 lowest = splat8(Row::absent);
        GRAZE_UNROLL
        for (int i = 0; i < Row::most_points; ++i) {
            if (i < N) lowest = min8(lowest, c_.distance[i % N] + own_opening(i % N));
            results.put(at.loads - first + i, i < N ? c_.surface[i % N] : splat8(0));
        }
        if constexpr (D == 2)
            results.put(at.friction_force - first, tangent() * c_.impulses.friction);
        else
            results.put(at.friction_force - first, c_.impulses.friction);
        results.put(at.torque - first, c_.impulses.torque);
        results.put(at.impulse - first, c_.total);
        results.put(at.shortfall - first, -lowest);
        results.put(at.closing - first, c_.sinking);
        results.scatter(floats_of_rows() + first, batch_.rows, row_floats);
        return -lowest;
    }

private:
    GRAZE_INLINE Conjugate<D, N>& conjugate() const { return *reinterpret_cast<Conjugate<D, N>*>(&c_ + 1); }
    GRAZE_INLINE static Impulses<D, N> no_impulses() {
        Impulses<D, N> none;
        std::memset(&none, 0, sizeof none);
        return none;
    }
    // Nothing sags into what cannot move.
    GRAZE_INLINE bool is_soft() const { return !settings_.is_rigid && !batch_.is_one_sided; }

    static constexpr std::size_t row_floats = sizeof(Row) / sizeof(float);
    GRAZE_INLINE float* floats_of_rows() const { return reinterpret_cast<float*>(arrays_.rows); }
    template <std::size_t First, std::size_t End>
    GRAZE_INLINE Fields<End - First> read() const {
        static_assert(First + 4 * Fields<End - First>::quads <= row_floats);
        Fields<End - First> fields;
        fields.gather(floats_of_rows() + First, batch_.rows, row_floats);
        return fields;
    }
    GRAZE_INLINE void load(const float* motions) {
        a_ = L::gather(motions, batch_.a);
        b_ = batch_.is_one_sided ? Motion{} : L::gather(motions, batch_.b);
    }
    GRAZE_INLINE void store(float* motions) const {
        L::scatter(motions, batch_.a, a_);
        if (!batch_.is_one_sided) L::scatter(motions, batch_.b, b_);
    }

    // The speed at which a point opens; or, of the bodies' moves, how far it has opened in `seconds`.
    GRAZE_INLINE Float8 own_opening(int i) const {
        return dot(c_.normal, b_.linear - a_.linear) +
               (dot(b_.angular, c_.lever_b[i]) - dot(a_.angular, c_.lever_a[i]));
    }
    GRAZE_INLINE Float8 opening(int i) const { return own_opening(i) + c_.surface[i]; }
    GRAZE_INLINE Float8 opening(int i, const Float8& seconds) const { return own_opening(i) + c_.surface[i] * seconds; }

    GRAZE_INLINE Float8 pressure() const {
        Float8 sum = c_.impulses.normal[0];
        GRAZE_UNROLL
        for (int i = 1; i < N; ++i) sum = sum + c_.impulses.normal[i];
        return sum;
    }
    // The deepest that the present load can explain.
    GRAZE_INLINE Float8 sag(int i) const {
        if (!is_soft()) return splat8(0);
        const Float8 per_load = c_.give[entry(i, i)] * splat8(sag_allowance * settings_.step);
        return min8(per_load * pressure(), max8(per_load * splat8(settings_.most_load), splat8(settings_.usual_sag)));
    }

    GRAZE_INLINE void shove(const Vector& impulse, const Turn& about_a, const Turn& about_b) {
        a_.linear = a_.linear - impulse * c_.inverse_a.mass;
        a_.angular = a_.angular - c_.inverse_a.inertia * about_a;
        b_.linear = b_.linear + impulse * c_.inverse_b.mass;
        b_.angular = b_.angular + c_.inverse_b.inertia * about_b;
    }
    GRAZE_INLINE void press(const Float8 (&impulses)[N]) {
        Float8 sum = impulses[0];
        Turn about_a = c_.lever_a[0] * sum, about_b = c_.lever_b[0] * sum;
        GRAZE_UNROLL
        for (int i = 1; i < N; ++i) {
            sum = sum + impulses[i];
            about_a = about_a + c_.lever_a[i] * impulses[i];
            about_b = about_b + c_.lever_b[i] * impulses[i];
        }
        shove(c_.normal * sum, about_a, about_b);
    }
    GRAZE_INLINE Vec2x8 tangent() const { return {-c_.normal.y, c_.normal.x}; }
    GRAZE_INLINE void drag(const Turn& friction, const Turn& torque) {
        if constexpr (D == 2)
            shove(tangent() * friction, c_.rub_a * friction + torque, c_.rub_b * friction + torque);
        else
            shove(friction, cross(c_.rub_a, friction) + torque, cross(c_.rub_b, friction) + torque);
    }
    GRAZE_INLINE void apply_to(float* motions, const Impulses<D, N>& impulses) {
        load(motions);
        press(impulses.normal);
        if (c_.rubs) drag(impulses.friction, impulses.torque);
        store(motions);
    }

    GRAZE_INLINE Float8 give_about(const Turn& about_a, const Turn& about_b) const {
        return dot(about_a, c_.inverse_a.inertia * about_a) + dot(about_b, c_.inverse_b.inertia * about_b);
    }

    // Of the load, or if there is none, of the nearest points.
    GRAZE_INLINE Vector center_of_pressure(const Vector (&arms)[N]) const {
        if constexpr (N == 1) {
            return arms[0];
        } else {
            const Mask8 is_loaded = pressure() > splat8(0);
            const Float8 near = c_.room[0] + c_.level;
            Vector sum{};
            Float8 total = splat8(0);
            GRAZE_UNROLL
            for (int i = 0; i < N; ++i) {
                const Float8 weight =
                    select(is_loaded, c_.impulses.normal[i], select(c_.room[i] <= near, splat8(1), splat8(0)));
                sum = sum + (arms[i] - arms[0]) * weight;
                total = total + weight;
            }
            return arms[0] + sum * inverse_or_zero(total);
        }
    }

    GRAZE_INLINE void prepare_friction(const Vector (&arms)[N], const Vector& apart, const Vector& surface,
                                       const Vector& force, const Turn& torque) {
        const Vector arm_a = center_of_pressure(arms), arm_b = arm_a - apart;
        const Vector slip = surface + cross(c_.surface_spin, arm_a);
        const Float8 linear = c_.inverse_a.mass + c_.inverse_b.mass, step = splat8(settings_.step);
        c_.rolling_mass = inverse_or_zero(trace_of(c_.inverse_a.inertia) + trace_of(c_.inverse_b.inertia));
        if constexpr (D == 2) {
            c_.rub_a = cross(arm_a, tangent());
            c_.rub_b = cross(arm_b, tangent());
            c_.slip = dot(slip, tangent());
            c_.friction_mass = inverse_or_zero(linear + give_about(c_.rub_a, c_.rub_b));
            c_.impulses.friction = dot(force, tangent()) * step;
            c_.impulses.torque = c_.rolls ? torque * step : splat8(0);
        } else {
            const Vector& n = c_.normal;
            c_.rub_a = arm_a;
            c_.rub_b = arm_b;
            c_.slip = slip;
            // One mass for all directions keeps friction opposite to the slip. It is that of the easiest direction.
            const Float8 zero = splat8(0);
            const Vector across = select(abs8(n.x) > splat8(0.57f), Vector{n.y, -n.x, zero}, Vector{zero, n.z, -n.y});
            const Vector first = across * inverse_or_zero(sqrt8(dot(across, across))), second = cross(n, first);
            const Turn a1 = cross(arm_a, first), b1 = cross(arm_b, first), a2 = cross(arm_a, second),
                       b2 = cross(arm_b, second);
            const Float8 coupling = dot(a1, c_.inverse_a.inertia * a2) + dot(b1, c_.inverse_b.inertia * b2);
            c_.friction_mass = inverse_or_zero(linear + max8(give_about(a1, b1), give_about(a2, b2)) + abs8(coupling));
            c_.impulses.friction = (force - n * dot(force, n)) * step;
            c_.impulses.torque = (c_.rolls ? torque : n * dot(torque, n)) * step;
        }
    }

    GRAZE_INLINE void prepare_twist(const Vector (&arms)[N], const Float8& least_lever, const Float8& resistance) {
        c_.twist_mass = inverse_or_zero(give_about(c_.normal, c_.normal));
        GRAZE_UNROLL
        for (int i = 0; i < N; ++i) {
            const Vector lever = arms[i] - c_.rub_a;
            c_.twist_lever[i] =
                (N == 1 ? least_lever : max8(sqrt8(dot(lever, lever)), least_lever)) * c_.friction + resistance;
        }
    }

    GRAZE_INLINE void rub() {
        const Float8 load = pressure();
        const Turn spin = b_.angular - a_.angular + c_.surface_spin, before = c_.impulses.torque;
        Turn torque{};
        if constexpr (D == 2) {
            if (c_.rolls) torque = clamped(before - spin * c_.rolling_mass, c_.rolling * load);
        } else {
            const Vector& n = c_.normal;
            Float8 most_twist = c_.impulses.normal[0] * c_.twist_lever[0];
            GRAZE_UNROLL
            for (int i = 1; i < N; ++i) most_twist = most_twist + c_.impulses.normal[i] * c_.twist_lever[i];
            torque = n * clamped(dot(before, n) - dot(spin, n) * c_.twist_mass, most_twist);
            if (c_.rolls) {
                const Turn wanted = before - spin * c_.rolling_mass;
                torque = torque + clamped(wanted - n * dot(wanted, n), c_.rolling * load);
            }
        }
        if (D == 3 || c_.rolls) {
            a_.angular = a_.angular - c_.inverse_a.inertia * (torque - before);
            b_.angular = b_.angular + c_.inverse_b.inertia * (torque - before);
            c_.impulses.torque = torque;
        }

        Turn slip = c_.slip;
        if constexpr (D == 2) {
            slip = slip + dot(b_.linear - a_.linear, tangent()) + (b_.angular * c_.rub_b - a_.angular * c_.rub_a);
        } else {
            slip = slip + (b_.linear - a_.linear) + (cross(b_.angular, c_.rub_b) - cross(a_.angular, c_.rub_a));
            slip = slip - c_.normal * dot(slip, c_.normal);
        }
        const Turn friction = clamped(c_.impulses.friction - slip * c_.friction_mass, c_.friction * load);
        const Turn change = friction - c_.impulses.friction;
        c_.impulses.friction = friction;
        if constexpr (D == 2)
            shove(tangent() * change, c_.rub_a * change, c_.rub_b * change);
        else
            shove(change, cross(c_.rub_a, change), cross(c_.rub_b, change));
    }

    GRAZE_INLINE void change_point(int i, const Float8& impulse, Float8 (&errors)[N], Float8 (&change)[N]) {
        const Float8 added = impulse - c_.impulses.normal[i];
        c_.impulses.normal[i] = impulse;
        change[i] = change[i] + added;
        GRAZE_UNROLL
        for (int j = 0; j < N; ++j) errors[j] = errors[j] + c_.give[entry(i, j)] * added;
    }

    // Projected Gauss-Seidel, point by point.
    GRAZE_INLINE void relax_points(Float8 (&errors)[N], Float8 (&change)[N], const Float8 (&keeps)[N]) {
        GRAZE_UNROLL
        for (int i = 0; i < N; ++i) {
            const Float8 impulse = max8((c_.impulses.normal[i] - errors[i] * c_.mass[i]) * keeps[i], splat8(0));
            change_point(i, i == 0 ? min8(impulse, c_.most) : impulse, errors, change);
        }
    }

    // Solves all the points that press or close at once, by an LDL factorisation, and goes as far towards that answer
    // as no impulse turns negative. Point by point alone, a box that lands flat would be left with a spin.
    GRAZE_INLINE void solve_patch(Float8 (&errors)[N], Float8 (&change)[N]) {
        const Float8 zero = splat8(0), one = splat8(1);
        Mask8 active[N];
        Float8 lower[N][N], scaled[N][N], inverse[N], step[N];
        GRAZE_UNROLL
        for (int i = 0; i < N; ++i) {
            active[i] = (c_.impulses.normal[i] > zero) | (errors[i] < zero);
            Float8 diagonal = c_.give[entry(i, i)] * splat8(1 + regularization);
            step[i] = select(active[i], -errors[i], zero);
            GRAZE_UNROLL
            for (int j = 0; j < i; ++j) {
                scaled[i][j] = select(active[i] & active[j], c_.give[entry(i, j)], zero);
                GRAZE_UNROLL
                for (int k = 0; k < j; ++k) scaled[i][j] = scaled[i][j] - scaled[i][k] * lower[j][k];
                lower[i][j] = scaled[i][j] * inverse[j];
                diagonal = diagonal - scaled[i][j] * lower[i][j];
                step[i] = step[i] - lower[i][j] * step[j];
            }
            inverse[i] = inverse_or_zero(diagonal);
        }
        Float8 share = one;
        GRAZE_UNROLL
        for (int i = N - 1; i >= 0; --i) {
            step[i] = step[i] * inverse[i];
            GRAZE_UNROLL
            for (int j = i + 1; j < N; ++j) step[i] = step[i] - lower[j][i] * step[j];
            share = select(c_.impulses.normal[i] + step[i] * share < zero, c_.impulses.normal[i] / -step[i], share);
        }
        GRAZE_UNROLL
        for (int i = 0; i < N; ++i)
            change_point(i, max8(c_.impulses.normal[i] + step[i] * share, zero), errors, change);
    }

    GRAZE_INLINE void measure(const Impulses<D, N>& before, const Float8 (&change)[N], bool rubbed, Float8& largest,
                              Float8& work) const {
        Impulses<D, N>& kept = conjugate().change;
        GRAZE_UNROLL
        for (int i = 0; i < N; ++i) {
            Float8 speed = splat8(0);
            GRAZE_UNROLL
            for (int j = 0; j < N; ++j) speed = speed + c_.give[entry(i, j)] * change[j];
            kept.normal[i] = change[i];
            largest = max8(largest, abs8(speed));
            work = work + speed * change[i];
        }
        if (!rubbed) return;
        kept.friction = c_.impulses.friction - before.friction;
        kept.torque = c_.impulses.torque - before.torque;
        const Float8 give = inverse_or_zero(c_.friction_mass), squared = dot(kept.friction, kept.friction);
        const Float8 turning = dot(kept.torque, kept.torque) * inverse_or_zero(c_.rolling_mass);
        largest = max8(largest, sqrt8(squared * give * give + turning * (c_.inverse_a.mass + c_.inverse_b.mass)));
        work = work + squared * give + turning;
    }

    const PassSettings& settings_;
    const KernelArrays<D>& arrays_;
    const Batch& batch_;
    Constraints<D, N>& c_;
    Motion a_, b_;
    Float8 rooms_[N];
};

GRAZE_KERNEL_END
