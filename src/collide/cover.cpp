#include "collide/cover.hpp"

#include "collide/seams.hpp"
#include "convex/core.hpp"

namespace graze::detail {

namespace {

// A slope that rounding can give to a level face.
constexpr double level_slope = 0x1p-16;

// Names do not tell the pieces of different bodies apart.
template <int D>
bool is_same_figure(const Convex<D>& a, const Convex<D>& b) {
    const auto &axes = a.frame.basis.axis, &others = b.frame.basis.axis;
    return a.core == b.core && a.frame.origin == b.frame.origin && std::equal(axes, axes + D, others) &&
           a.size == b.size && a.radius == b.radius && a.hull == b.hull;
}

// `test(neighbour, gap)` is given each neighbour within the tolerance of the point, and the gap from it to the point.
template <int D, class Test>
bool any_neighbour(const Cover<D>& cover, const DVec<D>& point, const Test& test) {
    const Convex<D> probe = Convex<D>::point(point);
    return !cover.pieces_near(point, cover.tolerance, [&](const Convex<D>& other) {
        Gap<D> gap;
        return is_same_figure(other, cover.piece) || !find_gap(other, probe, cover.tolerance, gap) || !test(other, gap);
    });
}

}  // namespace

template <int D>
int face_count_of(const Convex<D>& piece) {
    switch (piece.core) {
        case Core::point: return 0;
        case Core::segment:
        case Core::drop: return D == 2 ? 2 : 0;
        case Core::box: return 2 * D;
        case Core::hull: return static_cast<int>(piece.hull->faces.size());
        case Core::half_space: return 1;
        default: return 2;
    }
}

template <int D>
DVec<D> face_normal_of(const Convex<D>& piece, int face) {
    const double sign = face % 2 == 0 ? 1 : -1;
    if (has_corners(piece)) return facet_normal(piece) * sign;
    const auto& axes = piece.frame.basis.axis;
    if (is_tapered(piece.core)) {
        const Taper taper = taper_of(piece.core, piece.size);
        if (piece.core == Core::drop) return axes[0] * (sign * taper.cosine) + axes[1] * taper.sine;
        return taper.radius_at(sign) > 0 ? axes[1] * sign : DVec<D>{};
    }
    if (piece.core != Core::hull) return axes[piece.core == Core::cylinder ? 1 : face / 2] * sign;
    const DVec<D>& normal = piece.hull->faces[face].normal;
    return piece.frame.basis.to_world(normalize_or(per_axis<D>([&](int i) { return normal[i] / piece.size[i]; }), {}));
}

// The probe is twice the tolerance out, so that a flush neighbour beside the point does not reach it, and one across a
// crack does.
template <int D>
bool Cover<D>::hides_point(const DVec<D>& point, const DVec<D>& outward, const DVec<D>& eye) const {
    return any_neighbour(*this, point + outward * (2 * tolerance), [&](const Convex<D>& other, const Gap<D>& gap) {
        const bool faces_eye = dot(eye - gap.point_a, gap.normal) >= 0;
        if (gap.distance < -tolerance || (!faces_eye && !is_sheet(other))) return true;
        if (2 * std::abs(dot(gap.normal, outward)) > 1) return true;
        // The probe is on a surface that runs up to the piece. That is an open corner if the piece goes on above the
        // surface, and no further neighbour lies there.
        const DVec<D> above = gap.point_a + gap.normal * (faces_eye ? tolerance : -tolerance);
        const auto is_at_hand = [&](const Convex<D>& /*third*/, const Gap<D>& to) {
            return to.distance < tolerance / 2;
        };
        return !are_within(piece, Convex<D>::point(point + flatten(above - point, outward)), tolerance / 8) ||
               any_neighbour(*this, above, is_at_hand);
    });
}

template <int D>
bool Cover<D>::hides_face(const DVec<D>& outward, const DVec<D>& point, const DVec<D>& eye) const {
    const double level = extent(piece, outward);
    const auto hides_near = [&](const DVec<D>& place) {
        // From far in front of a face, the piece's nearest point is on that face.
        const double far = 16 * (span_of(piece) + piece.radius) + tolerance;
        Gap<D> gap;
        find_gap(piece, Convex<D>::point(place + outward * (level + far - dot(place, outward))), infinity, gap);
        return hides_point(gap.point_a, outward, eye);
    };
    const bool is_on_face = dot(point, outward) >= level - tolerance / 8;
    return (is_on_face ? hides_point(point, outward, eye) : hides_near(point)) && hides_near(eye);
}

// The neighbour is convex, so if it gets further anywhere, it does so right from the point.
template <int D>
bool Cover<D>::leads_on(const DVec<D>& point, const DVec<D>& outward) const {
    return any_neighbour(*this, point, [&](const Convex<D>& other, const Gap<D>& gap) {
        const double start = std::max(dot(gap.point_a, outward), gap.distance < 0 ? dot(point, outward) : -infinity);
        const double rounding = level_slope * (span_of(other) + other.radius) + noise_of(other);
        return gap.distance < -tolerance || extent(other, outward) > start + rounding;
    });
}

template <int D>
bool Cover<D>::overtops(const DVec<D>& point, const DVec<D>& outward, double height) const {
    const double limit = extent(piece, outward) + height;
    return any_neighbour(*this, point,
                         [&](const Convex<D>& other, const Gap<D>& /*gap*/) { return extent(other, outward) > limit; });
}

template <int D>
bool Cover<D>::has_neighbour_at(const DVec<D>& point, double reach) const {
    const Cover wider{piece, pieces_near, tolerance + reach};
    return any_neighbour(wider, point, [](const Convex<D>& /*other*/, const Gap<D>& /*gap*/) { return true; });
}

template int face_count_of(const Convex<2>&);
template int face_count_of(const Convex<3>&);
template DVec2 face_normal_of(const Convex<2>&, int);
template DVec3 face_normal_of(const Convex<3>&, int);
template struct Cover<2>;
template struct Cover<3>;

}  // namespace graze::detail
