#include "support/shapes.hpp"

#include <cstdio>

#include "convex/hull.hpp"
#include "shape/pieces.hpp"

namespace graze::test {

using namespace detail;

Soup lumpy_ball(Random& random, int rings, double roughness) {
    Soup soup{{{0, 1, 0}, {0, -1, 0}}, {}};
    const auto around = static_cast<std::uint32_t>(2 * rings), last = static_cast<std::uint32_t>(rings - 2);
    for (std::uint32_t ring = 0; ring <= last; ++ring)
        for (std::uint32_t i = 0; i < around; ++i) {
            const SineCosine down = sine_cosine(pi * (ring + 1) / rings), round = sine_cosine(2 * pi * i / around);
            const DVec3 unit{down.sine * round.cosine, down.cosine, down.sine * round.sine};
            soup.vertices.push_back(narrow(unit * (1 + random.real(-roughness, roughness))));
            const std::uint32_t a = 2 + ring * around + i, b = 2 + ring * around + (i + 1) % around;
            if (ring == 0) soup.triangles.push_back({0, b, a});
            soup.triangles.push_back({a, b, ring == last ? 1 : a + around});
            if (ring != last) soup.triangles.push_back({b, b + around, a + around});
        }
    return soup;
}

Soup cube_soup(Vec3 half) {
    Soup soup;
    for (int i = 0; i < 8; ++i)
        soup.vertices.emplace_back(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z);
    for (const std::uint32_t axis : {1U, 2U, 4U}) {
        const std::uint32_t u = axis * 2 % 7, v = axis * 4 % 7;
        for (const std::uint32_t side : {0U, axis})
            soup.triangles.insert(soup.triangles.end(),
                                  {{side, side + u, side + u + v}, {side, side + u + v, side + v}});
    }
    return soup;
}

std::vector<Vec2> star(Random& random, int count) {
    std::vector<Vec2> points;
    for (int i = 0; i < count; ++i) {
        const auto [sine, cosine] = sine_cosine(2 * pi * (i + widen(random.real(0, 0.4))) / count);
        points.push_back(narrow(DVec2{cosine, sine} * random.real(0.4, 2)));
    }
    return points;
}

template <int D>
float ShapeMaker<D>::number(double low, double high) {
    const float value = random.real(low, high);
    return aligned ? std::round(value * 4) / 4 : value;
}

template <int D>
Vec<D> ShapeMaker<D>::point(double reach) {
    Vec<D> p;
    for (int i = 0; i < D; ++i) p[i] = aligned && random.chance(0.3) ? 0 : number(-reach, reach);
    return p;
}

template <int D>
Vec<D> ShapeMaker<D>::direction() {
    if (!aligned) return random.direction<D>();
    Vec<D> way;
    for (int i = random.below(D); i < D; ++i) way[random.below(D)] = random.chance(0.5) ? 1 : -1;
    return way;
}

template <int D>
Rotation<D> ShapeMaker<D>::rotation() {
    if (!aligned) return random.rotation<D>();
    const float angle = random.chance(0.6) ? 0 : narrow(pi / 2 * random.below(4));
    if constexpr (D == 2)
        return angle;
    else
        return axis_angle(narrow(unit_axis<3>(random.below(3))), angle);
}

template <int D>
Shape<D> ShapeMaker<D>::convex_shape(int kind) {
    const float radius = number(0, 1), height = number(0, 2);
    if (kind == 1) return box(narrow(absolute(widen(point(2))) + splat<D>(radius)));
    if (kind == 2) return capsule(radius, 2 * radius + height);
    if (kind == 3) {
        const Shape<D> hull = convex(random_points(*this, 1 + random.below(10), 1.2), height < 0.6f ? radius / 2 : 0);
        return random.chance(0.3) ? hull.scaled(narrow(splat<D>(-0.5) + unit_axis<D>(1) * 2)) : hull;
    }
    if (kind == 4) return plane(direction());
    const float top = kind < 5 || random.chance(0.3) ? 0 : number(0, 1);
    if (kind == 5) return tapered_capsule(radius, top, 2 * std::max(radius, top) + height);
    if constexpr (D == 2)
        return circle(radius);
    else
        return kind == 0 ? sphere(radius) : tapered_cylinder(radius, kind == 6 ? radius : top, height);
}

template <>
Shape2 ShapeMaker<2>::concave_shape(int kind) {
    if (kind == 0 && aligned) {
        const float notch = number(-0.5, 0.75);
        return polygon({{-1, -1}, {0, -1}, {1.5, -1}, {1.5, 1}, {0.5, 1}, {0.5, notch}, {0, notch}, {0, 1}, {-1, 1}});
    }
    if (kind == 0) return polygon(star(random, 4 + random.below(10)));
    if (kind == 1) {
        const bool loop = random.chance(0.5);
        return chain(random_points(*this, 2 + random.below(8), 2), {.loop = loop});
    }
    const int columns = 1 + random.below(10);
    std::vector<std::uint16_t> cells(columns * (1 + random.below(5)));
    for (std::uint16_t& cell : cells) cell = std::array{0, 0, 1, 1, 1, 1, 2, 3}[random.below(8)];
    cells[0] = 1;
    const std::vector<Vec2> slope{{0, 0}, {1, 0}, {1, 1}}, slab{{0, 0}, {1, 0}, {1, 0.5}, {0, 0.5}};
    const Vec2 cell_size{number(0.25, 0.8), number(0.25, 0.8)};
    return tiles(columns, cells, cell_size, {Tile{}, Tile{.outline = slope}, Tile{.outline = slab}});
}

template <>
Shape3 ShapeMaker<3>::concave_shape(int kind) {
    if (kind == 0) {
        const int columns = 2 + random.below(9);
        std::vector<float> heights(columns * (2 + random.below(2)));
        for (float& height : heights) height = aligned && random.chance(0.6) ? 0 : number(-0.5, 0.5);
        std::vector<std::uint32_t> holes;
        const double share = random.chance(0.5) ? 0 : 0.3;
        for (std::uint32_t cell = 1; cell < (columns - 1) * (heights.size() / columns - 1); ++cell)
            if (random.chance(share)) holes.push_back(cell);
        return heightfield(columns, heights, {number(0.25, 1), number(0.25, 1)}, {.holes = holes});
    }
    Soup soup = aligned ? cube_soup({number(0.25, 1), number(0.25, 1), 1}) : lumpy_ball(random, 3, 0.4);
    if (kind == 1 && random.chance(0.5)) soup.vertices = random_points(*this, 14, 1.5);
    const Shape3 made = mesh(soup.vertices, soup.triangles, {.solid = kind == 2});
    return random.chance(0.3) ? made.scaled({-1.5, 0.5, 1}) : made;
}

template <int D>
Shape<D> ShapeMaker<D>::compound_shape() {
    std::vector<Placed<D>> parts(1 + random.below(4));
    bool holds_plane = false;  // two could fill all space, and leave no surface to test
    for (Placed<D>& part : parts) {
        const int kind = random.below(random.chance(0.2) ? kind_count : 4);
        part = {shape(kind), point(1), rotation()};
        if (has_plane(part.shape) && std::exchange(holds_plane, true)) part.shape = shape(1);
    }
    return compound(parts);
}

template <int D>
Shape<D> ShapeMaker<D>::shape(int kind) {
    const Shape<D> made = kind < convex_kind_count ? convex_shape(kind)
                          : kind == kind_count - 1 ? compound_shape()
                                                   : concave_shape(kind - convex_kind_count);
    return random.chance(0.1) ? made.scaled(narrow(splat<D>(0.5))) : made;
}

template <int D>
void show(const char* name, Vec<D> vector) {
    if (!only_case()) return;
    std::printf("%s", name);
    for (int i = 0; i < D; ++i) std::printf(" %.9g", vector[i]);
    std::printf("\n");
}

template <int D>
void show(const Placed<D>& placed) {
    if (!only_case()) return;
    std::printf("shape of kind %d\n", static_cast<int>(placed.shape.kind()));
    const auto show_piece = [](const Convex<D>& piece) {
        std::printf(" part %u, element %u: core %d, radius %.9g\n", piece.piece.part, piece.piece.element,
                    static_cast<int>(piece.core), piece.radius);
        show("  origin", narrow(piece.frame.origin));
        show("  size", narrow(piece.size));
        for (const DVec<D>& axis : piece.frame.basis.axis) show("  axis or corner", narrow(axis));
        if (piece.hull)
            for (const DVec<D>& vertex : piece.hull->vertices) show("  vertex", narrow(vertex));
        return true;
    };
    for_each_piece(placed.shape, frame_of<D>(placed.position, placed.rotation), Bounds<D>::everything(), show_piece);
}

template void show(const char*, Vec2);
template void show(const char*, Vec3);
template void show(const Placed2&);
template void show(const Placed3&);
template class ShapeMaker<2>;
template class ShapeMaker<3>;

}  // namespace graze::test
