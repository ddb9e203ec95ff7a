#include "io/map/figure.hpp"

namespace graze::io {
namespace {

using namespace detail;

bool is_upright(const Basis<2>& basis) {
    const auto& [x, y] = basis.axis;
    return (x[1] == 0 && y[0] == 0) || (x[0] == 0 && y[1] == 0);
}

bool about_equal(double a, double b) {
    return std::abs(a - b) <= 1e-9 * std::max(a, b);
}

/// Four quarters of an ellipse with these radii, pushed apart to fill `size`.
std::vector<DVec2> rounded_outline(const DVec2& size, const DVec2& radii, double pixels) {
    const int steps = static_cast<int>(std::clamp(std::ceil(1.12 * std::sqrt(pixels)), 4.0, 64.0));
    const DVec2 half = size * 0.5;
    std::vector<DVec2> points;
    for (const DVec2 side : {DVec2{1, 1}, DVec2{-1, 1}, DVec2{-1, -1}, DVec2{1, -1}}) {
        for (int i = 0; i <= steps; ++i) {
            const int step = side[0] == side[1] ? i : steps - i;
            const DVec2 ray = turned_by(90.0 * step / steps, {}).basis.axis[0];
            const DVec2 point = half + multiply(side, half - radii + multiply(radii, ray));
            if (points.empty() || !(point == points.back() || point == points.front())) points.push_back(point);
        }
    }
    return points;
}

}  // namespace

Affine<2> moved_by(const DVec2& offset) {
    return {offset, Basis<2>::identity()};
}

Affine<2> turned_by(double degrees, const DVec2& origin) {
    const double within_turn = std::remainder(degrees, 360);
    Basis<2> basis = basis_of_turn(within_turn * (pi / 180));
    if (std::remainder(within_turn, 90) == 0)
        for (DVec2& axis : basis.axis) axis = {std::round(axis[0]), std::round(axis[1])};
    return {origin, basis};
}

Figure Figure::within(const Affine<2>& outer) const {
    return {kind, size, points, outer.to_world(frame), source};
}

std::vector<DVec2> Figure::outline() const {
    std::vector<DVec2> corners = points;
    if (kind == Kind::box) corners = {{0, 0}, {size[0], 0}, size, {0, size[1]}};
    if (is_round()) {
        const DVec2 radii = kind == Kind::ellipse ? size * 0.5 : splat<2>(std::min(size[0], size[1]) * 0.5);
        const auto& [x, y] = frame.basis.axis;
        corners = rounded_outline(size, radii, std::max(length(x) * radii[0], length(y) * radii[1]));
    }
    for (DVec2& corner : corners) corner = frame.to_world(corner);
    return corners;
}

Bounds<2> Figure::bounds() const {
    Bounds<2> around = Bounds<2>::empty();
    for (const DVec2& corner : outline()) around = around.joined(corner);
    return around;
}

Placed2 Figure::shape(const DVec2& origin, double scale) const {
    const auto in_shape = [&](const DVec2& point) { return narrow((point - origin) * scale); };
    const auto& [x, y] = frame.basis.axis;
    const DVec2 sides{length(x) * size[0] * scale, length(y) * size[1] * scale};
    const Vec2 centre = in_shape(frame.to_world(size * 0.5));
    const bool is_square = std::abs(dot(x, y)) <= 1e-9 * length(x) * length(y);

    if (kind == Kind::box && is_upright(frame.basis))
        return {box(narrow(absolute(frame.basis.to_world(size)) * scale)), centre};
    if (kind == Kind::box && is_square) return {box(narrow(sides)), centre, narrow(angle_of(x[0], x[1]))};
    if (kind == Kind::ellipse && is_square && about_equal(sides[0], sides[1]))
        return {circle(narrow(sides[0] / 2)), centre};
    if (kind == Kind::capsule && is_square && about_equal(length(x), length(y))) {
        const double radius = std::min(sides[0], sides[1]) / 2, height = std::max(sides[0], sides[1]);
        const DVec2 along = normalize_or(sides[0] > sides[1] ? x : y, DVec2{});
        if (along[0] == 0) return {capsule(narrow(radius), narrow(height)), centre};
        const Vec2 end = narrow(along * (height / 2 - radius));
        return {capsule(-end, end, narrow(radius)), centre};
    }

    std::vector<Vec2> corners;
    for (const DVec2& corner : outline()) corners.push_back(in_shape(corner));
    return {kind == Kind::polyline ? chain(corners) : kind == Kind::polygon ? polygon(corners) : convex(corners)};
}

void move_corners(Figure& figure, const std::vector<DVec2>& outline) {
    if (outline == figure.outline()) return;
    Figure moved{figure.kind == Figure::Kind::polyline ? figure.kind : Figure::Kind::polygon, {}, outline};
    moved.source = figure.source;
    if (figure.kind == Figure::Kind::box && is_upright(figure.frame.basis)) {
        const Bounds<2> bounds = moved.bounds();
        moved = {Figure::Kind::box, bounds.max - bounds.min, {}, moved_by(bounds.min), figure.source};
    }
    if (moved.shape({}, 1).shape) figure = std::move(moved);
}

}  // namespace graze::io
