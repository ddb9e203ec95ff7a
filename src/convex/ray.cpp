// Each kind of piece can clip a line to itself, grown or shrunk by a little. The grown piece tells what is touched, the
// shrunk one what is entered, and the piece itself where.
#include "convex/ray.hpp"

#include <array>

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "convex/approach.hpp"
#include "convex/core.hpp"
#include "convex/facet.hpp"

namespace graze::detail {

namespace {

template <int D>
struct Line {
    DVec<D> origin, direction;
};

template <int D>
struct Stretch {
    double entry = -beyond, exit = beyond;
    DVec<D> entry_normal{}, exit_normal{};  // outward, of any length

    static Stretch none() { return {beyond, -beyond}; }
    bool is_empty() const { return entry > exit; }
    bool is_ahead() const { return entry <= exit && exit >= 0; }

    // Keeps the part behind a plane that the origin is `height` above, and that the line rises from at `rate`.
    GRAZE_INLINE void cut(const DVec<D>& normal, double height, double rate) {
        if (rate < 0) {
            if (height > entry * -rate) entry = min_of(height / -rate, 2 * beyond), entry_normal = normal;
        } else if (-height < exit * rate) {
            exit = rate > 0 ? max_of(-height / rate, -2 * beyond) : -2 * beyond, exit_normal = normal;
        }
    }

    GRAZE_INLINE void cut_slab(const DVec<D>& normal, double height, double rate, double half) {
        cut(normal, height - half, rate);
        cut(-normal, -height - half, -rate);
    }

