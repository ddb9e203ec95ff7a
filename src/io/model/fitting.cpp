#include "io/model/fitting.hpp"

#include <numeric>

#include "base/disjoint_sets.hpp"
#include "io/model/welder.hpp"
#include "math/bounds.hpp"

namespace graze::io {
namespace {

using namespace detail;

/// Right-handed, with its first axis along `x` and its second towards `y`.
Basis<3> basis_towards(const DVec3& x, const DVec3& y) {
    const DVec3 first = normalize_or(x, unit_axis<3>(0));
    const DVec3 spare = flatten(unit_axis<3>(std::abs(first[1]) < 0.9 ? 1 : 0), first);
    const DVec3 across = flatten(normalize_or(y, spare), first);
    const DVec3 second = normalize_or(length(across) > 1e-6 ? across : spare, spare);
    return {{first, second, cross(first, second)}};
}

Quat quaternion_of(const Basis<3>& basis) {
    const auto& [x, y, z] = basis.axis;
    // Each row is the quaternion times four times one of its components. The largest loses least to rounding.
    const double rows[4][4] = {{1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]},
                               {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
                               {z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
                               {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]}};
    int best = 3;
    for (int i = 0; i < 3; ++i)
        if (rows[i][i] > rows[best][best]) best = i;
    const double* q = rows[best];
    const double scale = 0.5 / std::sqrt(q[best]);
    return {narrow(q[0] * scale), narrow(q[1] * scale), narrow(q[2] * scale), narrow(q[3] * scale)};
}

/// Calls `visit(corner, area)` for each corner of each triangle. Weighing by area undoes the crowding of vertices at a
/// pole or a seam.
template <class Visit>
void for_each_corner(const Model& model, const Visit& visit) {
    for (const Triangle& triangle : model.triangles) {
        const auto corner = [&](int i) { return widen(model.vertices[triangle[i]]); };
        const double area = length(cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
        for (int i = 0; i < 3; ++i) visit(corner(i), area);
    }
}

DVec3 centre_of(const Model& model) {
    DVec3 sum{};
    double weight = 0;
    for_each_corner(model, [&](const DVec3& corner, double area) {
        sum += corner * area;
        weight += area;
    });
    return weight > 0 ? sum / weight : widen(model.vertices[0]);
}

Bounds<3> bounds_along(const Basis<3>& basis, const std::vector<Vec3>& points) {
    Bounds<3> bounds = Bounds<3>::empty();
    for (const Vec3 point : points) bounds = bounds.joined(basis.to_local(widen(point)));
    return bounds;
}

/// Whether all points are about `radius` from the segment of this half length along y.
bool lie_around(const std::vector<Vec3>& points, const Frame<3>& frame, double half_length, double radius) {
    return std::all_of(points.begin(), points.end(), [&](Vec3 point) {
        DVec3 local = frame.to_local(widen(point));
        local[1] -= std::clamp(local[1], -half_length, half_length);
        return std::abs(length(local) - radius) <= 0.1 * radius;
    });
}

/// The direction in which the surface spreads most, by power iteration from its furthest point.
DVec3 longest_axis(const Model& model, const DVec3& centre) {
    DVec3 axis{};
    Basis<3> spread{};
    for_each_corner(model, [&](const DVec3& corner, double area) {
        const DVec3 arm = corner - centre;
        if (length_squared(arm) > length_squared(axis)) axis = arm;
        for (int i = 0; i < 3; ++i) spread.axis[i] += arm * (arm[i] * area);
    });
    for (int round = 0; round < 200; ++round) axis = normalize_or(spread.to_world(axis), unit_axis<3>(1));
    return axis;
}

}  // namespace

Pose3 pose_of(const Affine<3>& transform) {
    Basis<3> axes = transform.basis;
    if (mirrors(transform)) {
        // Any one axis could be the mirrored one. This choice leaves the least turn.
        const auto agreement = [&](int i) { return normalize_or(axes.axis[i], DVec3{})[i]; };
        int mirrored = 0;
        for (int i = 1; i < 3; ++i)
            if (agreement(i) < agreement(mirrored)) mirrored = i;
        axes.axis[mirrored] = -axes.axis[mirrored];
    }
    return {narrow(transform.origin), quaternion_of(basis_towards(axes.axis[0], axes.axis[1]))};
}

Placed3 fit_box(const Model& model) {
    // Some edge of a triangle runs along an edge of the box, however the box was turned before it was saved.
    constexpr std::size_t most_tries = 12;
    for (const Triangle& triangle :
         List<Triangle>(model.triangles).first(std::min(model.triangles.size(), most_tries))) {
        const auto corner = [&](int i) { return widen(model.vertices[triangle[i % 3]]); };
        for (int i = 0; i < 3; ++i) {
            const Basis<3> basis = basis_towards(corner(i + 1) - corner(i), corner(i + 2) - corner(i));
            const Bounds<3> bounds = bounds_along(basis, model.vertices);
            const DVec3 size = bounds.max - bounds.min, centre = (bounds.min + bounds.max) * 0.5;
            unsigned corners_met = 0;
            for (const Vec3 vertex : model.vertices) {
                const DVec3 arm = basis.to_local(widen(vertex)) - centre;
                if (length(absolute(arm) - size * 0.5) <= 1e-3 * length(size))
                    corners_met |= 1U << ((arm[0] > 0) + 2 * (arm[1] > 0) + 4 * (arm[2] > 0));
            }
            if (corners_met == 0xFF) return {box(narrow(size)), narrow(basis.to_world(centre)), quaternion_of(basis)};
        }
    }
    return {convex(model.vertices)};
}

Placed3 fit_sphere(const Model& model) {
    const DVec3 centre = centre_of(model);
    double radius = 0;
    for (const Vec3 vertex : model.vertices) radius = std::max(radius, length(widen(vertex) - centre));
    if (!lie_around(model.vertices, {centre, Basis<3>::identity()}, 0, radius)) return {convex(model.vertices)};
    return {sphere(narrow(radius)), narrow(centre)};
}

Placed3 fit_capsule(const Model& model) {
    const DVec3 centre = centre_of(model), axis = longest_axis(model, centre);
    const Basis<3> around = basis_towards(axis, unit_axis<3>(0));
    const Frame<3> frame{centre, {{around.axis[2], around.axis[0], around.axis[1]}}};
    double radius = 0, reach = 0;
    for (const Vec3 vertex : model.vertices) {
        radius = std::max(radius, length(flatten(widen(vertex) - centre, axis)));
        reach = std::max(reach, std::abs(dot(widen(vertex) - centre, axis)));
    }
    reach = std::max(reach, radius);
    if (!lie_around(model.vertices, frame, reach - radius, radius)) return {convex(model.vertices)};
    return {capsule(narrow(radius), 2 * narrow(reach)), narrow(centre), quaternion_of(frame.basis)};
}

std::vector<Placed3> fit_hulls(const Model& model) {
    std::vector<std::uint32_t> leader(model.vertices.size());
    std::iota(leader.begin(), leader.end(), 0U);
    const auto leader_of = [&](std::uint32_t i) -> auto& {
        return leader[i];
    };
    for (const Triangle& triangle : model.triangles)
        for (const std::uint32_t corner : triangle) join_in(leader_of, triangle[0], corner);
    std::map<std::uint32_t, std::vector<Vec3>> pieces;
    for (std::uint32_t i = 0; i < leader.size(); ++i) pieces[root_in(leader_of, i)].push_back(model.vertices[i]);
    std::vector<Placed3> hulls;
    hulls.reserve(pieces.size());
    for (const auto& piece : pieces) hulls.push_back({convex(piece.second)});
    return hulls;
}

}  // namespace graze::io
