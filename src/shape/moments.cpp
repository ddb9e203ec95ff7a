// A rounded core is cut as in Steiner's formula: the core, a slab on each face, a wedge of a cylinder on each edge and
// a sector of a ball on each corner. Most of these are products of simpler figures at right angles to each other.
#include "shape/moments.hpp"

#include <utility>

#include "base/assert.hpp"
#include "convex/core.hpp"

namespace graze::detail {

namespace {

// A hull thinner than this share of its reach is flat but for the rounding of its corners.
constexpr double flat_hull_share = 0x1p-22;

// The set of sums of a point of each, for figures at right angles.
template <int D>
Moments<D> product_of(const Moments<D>& a, const Moments<D>& b) {
    Moments<D> both{a.rank + b.rank, a.measure * b.measure, a.first * b.measure + b.first * a.measure};
    for (int i = 0; i < D; ++i) both.second.axis[i] = a.second.axis[i] * b.measure + b.second.axis[i] * a.measure;
    both.add_second(a.first, b.first, 2);
    return both;
}

template <int D>
Moments<D> point_moments(const DVec<D>& point) {
    return simplex_moments<D>({point}, 1);
}

template <int D>
Moments<D> wire_moments(const DVec<D>& from, const DVec<D>& to) {
    return from == to ? point_moments(from) : simplex_moments<D>({from, to}, length(to - from));
}

template <int D>
Moments<D> triangle_moments(const DVec<D>& a, const DVec<D>& b, const DVec<D>& c) {
    return simplex_moments<D>({a, b, c}, length(cross(b - a, c - a)) / 2);
}

// A ball at the origin, in all dimensions, or in those across the unit vector `axis` if that is not zero.
template <int D>
Moments<D> ball_moments(double radius, const DVec<D>& axis = {}) {
    if (radius == 0) return point_moments<D>({});
    const int rank = is_zero(axis) ? D : D - 1;
    const double measure = rank == 1 ? 2 * radius : pi * radius * radius * (rank == 2 ? 1 : radius * 4 / 3);
    const double spread = measure * radius * radius / (rank + 2);
    Moments<D> ball{rank, measure};
    for (int i = 0; i < D; ++i) ball.second.axis[i][i] = spread;
    ball.add_second(axis, axis, -spread);
    return ball;
}

// A rod, and the halves of a ball on its ends.
template <int D>
Moments<D> capsule_moments(const DVec<D>& from, const DVec<D>& to, double radius) {
    const DVec<D> arm = (to - from) * 0.5, axis = normalize_or(arm, {});
    Moments<D> all = ball_moments<D>(radius);
    if (!is_zero(axis)) {
        const double lever = radius * (D == 2 ? 4 / (3 * pi) : 3.0 / 8);  // of half a ball, from its flat side
        all.add_second(arm, arm + axis * (2 * lever), all.measure);
        all.add(product_of(wire_moments(-arm, arm), ball_moments(radius, axis)));
    }
    return product_of(all, point_moments((from + to) * 0.5));
}

// An arc of the unit circle that leaves `start` along `heading`, and stops halfway to `goal`.
template <int D>
Moments<D> half_arc_moments(const DVec<D>& start, const DVec<D>& heading, const DVec<D>& goal) {
    const double angle = angle_of(dot(goal, start), std::abs(dot(goal, heading))) / 2;
    const auto [sine, cosine] = sine_cosine(angle);
    Moments<D> arc{1, angle, start * sine + heading * (1 - cosine)};
    arc.add_second(start, start, (angle + sine * cosine) / 2);
    arc.add_second(heading, heading, (angle - sine * cosine) / 2);
    arc.add_second(start, heading, sine * sine);
    return arc;
}

// All that lies within `radius` of the origin, in the directions of a figure on the unit circle or sphere.
template <int D>
Moments<D> sector_moments(Moments<D> figure, double radius) {
    const int rank = ++figure.rank;
    const double power = radius * radius * (rank == 3 ? radius : 1);
    figure.measure *= power / rank;
    figure.first = figure.first * (power * radius / (rank + 1));
    for (DVec<D>& row : figure.second.axis) row = row * (power * radius * radius / (rank + 2));
    return figure;
}

template <int D>
DVec<D> scaled_normal(const Convex<D>& piece, const typename Hull<D>::Face& face) {
    const DVec<D> normal = per_axis<D>([&](int i) { return face.normal[i] / piece.size[i]; });
    return piece.frame.basis.to_world(normalize_or(normal / largest_component(normal), face.normal));
}

template <int D>
Moments<D> face_moments(const Convex<D>& piece, const typename Hull<D>::Face& face) {
    const auto corner = [&](std::uint32_t i) { return vertex_of(piece, piece.hull->corners[face.first + i]); };
    if constexpr (D == 2) return wire_moments(corner(0), corner(1));
    Moments<D> all;
    for (std::uint32_t i = 2; i < face.count; ++i) all.add(triangle_moments(corner(0), corner(i - 1), corner(i)));
    return all;
}

// The cone from the origin to a face at this height.
template <int D>
Moments<D> cone_moments(Moments<D> face, double height) {
    const int rank = ++face.rank;
    face.measure *= height / rank;
    face.first = face.first * (height / (rank + 1));
    for (DVec<D>& row : face.second.axis) row = row * (height / (rank + 2));
    return face;
}

// Each side brings the half of the sector at either of its ends.
void add_rounding(const Convex<2>& piece, Moments<2>& all) {
    const auto& faces = piece.hull->faces;
    for (std::size_t i = 0; i < faces.size(); ++i)
        for (const std::uint32_t end : {0U, 1U}) {
            const DVec2 corner = vertex_of(piece, piece.hull->corners[faces[i].first + end]);
            const DVec2 other = vertex_of(piece, piece.hull->corners[faces[i].first + 1 - end]);
            const auto& neighbour = faces[(i + (end != 0 ? 1 : faces.size() - 1)) % faces.size()];
            const Moments<2> arc = half_arc_moments(scaled_normal(piece, faces[i]), normalize_or(corner - other, {}),
                                                    scaled_normal(piece, neighbour));
            all.add(product_of(point_moments(corner), sector_moments(arc, piece.radius)));
        }
}

// Each face brings the half of the wedge on each of its edges. The normals at a corner fill a polygon on the sphere,
// whose area is the angle that the faces lack of a full turn, and whose other moments are integrals along its arcs.
void add_rounding(const Convex<3>& piece, Moments<3>& all) {
    const Hull<3>& hull = *piece.hull;
    const auto corner = [&](const Hull<3>::Face& face, std::uint32_t i) {
        return hull.corners[face.first + i % face.count];
    };
    using Owner = std::pair<std::pair<std::uint32_t, std::uint32_t>, std::size_t>;  // an edge, and its face
    Array<Owner> owners;
    for (std::size_t f = 0; f < hull.faces.size(); ++f)
        for (std::uint32_t i = 0; i < hull.faces[f].count; ++i)
            owners.push_back({{corner(hull.faces[f], i), corner(hull.faces[f], i + 1)}, f});
    std::sort(owners.begin(), owners.end());

    const double winding = std::copysign(1.0, piece.size[0] * piece.size[1] * piece.size[2]);
    Array<Moments<3>> normals(hull.vertices.size(), {2, 2 * pi});
    for (const Hull<3>::Face& face : hull.faces)
        for (std::uint32_t i = 0; i < face.count; ++i) {
            const std::uint32_t from = corner(face, i), to = corner(face, i + 1);
            const auto twin = std::lower_bound(owners.begin(), owners.end(), Owner{{to, from}, 0});
            GRAZE_ASSERT(twin != owners.end() && twin->first == std::pair(to, from));
            const DVec3 start = vertex_of(piece, from), end = vertex_of(piece, to);
            const DVec3 normal = scaled_normal(piece, face), along = normalize_or(end - start, {});
            const Moments<3> arc = half_arc_moments(normal, cross(along, normal) * winding,
                                                    scaled_normal(piece, hull.faces[twin->second]));
            all.add(product_of(wire_moments(start, end), sector_moments(arc, piece.radius)));

            for (const auto& [index, inward] : {std::pair(from, -along), std::pair(to, along)}) {
                normals[index].first += inward * (arc.measure / 2);
                normals[index].add_second(inward, arc.first, 1.0 / 3);
            }
            const DVec3 onward = normalize_or(vertex_of(piece, corner(face, i + 2)) - end, {});
            normals[to].measure -= angle_of(-dot(along, onward), length(cross(along, onward)));
        }
    for (std::uint32_t index = 0; index < normals.size(); ++index) {
        for (int i = 0; i < 3; ++i) normals[index].second.axis[i][i] += normals[index].measure / 3;
        all.add(product_of(point_moments(vertex_of(piece, index)), sector_moments(normals[index], piece.radius)));
    }
}

template <int D>
Moments<D> hull_moments(Convex<D> piece) {
    const DVec<D> center = center_of(piece);
    piece.frame.origin -= center;
    const Hull<D>& hull = *piece.hull;
    const bool is_flat = hull.inner_radius <= flat_hull_share * hull.outer_radius && piece.radius == 0;
    Moments<D> all;
    for (const auto& face : hull.faces) {
        const Moments<D> side = face_moments(piece, face);
        if (is_flat) {
            all.add(side, 0.5);  // there are two, back to back
            continue;
        }
        const DVec<D> normal = scaled_normal(piece, face);
        all.add(cone_moments(side, std::abs(dot(normal, vertex_of(piece, hull.corners[face.first])))));
        if (piece.radius > 0) all.add(product_of(side, wire_moments({}, normal * piece.radius)));
    }
    if (piece.radius > 0) add_rounding(piece, all);
    return product_of(all, point_moments(center));
}

// A solid that is round about `axis`, between two heights. The square of its radius is of the second degree in the
// height, so three of Gauss's slices are exact.
template <class SquaredRadius>
Moments<3> turned_moments(const DVec3& axis, double low, double high, const SquaredRadius& squared_radius) {
    constexpr double node = 0.77459666924148338;
    Moments<3> all;
    for (const auto& [place, weight] : {std::pair(-node, 5.0), std::pair(0.0, 8.0), std::pair(node, 5.0)}) {
        const double height = (low + high) / 2 + place * (high - low) / 2, squared = squared_radius(height);
        if (squared > 0 && high > low)
            all.add(product_of(point_moments(axis * height), ball_moments(std::sqrt(squared), axis)),
                    weight * (high - low) / 18);
    }
    all.rank = 3;
    return all;
}

// These two are about the piece's origin.
Moments<3> tapered_moments(const Convex<3>& piece, const Taper& taper) {
    const DVec3& axis = piece.frame.basis.axis[1];
    if (taper.half == 0) return ball_moments(taper.widest(), axis);
    // The side of a drop meets its balls above their middles, and is narrower there.
    const double lean = piece.core == Core::drop ? taper.sine : 0,
                 narrowing = piece.core == Core::drop ? taper.cosine : 1;
    const double bottom = taper.bottom + piece.radius, top = taper.top + piece.radius;
    const double low = bottom * lean - taper.half, high = top * lean + taper.half;
    Moments<3> all = turned_moments(axis, low, high, [&](double height) {
        const double radius = narrowing * (bottom + (top - bottom) * (height - low) / max_of(high - low, 1e-300));
        return radius * radius;
    });
    if (piece.core == Core::cone) return all;
    const auto ball = [](double middle, double radius) {
        return [=](double height) { return radius * radius - (height - middle) * (height - middle); };
    };
    all.add(turned_moments(axis, -taper.half - bottom, low, ball(-taper.half, bottom)));
    all.add(turned_moments(axis, high, taper.half + top, ball(taper.half, top)));
    return all;
}

Moments<2> tapered_moments(const Convex<2>& piece, const Taper& taper) {
    const DVec2& axis = piece.frame.basis.axis[1];
    Moments<2> all;
    for (const DVec2& outward : {piece.frame.basis.axis[0], -piece.frame.basis.axis[0]}) {
        const DVec2 side = outward * taper.cosine + axis * taper.sine, up = axis * taper.cosine - outward * taper.sine;
        const auto corner = [&](double end) {
            return axis * (end * taper.half) + side * (taper.radius_at(end) + piece.radius);
        };
        all.add(triangle_moments(axis * -taper.half, corner(-1), corner(1)));
        all.add(triangle_moments(axis * -taper.half, corner(1), axis * taper.half));
        for (const double end : {-1.0, 1.0}) {
            Moments<2> arc = half_arc_moments(axis * end, outward, side);
            arc.add(half_arc_moments(side, up * end, axis * end));
            all.add(product_of(point_moments(axis * (end * taper.half)),
                               sector_moments(arc, taper.radius_at(end) + piece.radius)));
        }
    }
    return all;
}

}  // namespace

template <int D>
Moments<D> moments_of(const Convex<D>& piece) {
    GRAZE_ASSERT(piece.core != Core::half_space);
    if (piece.core == Core::point) return capsule_moments(piece.frame.origin, piece.frame.origin, piece.radius);
    if (piece.core == Core::segment) return capsule_moments(piece.corner(0), piece.corner(1), piece.radius);
    if (piece.core == Core::hull) return hull_moments(piece);
    if (is_tapered(piece.core))
        return product_of(tapered_moments(piece, taper_of(piece.core, piece.size)), point_moments(piece.frame.origin));
    GRAZE_ASSERT(piece.radius == 0);
    if (piece.core == Core::triangle) return triangle_moments(piece.corner(0), piece.corner(1), piece.corner(D - 1));

    const auto& axes = piece.frame.basis.axis;
    const auto span = [&](int i) { return wire_moments(axes[i] * -piece.size[i], axes[i] * piece.size[i]); };
    Moments<D> all = product_of(point_moments(piece.frame.origin), span(1));
    if (piece.core == Core::cylinder) return product_of(all, ball_moments(piece.size[0], axes[1]));
    for (int i = 0; i < D; i += 2) all = product_of(all, span(i));
    return all;
}

template Moments<2> moments_of(const Convex<2>&);
template Moments<3> moments_of(const Convex<3>&);

}  // namespace graze::detail