    void join(const Stretch& other) {
        if (other.is_empty()) return;
        if (is_empty()) *this = other;
        if (other.entry < entry) entry = other.entry, entry_normal = other.entry_normal;
        if (other.exit > exit) exit = other.exit, exit_normal = other.exit_normal;
    }
};

// Where |from + t * along| <= radius. Going through the closest approach keeps a small ball far away accurate.
template <int D>
GRAZE_INLINE Stretch<D> clip_to_ball(const DVec<D>& from, const DVec<D>& along, double radius) {
    const double speed_squared = length_squared(along);
    if (speed_squared < 1e-30) return length_squared(from) <= radius * radius ? Stretch<D>{} : Stretch<D>::none();
    const double middle = -dot(from, along) / speed_squared;
    const DVec<D> closest = from + along * middle;
    const double room = radius * radius - length_squared(closest);
    if (room < 0) return Stretch<D>::none();
    const double half = std::sqrt(room / speed_squared);
    return {middle - half, middle + half, closest - along * half, closest + along * half};
}

// `from` is relative to the centre.
template <int D>
GRAZE_INLINE Stretch<D> clip_to_tube(const DVec<D>& from, const DVec<D>& along, const DVec<D>& axis, double radius,
                                     double half_height) {
    Stretch<D> stretch = clip_to_ball(flatten(from, axis), flatten(along, axis), radius);
    if (!stretch.is_empty()) stretch.cut_slab(axis, dot(from, axis), dot(along, axis), half_height);
    return stretch;
}

template <int D>
Stretch<D> clip_to_capsule(const Line<D>& line, const Convex<D>& piece, double growth) {
    const DVec<D> half = (piece.corner(1) - piece.corner(0)) * 0.5;
    const DVec<D> axis = normalize_or(half, unit_axis<D>(1));
    const DVec<D> from = (line.origin - piece.corner(0)) - half;
    const double radius = piece.radius + growth, half_height = dot(half, axis);
    Stretch<D> stretch = clip_to_ball(flatten(from, axis), flatten(line.direction, axis), radius);
    if (stretch.is_empty()) return stretch;
    const Stretch<D> endless = stretch;
    stretch.cut_slab(axis, dot(from, axis), dot(line.direction, axis), half_height);
    if (stretch.entry == endless.entry && stretch.exit == endless.exit) return endless;
    // Where the shaft is cut short, a ball takes over.
    stretch.join(clip_to_ball(from + half, line.direction, radius));
    stretch.join(clip_to_ball(from - half, line.direction, radius));
    const auto normal_at = [&](double distance) {
        const DVec<D> point = from + line.direction * distance;
        return point - axis * min_of(max_of(dot(point, axis), -half_height), half_height);
    };
    return {stretch.entry, stretch.exit, normal_at(stretch.entry), normal_at(stretch.exit)};
}

// Where the line is no further from the axis than `radius` plus `slope` times its height, which is from `low` to
// `high`.
template <int D>
Stretch<D> clip_to_frustum(DVec<D> from, const DVec<D>& along, const DVec<D>& axis, double radius, double slope,
                           double low, double high) {
    const double middle = -dot(from, along);  // from here the sums keep their detail
    from += along * middle;
    const DVec<D> place = flatten(from, axis), drift = flatten(along, axis);
    const double height = dot(from, axis), climb = dot(along, axis);
    const double width = radius + slope * height, widening = slope * climb;
    const double a = length_squared(drift) - widening * widening, b = dot(place, drift) - width * widening;
    const double c = length_squared(place) - width * width, discriminant = b * b - a * c;
    Stretch<D> stretch;
    if (discriminant < 0 && a >= 0) return Stretch<D>::none();
    if (a == 0 && b == 0) {
        if (c > 0) return Stretch<D>::none();
    } else {
        const double q = -(b + std::copysign(std::sqrt(max_of(discriminant, 0.0)), b));
        const double far = a != 0 ? clamp_between(q / a, -beyond, beyond) : std::copysign(beyond, q);
        const double near = q != 0 && discriminant >= 0 ? clamp_between(c / q, -beyond, beyond) : far;
        const double first = min_of(near, far), second = max_of(near, far);
        // A line that is steeper than the side is in the cone on one side of the roots, and in its mirror on the other.
        stretch.entry = a >= 0 ? first : widening > 0 ? second : -beyond;
        stretch.exit = a >= 0 ? second : widening > 0 ? beyond : first;
        // At the tip, rounding hides which side is met. It is the one that the line comes from, or goes to.
        const auto normal_at = [&](double distance, double way) {
            DVec<D> outward = place + drift * distance;
            if (length(outward) <= 0x1p-30 * (high - low + length(place)))
                outward = length(drift) > 0x1p-30 ? drift * way : DVec<D>{};
            return normalize_or(outward, {}) - axis * slope;
        };
        stretch.entry_normal = normal_at(stretch.entry, -1);
        stretch.exit_normal = normal_at(stretch.exit, 1);
    }
    stretch.cut(axis * -slope, -width, -widening);
    stretch.cut_slab(axis, height - (low + high) / 2, climb, (high - low) / 2);
    if (stretch.is_empty()) return Stretch<D>::none();
    return {stretch.entry + middle, stretch.exit + middle, stretch.entry_normal, stretch.exit_normal};
}

template <int D>
Stretch<D> clip_to_tapered(const Line<D>& line, const Convex<D>& piece, const Taper& taper, double growth) {
    const DVec<D> from = line.origin - piece.frame.origin, &axis = piece.frame.basis.axis[1];
    const double slope = -taper.sine / taper.cosine, middle = (taper.bottom + taper.top) / 2;
    if (piece.core == Core::cone)
        return clip_to_frustum(from, line.direction, axis, middle + growth / taper.cosine, slope, -taper.half - growth,
                               taper.half + growth);
    const double rounding = piece.radius + growth, bottom = taper.bottom + rounding, top = taper.top + rounding;
    Stretch<D> stretch = clip_to_frustum(from, line.direction, axis, (middle + rounding) / taper.cosine, slope,
                                         bottom * taper.sine - taper.half, top * taper.sine + taper.half);
    if (bottom > 0) stretch.join(clip_to_ball(from + axis * taper.half, line.direction, bottom));
    if (top > 0) stretch.join(clip_to_ball(from - axis * taper.half, line.direction, top));
    if (stretch.is_empty()) return stretch;
    // The cut between the side and a ball is no surface, so normals come from the axis, except at a sharp tip.
    const auto normal_at = [&](double distance, const DVec<D>& at_tip) {
        const DVec<D> point = from + line.direction * distance;
        const double foot = dot(point, axis) + length(flatten(point, axis)) * slope;
        const DVec<D> arm = point - axis * clamp_between(foot, -taper.half, taper.half);
        return length(arm) > 0x1p-10 * max_of(bottom, top) ? arm : at_tip;
    };
    return {stretch.entry, stretch.exit, normal_at(stretch.entry, stretch.entry_normal),
            normal_at(stretch.exit, stretch.exit_normal)};
}

template <int D>
Stretch<D> clip_to_box(const Line<D>& line, const Convex<D>& piece, double growth) {
    const DVec<D> from = piece.frame.to_local(line.origin), along = piece.frame.basis.to_local(line.direction);
    double entry = -beyond, exit = beyond;
    int entry_axis = 0, exit_axis = 0;
    for (int i = 0; i < D; ++i) {
        const double half = piece.size[i] + growth;
        if (std::abs(along[i]) < 1e-100) {
            if (std::abs(from[i]) > half) return Stretch<D>::none();
            continue;
        }
        const double ahead = std::copysign(half, along[i]);
        const double in = (-ahead - from[i]) / along[i], out = (ahead - from[i]) / along[i];
        entry_axis = in > entry ? i : entry_axis;
        exit_axis = out < exit ? i : exit_axis;
        entry = max_of(entry, in);
        exit = min_of(exit, out);
    }
    const auto& axes = piece.frame.basis.axis;
    return {entry, exit, axes[entry_axis] * -std::copysign(1.0, along[entry_axis]),
            axes[exit_axis] * std::copysign(1.0, along[exit_axis])};
}

// The stretches in a hull that is grown by each of three amounts, the largest first, from one pass over its faces.
template <int D>
std::array<Stretch<D>, 3> clip_to_faces(const Line<D>& line, const Convex<D>& piece,
                                        const std::array<double, 3>& growths) {
    const DVec<D> shrink = per_axis<D>([&](int i) { return 1 / piece.size[i]; });
    const DVec<D> from = multiply(piece.frame.to_local(line.origin), shrink);
    const DVec<D> along = multiply(piece.frame.basis.to_local(line.direction), shrink);
    const bool uniform = absolute(shrink) == splat<D>(std::abs(shrink[0]));
    std::array<Stretch<D>, 3> stretches;
    const Stretch<D>& longest = stretches[0];
    for (const auto& face : piece.hull->faces) {
        const double unit = uniform ? std::abs(shrink[0]) : length(multiply(face.normal, shrink));
        const double height = dot(face.normal, from) - face.offset, rate = dot(face.normal, along);
        // Most faces, even moved in, leave the longest stretch whole.
        if (height - growths[2] * unit <= min_of(longest.entry * -rate, longest.exit * -rate)) continue;
        for (int i = 0; i < 3; ++i) stretches[i].cut(face.normal, height - growths[i] * unit, rate);
        if (longest.is_empty()) return stretches;
    }
    for (Stretch<D>& stretch : stretches) {
        stretch.entry_normal = piece.frame.basis.to_world(multiply(stretch.entry_normal, shrink));
        stretch.exit_normal = piece.frame.basis.to_world(multiply(stretch.exit_normal, shrink));
    }
    return stretches;
}

// For any bounded piece: a point closes in on it from either side.
template <int D>
Stretch<D> clip_by_distance(const Line<D>& line, const Convex<D>& piece, double growth) {
    const double middle = dot(anchor_of(piece) - line.origin, line.direction);
    const Convex<D> probe = Convex<D>::point(line.origin + line.direction * middle);
    const double clear = 2 * (span_of(piece) + piece.radius + std::abs(growth));
    const double slack = 0x1p-48 * (std::abs(middle) + largest_component(line.origin));
    Approach<D> in(probe, line.direction, piece), out(probe, -line.direction, piece);
    in.start_at(-clear);
    if (!in.close_in(growth, slack, clear)) return Stretch<D>::none();
    out.start_at(-clear);
    if (!out.close_in(growth, slack, clear)) out.fraction = -in.fraction;
    return {middle + in.fraction, middle + max_of(in.fraction, -out.fraction), -in.touch(growth).normal,
            -out.touch(growth).normal};
}

template <int D>
Gap<D> gap_to(const Convex<D>& piece, const DVec<D>& point) {
    Gap<D> gap;
    find_gap(piece, Convex<D>::point(point), infinity, gap);
    return gap;
}

// The span of a ray that stays within the tolerance of the surface, from its stretch in the piece grown by that.
template <int D>
RaySpan<D> glancing_span(const Line<D>& ray, const Convex<D>& piece, const Stretch<D>& grown, double tolerance) {
    const DVec<D> normal = normalize_or(grown.entry_normal, -ray.direction);
    const double falling = max_of(-dot(normal, ray.direction), 1e-100);
    const double rising = max_of(dot(normalize_or(grown.exit_normal, ray.direction), ray.direction), 1e-100);
    double entry = grown.entry + tolerance / falling, exit = grown.exit - tolerance / rising;
    if (entry > exit) entry = exit = clamp_between(falling > rising ? entry : exit, grown.entry, grown.exit);
    exit = clamp_between(exit, 0.0, beyond);
    if (grown.entry > 0) return {min_of(entry, exit), exit, normal, RayStart::outside, false};
    const bool at_entry = -entry * falling <= tolerance && grown.entry > -beyond;
    return {0, exit, at_entry ? normal : gap_to(piece, ray.origin).normal, RayStart::on_surface, false};
}

// A piece that is thinner than the tolerance can still be entered.
template <int D>
GRAZE_INLINE double depth_to_enter(const Convex<D>& piece, double tolerance) {
    return min_of(tolerance, (piece.radius + inner_radius_of(piece)) / 2);
}

template <int D, class Clip>
GRAZE_INLINE bool span_in_solid(const Line<D>& ray, const Convex<D>& piece, double tolerance, RaySpan<D>& span,
                                Clip clip) {
    const Stretch<D> grown = clip(tolerance);
    if (!grown.is_ahead()) return false;
    const Stretch<D> shrunk = clip(-depth_to_enter(piece, tolerance));
    const Stretch<D> exact = shrunk.entry < shrunk.exit && shrunk.exit > 0 ? clip(0.0) : Stretch<D>::none();
    if (exact.is_empty()) {
        span = glancing_span(ray, piece, grown, tolerance);
        return true;
    }
    const double exit = clamp_between(exact.exit, 0.0, beyond);
    const DVec<D> normal = normalize_or(exact.entry_normal, -ray.direction);
    if (shrunk.entry < 0)
        span = {0, exit, -ray.direction, RayStart::inside, true};
    else if (grown.entry > 0 || exact.entry * -dot(normal, ray.direction) > tolerance)
        span = {clamp_between(exact.entry, 0.0, exit), exit, normal, RayStart::outside, true};
    else
        span = {0, exit, normal, RayStart::on_surface, true};
    return true;
}

template <int D>
bool span_in_half_space(const Line<D>& ray, const Convex<D>& piece, double tolerance, RaySpan<D>& span) {
    const DVec<D>& normal = piece.plane_normal();
    const double height = dot(ray.origin - piece.frame.origin, normal), rate = dot(ray.direction, normal);
    if (height > tolerance) {
        if (height >= -rate * beyond) return false;
        span = {height / -rate, beyond, normal, RayStart::outside, true};
    } else if (height < -tolerance) {
        span = {0, -height < rate * beyond ? -height / rate : beyond, -ray.direction, RayStart::inside, true};
    } else {
        // With no end to the face, any tilt would lead inside; one within the rounding of a float direction does not.
        constexpr double level = 0x1p-22;
        span = {0, rate > level ? 0 : beyond, normal, RayStart::on_surface, rate < -level};
    }
    return true;
}

enum class Passage { clear, close, through };

// How the line passes a triangle, or a segment in 2D. Rounding counts for `through`, so that neighbours leave no crack.
template <int D>
Passage passage_of(const Line<D>& line, const Convex<D>& piece, double tolerance) {
    bool left = false, right = false, far_left = false, far_right = false;
    for (int i = 0; i < D; ++i) {
        const DVec<D> corner = piece.corner(i) - line.origin;
        double side, unit = 1;
        if constexpr (D == 2) {
            side = cross(line.direction, i == 0 ? corner : -corner);
        } else {
            const DVec3 edge = piece.corner((i + 1) % 3) - piece.corner(i);
            side = dot(line.direction, cross(corner, edge));
            unit = 2 * largest_component(edge);
        }
        const double rounding = 0x1p-49 * largest_component(corner) * unit, far = rounding + tolerance * unit;
        left |= side > rounding, right |= side < -rounding;
        far_left |= side > far, far_right |= side < -far;
    }
    if (far_left && far_right) return Passage::clear;
    return left != right ? Passage::through : Passage::close;
}

// For a piece of no thickness.
template <int D>
bool span_in_sheet(const Line<D>& ray, const Convex<D>& piece, double tolerance, RaySpan<D>& span) {
    const bool is_facet = piece.core == (D == 2 ? Core::segment : Core::triangle);
    const double noise = noise_of(piece) + 0x1p-48 * largest_component(ray.origin);
    DVec<D> normal{};
    if (is_facet) {
        const Passage passage = passage_of(ray, piece, tolerance);
        if (passage == Passage::clear) return false;
        if (passage == Passage::through) normal = facet_normal(piece);
    } else if (!find_flat_normal(piece, Convex<D>::point({}), 32 * noise, normal)) {
        normal = {};
    }
    if (dot(normal, ray.direction) > 0) normal = -normal;
    const double height = dot(ray.origin - (is_facet ? piece.corner(0) : center_of(piece)), normal);
    const double falling = -dot(normal, ray.direction);
    if (height > tolerance && height < falling * beyond) {
        const double distance = height / falling;
        // Rounding reaches far beyond the tip of a sliver, and far along a ray that skims the plane.
        bool is_sure = is_facet && falling > 0x1p-10;
        if constexpr (D == 3) is_sure = is_sure && !Facet(piece, {}).is_sliver();
        if (is_sure ||
            gap_to(piece, ray.origin + ray.direction * distance).distance <= 32 * noise + 0x1p-44 * distance) {
            span = {distance, distance, normal, RayStart::outside, true};
            return true;
        }
    }
    if (height < -tolerance - 32 * noise) return false;
    const Stretch<D> grown = clip_by_distance(ray, piece, tolerance);
    if (!grown.is_ahead()) return false;
    span = glancing_span(ray, piece, grown, tolerance);
    return true;
}

}  // namespace

template <int D>
bool find_ray_span(const DVec<D>& origin, const DVec<D>& direction, const Convex<D>& piece, double tolerance,
                   RaySpan<D>& span) {
    GRAZE_ASSERT(is_finite(origin) && is_unit_or_zero(direction) && tolerance >= 0);
    const Line<D> ray{origin, direction};
    const auto solid = [&](auto clip) { return span_in_solid(ray, piece, tolerance, span, clip); };
    if (piece.core == Core::half_space) return span_in_half_space(ray, piece, tolerance, span);
    if (piece.core == Core::point)
        return solid(
            [&](double growth) { return clip_to_ball(origin - piece.frame.origin, direction, piece.radius + growth); });

    const double thickness = piece.radius + inner_radius_of(piece);
    if (thickness <= 4 * noise_of(piece)) return span_in_sheet(ray, piece, tolerance, span);
    if (piece.core == Core::segment) return solid([&](double growth) { return clip_to_capsule(ray, piece, growth); });
    if (piece.core == Core::drop || (piece.core == Core::cone && piece.radius == 0)) {
        // Moving a nearly flat side out would stretch it far beyond its rim.
        if (const Taper taper = taper_of(piece.core, piece.size); taper.cosine > 0x1p-6)
            return solid([&](double growth) { return clip_to_tapered(ray, piece, taper, growth); });
    } else if (piece.radius == 0) {
        if (piece.core == Core::box) return solid([&](double growth) { return clip_to_box(ray, piece, growth); });
        if (piece.core == Core::cylinder)
            return solid([&](double growth) {
                return clip_to_tube(origin - piece.frame.origin, direction, piece.frame.basis.axis[1],
                                    piece.size[0] + growth, piece.size[1] + growth);
            });
        // Moving its faces out would stretch a sliver far beyond its rim, and a scan of very many is slow.
        if (thickness > 0x1p-6 * span_of(piece) && piece.hull->faces.size() <= 4096) {
            const auto stretches = clip_to_faces(ray, piece, {tolerance, 0, -depth_to_enter(piece, tolerance)});
            return solid([&](double growth) { return stretches[(growth <= 0) + (growth < 0)]; });
        }
    }
    return solid([&](double growth) { return clip_by_distance(ray, piece, growth); });
}

template bool find_ray_span(const DVec2&, const DVec2&, const Convex<2>&, double, RaySpan<2>&);
template bool find_ray_span(const DVec3&, const DVec3&, const Convex<3>&, double, RaySpan<3>&);

}  // namespace graze::detail
