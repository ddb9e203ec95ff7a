#include "shape/one_piece.hpp"

#include "base/assert.hpp"
#include "base/float_mode.hpp"
#include "base/hash.hpp"
#include "shape/refusal.hpp"

namespace graze::detail {

template <int D>
void finish_piece(const Shape<D>& shape, Convex<D>& piece) {
    GRAZE_ASSERT(shape.kind() > ShapeKind::cylinder && is_one_piece(shape));
    Frame<D>& frame = piece.frame;
    if (shape.kind() == ShapeKind::tapered_cylinder) {
        piece.core = Core::cone;
        return;
    }
    if (shape.kind() == ShapeKind::tapered_capsule) {
        piece.core = Core::drop;
        frame.origin += frame.basis.axis[1] * (piece.size[0] / 2);
        piece.size[1] = max_of(piece.size[1] - std::abs(piece.size[0]) / 2, std::abs(piece.size[0]) / 2);
        return;
    }
    if (shape.kind() == ShapeKind::plane) {
        piece.core = Core::half_space;
        frame.basis.axis[0] = frame.basis.to_world(piece.size / length(piece.size));
        return;
    }
    const Hull<D>& hull = geometry_of<HullGeometry<D>>(shape).hull;
    if (hull.rank > 1) {
        piece.core = Core::hull;
        piece.hull = &hull;
        return;
    }
    // Points and segments have quicker tests than hulls.
    const DVec<D> first = frame.to_world(multiply(hull.vertices.front(), piece.size));
    const DVec<D> last = frame.to_world(multiply(hull.vertices.back(), piece.size));
    piece.core = hull.rank == 0 ? Core::point : Core::segment;
    frame.origin = first;
    if (hull.rank == 1) frame.basis = {{first, last}};
}
template void finish_piece(const Shape<2>&, Convex<2>&);
template void finish_piece(const Shape<3>&, Convex<3>&);

namespace {

template <int D>
Shape<D> make_ball(const char* what, float radius) {
    const StandardFloatMode mode;
    if (const Refusal refusal = check_size(what, radius)) return refusal;
    return shape_of<D>({.radius = radius, .kind = ShapeKind::ball});
}

template <int D>
Shape<D> make_box(Vec<D> size) {
    const StandardFloatMode mode;
    constexpr const char* names[] = {"box: the width", "box: the height", "box: the depth"};
    ShapeData data{.kind = ShapeKind::box};
    for (int i = 0; i < D; ++i) {
        if (const Refusal refusal = check_size(names[i], size[i])) return refusal;
        data.size[i] = size[i] / 2;
    }
    return shape_of<D>(data);
}

template <int D>
Shape<D> make_capsule(float radius, float height) {
    const StandardFloatMode mode;
    if (const Refusal refusal = check_size("capsule: the radius", radius)) return refusal;
    if (const Refusal refusal = check_size("capsule: the height", height)) return refusal;
    if (height / 2 < radius) return Refusal("capsule: the height, from tip to tip, is less than the diameter");
    return shape_of<D>({.size = {0, height / 2 - radius, 0}, .radius = radius, .kind = ShapeKind::capsule});
}

Refusal check_taper(const char* name, float bottom, float top, float height) {
    if (Refusal refusal = check_size(text_of(name, ": the bottom radius").c_str(), bottom)) return refusal;
    if (Refusal refusal = check_size(text_of(name, ": the top radius").c_str(), top)) return refusal;
    return check_size(text_of(name, ": the height").c_str(), height);
}

template <int D>
Shape<D> make_tapered_capsule(float bottom, float top, float height) {
    const StandardFloatMode mode;
    if (const Refusal refusal = check_taper("tapered_capsule", bottom, top, height)) return refusal;
    if (height / 2 < max_of(bottom, top))
        return Refusal("tapered_capsule: the height, from tip to tip, is less than the larger diameter");
    const float radius = min_of(bottom, top);
    return shape_of<D>({.size = {bottom - top, height / 2 - radius, 0},
                        .radius = radius,
                        .kind = bottom == top ? ShapeKind::capsule : ShapeKind::tapered_capsule});
}

template <int D>
Shape<D> make_hull(const char* name, List<Vec<D>> points, float radius) {
    const StandardFloatMode mode;
    if (const Refusal refusal = check_points<D>(name, "point", points, 1)) return refusal;
    if (const Refusal refusal = check_size(text_of(name, ": the radius").c_str(), radius)) return refusal;

    auto* geometry = Counted::make<HullGeometry<D>>();
    geometry->hull = build_hull<D>(points);
    geometry->inner_radius = geometry->hull.inner_radius;
    geometry->piece_count = 1;
    for (const DVec<D>& vertex : geometry->hull.vertices) {
        geometry->enclose(vertex);
        Hasher hasher;
        hasher.add_float(narrow(vertex));
        geometry->hash += hasher.value();  // a sum, as the order of the points does not matter
    }
    Shape<D> shape = shape_of<D>(ShapeKind::convex, geometry);
    ShapeAccess::data(shape).radius = radius;
    return shape;
}

template <int D>
Shape<D> make_plane(Vec<D> normal) {
    const StandardFloatMode mode;
    if (!is_finite(normal)) return Refusal("plane: the normal is not finite");
    if (normal == Vec<D>{}) return Refusal("plane: the normal is zero");
    return shape_of<D>({.size = {normal.x, normal.y, D == 3 ? normal[2] : 0}, .kind = ShapeKind::plane});
}

}  // namespace

}  // namespace graze::detail

