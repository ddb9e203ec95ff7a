// A hit has two phases. Compression finds, by Gauss-Seidel, the least impulses that stop every point from closing, with
// friction. Restitution adds the same normal impulses again, times the bounce (Poisson's law). With friction that could
// give back more energy than compression took, so it is cut off where the two are equal.
#include "world/motion/response.hpp"

#include <tuple>

#include "convex/core.hpp"

namespace graze::detail {

namespace {

constexpr int most_hit_sweeps = 48;
constexpr double settled_share = 1e-10;  // of the closing speed: a sweep that changes less ends the search

template <int D>
class Exchange {
public:
    Exchange(Rigid<D>& a, Rigid<D>& b, const Strike<D>& strike)
        : a_(a), b_(b), strike_(strike), count_(strike.points.size()) {
        for (std::size_t i = 0; i < count_; ++i) {
            before_[i] = closing_at(strike.points[i]);
            fastest_ = max_of(fastest_, before_[i]);
            middle_ += strike.points[i] / static_cast<double>(count_);
        }
    }

    Rebound run() {
        if (!(fastest_ > 0)) return {};
        const double bounce = fastest_ > strike_.least_bouncing_speed ? strike_.surfaces.bounce : 0;
        const DVec<D> slip_before = slip();
        // Friction fades as a hit gets more elastic, so that a bounce of 1 loses no speed.
        compress(strike_.surfaces.friction * (1 - bounce) * (1 + bounce));

        double taken = dot(friction_, slip_before + slip()) / 2, total = 0, leftover = 0;
        for (std::size_t i = 0; i < count_; ++i) {
            const double closing = closing_at(strike_.points[i]);
            taken += impulses_[i] * (before_[i] + closing) / 2;
            leftover += impulses_[i] * closing;
            total += impulses_[i];
        }
        if (!(bounce > 0 && total > 0)) return {fastest_, 0, total};

        DVec<D> center{};
        for (std::size_t i = 0; i < count_; ++i) center += (strike_.points[i] - middle_) * (impulses_[i] / total);
        center += middle_;
        // A share s of the impulses gives back s * s * stiffness / 2 - s * leftover.
        const double stiffness = total * total * give_at(center, strike_.normal);
        const double most =
            (leftover + std::sqrt(leftover * leftover + 2 * stiffness * max_of(taken, 0.0))) / stiffness;
        const double share = most < bounce ? most : bounce;
        apply(strike_.normal * (total * share), center);
        return {fastest_, max_of(0.0, -closing_at(center)), total * (1 + share)};
    }

private:
    double closing_at(const DVec<D>& point) const {
        return dot(a_.velocity_at(point) - b_.velocity_at(point), strike_.normal);
    }
    // Of a over b.
    DVec<D> slip() const {
        return flatten(a_.velocity_at(middle_) - b_.velocity_at(middle_), strike_.normal) - strike_.belt;
    }
    // The change of speed along `direction` that an impulse of 1 along it makes.
    double give_at(const DVec<D>& point, const DVec<D>& direction) const {
        double give = 0;
        for (const Rigid<D>* body : {&a_, &b_}) {
            const DTurn<D> lever = cross(point - body->pivot, direction);
            give += body->inverse_mass + dot(lever, times(body->inverse_inertia, lever));
        }
        return give;
    }
    // On b.
    void apply(const DVec<D>& impulse, const DVec<D>& point) {
        a_.apply(-impulse, point);
        b_.apply(impulse, point);
    }

    // Returns the change of speed.
    double rub(double limit) {
        const DVec<D> sliding = slip();
        if (is_zero(sliding)) return 0;
        const double give = give_at(middle_, normalize_or(sliding, strike_.normal));
        DVec<D> wanted = friction_ + sliding / give;
        if (const double size = length(wanted); size > limit) wanted = wanted * (limit / size);
        const DVec<D> change = wanted - std::exchange(friction_, wanted);
        apply(change, middle_);
        return length(change) * give;
    }

    void compress(double friction) {
        // Starting in the middle makes a square hit exact at once, and so leaves no spin.
        if (const double impulse = closing_at(middle_) / give_at(middle_, strike_.normal); impulse > 0) {
            apply(strike_.normal * impulse, middle_);
            std::fill_n(impulses_, count_, impulse / static_cast<double>(count_));
        }
        if (count_ == 1 && friction == 0) return;
        double gives[most_points<D>];
        for (std::size_t i = 0; i < count_; ++i) gives[i] = give_at(strike_.points[i], strike_.normal);
        for (int sweep = 0; sweep < most_hit_sweeps; ++sweep) {
            double total = 0;
            for (std::size_t i = 0; i < count_; ++i) total += impulses_[i];
            double change = friction > 0 ? rub(friction * total) : 0;
            for (std::size_t i = 0; i < count_; ++i) {
                const double added = max_of(-impulses_[i], closing_at(strike_.points[i]) / gives[i]);
                impulses_[i] += added;
                apply(strike_.normal * added, strike_.points[i]);
                change = max_of(change, std::abs(added) * gives[i]);
            }
            if (change <= settled_share * fastest_) return;
        }
    }

