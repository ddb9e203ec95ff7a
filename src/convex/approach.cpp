#include "convex/approach.hpp"

#include "base/assert.hpp"
#include "base/min_max.hpp"

namespace graze::detail {

namespace {

// The fractions of a move during which no axis tried so far keeps two cores more than `reach` apart.
template <int D>
class Window {
public:
    double entry = 0, exit;
    DVec<D> plane{};  // the axis that set the entry, from a towards b

    Window(const Convex<D>& a, const DVec<D>& translation, const Convex<D>& b, double reach, double limit)
        : exit(limit), a_(a), b_(b), translation_(translation), reach_(reach) {}

    // Tries the axes that cost little and most often decide. False once the window is shut.
    GRAZE_INLINE bool try_axes_of(const Convex<D>& piece) {
        if (piece.core == Core::box) {
            for (const DVec<D>& axis : piece.frame.basis.axis)
                if (!try_axis(axis, 1)) return false;
        } else if constexpr (D == 2) {
            if (piece.core == Core::segment) return try_axis(cross(1.0, piece.corner(1) - piece.corner(0)));
        } else if (piece.core == Core::triangle) {
            const DVec3 first = piece.corner(1) - piece.corner(0), second = piece.corner(2) - piece.corner(1);
            const DVec3 normal = cross(first, second);
            return try_axis(normal) && try_axis(cross(normal, first)) && try_axis(cross(normal, second)) &&
                   try_axis(cross(normal, first + second));
        }
        return true;
    }

    // For two points the entry is known outright.
    bool try_points() {
        const DVec<D> apart = b_.frame.origin - a_.frame.origin;
        if (length_squared(apart) <= reach_ * reach_) return true;
        const double speed_squared = length_squared(translation_), closing = dot(apart, translation_);
        if (closing <= 0) return false;
        const double middle = closing / speed_squared;
        const double room = reach_ * reach_ - length_squared(apart - translation_ * middle);
        if (room < 0) return false;
        entry = max_of(middle - std::sqrt(room / speed_squared), 0.0);
        plane = apart;
        return entry <= exit;
    }

private:
    struct Range {
        double low, high;
    };

    GRAZE_INLINE Range range_of(const Convex<D>& piece, const DVec<D>& axis) const {
        const DVec<D>& origin = anchor_of(b_);
        const double first = dot(anchor_of(piece) - origin, axis);
        if (piece.core == Core::point) return {first, first};
        if (piece.core == Core::box) {
            const double half = dot(absolute(piece.frame.basis.to_local(axis)), piece.size);
            return {first - half, first + half};
        }
        if (!has_corners(piece)) return range_by_support(piece, axis);
        const double second = dot(piece.corner(1) - origin, axis);
        const double third = piece.core == Core::triangle ? dot(piece.corner(D - 1) - origin, axis) : second;
        return {min_of(min_of(first, second), third), max_of(max_of(first, second), third)};
    }

    Range range_by_support(const Convex<D>& piece, const DVec<D>& axis) const {
        return {dot(support(piece, -axis, anchor_of(b_)), axis), dot(support(piece, axis, anchor_of(b_)), axis)};
    }

    GRAZE_INLINE bool try_axis(const DVec<D>& axis) { return try_axis(axis, length(axis)); }

    GRAZE_INLINE bool try_axis(const DVec<D>& axis, double unit) {
        if (unit < 1e-140) return true;
        const Range of_a = range_of(a_, axis), of_b = range_of(b_, axis);
        const double rate = dot(translation_, axis), speed = std::abs(rate);
        const double ahead = of_b.low - of_a.high, behind = of_a.low - of_b.high;
        const double to_enter = (rate < 0 ? behind : ahead) - reach_ * unit;
        const double to_leave = reach_ * unit - (rate < 0 ? ahead : behind);
        if (to_enter > speed * exit * (1 + 0x1p-50) || to_leave < speed * entry) return false;
        if (speed == 0) return true;
        if (to_enter / speed > entry) entry = to_enter / speed, plane = rate < 0 ? -axis : axis;
        exit = min_of(exit, to_leave / speed);
        return true;
    }

    const Convex<D>&a_, &b_;
    const DVec<D>& translation_;
    double reach_;
};

}  // namespace

template <int D>
bool Approach<D>::start(double margin, double limit) {
    if (a_.core != Core::half_space && b_.core != Core::half_space) {
        Window<D> window(a_, translation_, b_, margin + a_.radius + b_.radius + rest_noise_ / 2, min_of(limit, 1e100));
        const bool open = a_.core == Core::point && b_.core == Core::point
                              ? window.try_points()
                              : window.try_axes_of(b_) && window.try_axes_of(a_);
        if (!open || window.entry > limit) return false;
        GRAZE_ASSERT(window.entry >= 0);
        fraction = window.entry;
        if (fraction > 0) plane_ = normalize_or(window.plane, {});
    }
    measure();
    return true;
}

template <int D>
bool Approach<D>::close_in(double target, double slack, double limit) {
    // Even a graze quarters what is left with each step, so this many reach the noise from anywhere.
    for (int step = 0; step < 64; ++step) {
        const double left = gap.distance - target;
        if (left <= slack || left <= noise()) break;
        const double closing = dot(translation_, gap.normal);
        if (closing <= 0x1p-50 * largest_component(translation_)) return false;
        fraction += left / closing;
        if (fraction > limit) return false;
        plane_ = gap.normal;
        measure();
    }
    return true;
}

template <int D>
Touch<D> Approach<D>::touch(double target) const {
    // Where sharp cores meet many normals are valid, and in a graze the last may already lean away. The plane that
    // stopped the move always faces it.
    const bool sharp = std::abs(gap.distance + a_.radius + b_.radius) <= 16 * noise();
    const bool by_plane = !is_zero(plane_) && (sharp || dot(gap.normal, translation_) <= 0);
    return {fraction, fraction > 0 ? target : min_of(gap.distance, target), by_plane ? plane_ : gap.normal,
            gap.point_b()};
}

template class Approach<2>;
template class Approach<3>;

}  // namespace graze::detail