namespace graze {

using namespace detail;

Shape2 circle(float radius) {
    return make_ball<2>("circle: the radius", radius);
}
Shape3 sphere(float radius) {
    return make_ball<3>("sphere: the radius", radius);
}

Shape2 box(float width, float height) {
    return make_box<2>({width, height});
}
Shape3 box(float width, float height, float depth) {
    return make_box<3>({width, height, depth});
}
Shape2 box(Vec2 size) {
    return make_box(size);
}
Shape3 box(Vec3 size) {
    return make_box(size);
}

Capsule::operator Shape2() const {
    return make_capsule<2>(radius, height).with_material(material);
}
Capsule::operator Shape3() const {
    return make_capsule<3>(radius, height).with_material(material);
}
Shape2 capsule(Vec2 a, Vec2 b, float radius) {
    return make_hull<2>("capsule", {a, b}, radius);
}
Shape3 capsule(Vec3 a, Vec3 b, float radius) {
    return make_hull<3>("capsule", {a, b}, radius);
}

Shape3 cylinder(float radius, float height) {
    const StandardFloatMode mode;
    if (const Refusal refusal = check_size("cylinder: the radius", radius)) return refusal;
    if (const Refusal refusal = check_size("cylinder: the height", height)) return refusal;
    return shape_of<3>({.size = {radius, height / 2, 0}, .kind = ShapeKind::cylinder});
}

Shape3 tapered_cylinder(float bottom_radius, float top_radius, float height) {
    const StandardFloatMode mode;
    if (const Refusal refusal = check_taper("tapered_cylinder", bottom_radius, top_radius, height)) return refusal;
    if (bottom_radius == top_radius) return cylinder(top_radius, height);
    return shape_of<3>({.size = {bottom_radius, height / 2, top_radius}, .kind = ShapeKind::tapered_cylinder});
}

Shape3 cone(float radius, float height) {
    const StandardFloatMode mode;
    if (const Refusal refusal = check_size("cone: the radius", radius)) return refusal;
    if (const Refusal refusal = check_size("cone: the height", height)) return refusal;
    return tapered_cylinder(radius, 0, height);
}

TaperedCapsule::operator Shape2() const {
    return make_tapered_capsule<2>(bottom_radius, top_radius, height).with_material(material);
}
TaperedCapsule::operator Shape3() const {
    return make_tapered_capsule<3>(bottom_radius, top_radius, height).with_material(material);
}

Shape2 convex(List<Vec2> points, float radius) {
    return make_hull<2>("convex", points, radius);
}
Shape3 convex(List<Vec3> points, float radius) {
    return make_hull<3>("convex", points, radius);
}

Shape2 plane(Vec2 normal) {
    return make_plane(normal);
}
Shape3 plane(Vec3 normal) {
    return make_plane(normal);
}

}  // namespace graze