    Rigid<D>&a_, &b_;
    const Strike<D>& strike_;
    std::size_t count_;
    double before_[most_points<D>]{}, impulses_[most_points<D>]{};
    double fastest_ = 0;
    DVec<D> middle_{}, friction_{};
};

template <int D>
bool is_within_floats(const Rigid<D>& body) {
    return length(body.velocity) + length(body.spin) < widen(unlimited);
}

}  // namespace

template <int D>
double least_bouncing_speed(const StepView<D>& world, std::uint32_t a, std::uint32_t b, const DVec<D>& normal) {
    double weight = 0;
    for (const std::uint32_t body : {a, b})
        if (world.collider(body).motion == Motion::dynamic)
            weight = max_of(weight, std::abs(widen(world.dynamics(body).gravity_scale)));
    return 1.5 * weight * std::abs(dot(widen(world.settings.gravity), normal)) * world.dt;
}

template <int D>
Rigid<D> rigid_of(const StepView<D>& world, const Track<D>& track, const Leg<D>& leg) {
    const Dynamics<D>& dynamics = world.dynamics(track.body);
    Rigid<D> rigid{leg.start, leg.velocity - track.fall * (1 - leg.from), free_part(dynamics, leg.spin),
                   1 / widen(dynamics.mass)};
    if (!dynamics.can_turn() || world.collider(track.body).motion == Motion::character) return rigid;
    Basis<D> basis = track.basis;
    if constexpr (D == 3) {
        if (dynamics.inertia_is_given) basis = basis_of(world.collider(track.body).rotation);
        if (!is_zero(leg.turned)) basis = basis_of_turn(leg.turned).to_world(basis);
    }
    rigid.inverse_inertia = inverse_inertia_of(dynamics, basis);
    return rigid;
}

template <int D>
Rebound exchange_impulse(Rigid<D>& a, Rigid<D>& b, const Strike<D>& strike) {
    GRAZE_ASSERT(!strike.points.empty() && strike.points.size() <= most_points<D>);
    GRAZE_ASSERT(a.inverse_mass + b.inverse_mass > 0);
    Rigid<D> after_a = a, after_b = b;
    const Rebound rebound = Exchange<D>(after_a, after_b, strike).run();
    if (!is_within_floats(after_a) || !is_within_floats(after_b)) return {};
    a = after_a;
    b = after_b;
    return rebound;
}

template <int D>
StruckPoints<D>::StruckPoints(const ShapeAt<D>& a, const ShapeAt<D>& b, const DVec<D>& normal, const DVec<D>& known,
                              double distance, const Skin& skin) {
    // The normal goes through the middle of a ball exactly, or a smooth one would be spun.
    for (const ShapeAt<D>* own : {&a, &b}) {
        if (own->shape.kind() != ShapeKind::ball) continue;
        points[count++] = own->frame.origin + normal * (outer_radius(own->shape) * (own == &a ? 1 : -1));
        return;
    }
    const double within = max_of(distance, skin.gap) + skin.gap / 2;
    // The furthest point along each of a few directions is kept, so the order of a tree has no say.
    DVec<D> sideways[2 * most_points<D>], furthest[2 * most_points<D>];
    constexpr std::size_t directions = D == 2 ? 2 : 8;
    const DVec<D> across = perpendicular(normal);
    sideways[0] = across;
    if constexpr (D == 3) {
        const DVec3 other = cross(normal, across);
        sideways[1] = across + other, sideways[2] = other, sideways[3] = other - across;
    }
    for (std::size_t i = 0; i < directions / 2; ++i) sideways[directions / 2 + i] = -sideways[i];
    bool any = false;
    const auto offer = [&](const DVec<D>& point) {
        for (std::size_t i = 0; i < directions; ++i) {
            const auto rank = [&](const DVec<D>& p) {
                return std::tuple(dot(p - known, sideways[i]), p[0], p[1], p[D - 1]);
            };
            if (!any || rank(point) > rank(furthest[i])) furthest[i] = point;
        }
        any = true;
    };
    for_each_piece_pair<D>(a, {}, b, within, 1, [&](const Convex<D>& piece_a, const Convex<D>& piece_b) {
        Gap<D> gap;
        if (!find_gap(piece_a, piece_b, within, gap) || gap.distance <= -beyond ||
            dot(gap.normal, normal) < cosines::same_wall)
            return 1.0;
        ContactPatch<D> patch;
        find_patch(piece_a, piece_b, gap, within, patch);
        for (const auto& point : std::span(patch.points, patch.count)) offer(point.point_a);
        return 1.0;
    });
    ContactPoints<D> found(normal, skin.margin());
    for (std::size_t i = 0; any && i < directions; ++i) found.add(typename ContactPatch<D>::Point{furthest[i], 0, 0});
    for (const auto& point : found.all()) points[count++] = point.point_a;
    if (count == 0) points[count++] = known;
}

#define GRAZE_INSTANTIATE(D)                                                                                \
    template double least_bouncing_speed(const StepView<D>&, std::uint32_t, std::uint32_t, const DVec<D>&); \
    template Rigid<D> rigid_of(const StepView<D>&, const Track<D>&, const Leg<D>&);                         \
    template Rebound exchange_impulse(Rigid<D>&, Rigid<D>&, const Strike<D>&);                              \
    template struct StruckPoints<D>;
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
