#include "convex/pieces.hpp"

#include <sstream>

namespace graze::test {

namespace {

template <int D>
const std::vector<Hull<D>>& hulls() {
    static const std::vector<Hull<D>> pool = [] {
        Random random(5);
        std::vector<Hull<D>> made;
        made.reserve(200);
        for (int i = 0; i < 200; ++i) made.push_back(build_hull<D>(random_points<D>(random, i % 10 ? 24 : 200)));
        return made;
    }();
    return pool;
}

template <int D>
double plain_extent(const Convex<D>& piece, const DVec<D>& direction) {
    if (piece.core == Core::half_space)
        return length(direction - piece.plane_normal()) < 1e-13 ? dot(piece.frame.origin, direction) : infinity;
    double most = -infinity;
    for (const DVec<D>& corner : corners_of(piece)) most = std::max(most, dot(corner, direction));
    if (piece.core == Core::cylinder) {
        const DVec<D> local = piece.frame.basis.to_local(direction);
        most = dot(piece.frame.origin, direction) + piece.size[0] * std::hypot(local[0], local[D - 1]) +
               piece.size[1] * std::abs(local[1]);
    }
    if (piece.core == Core::cone || piece.core == Core::drop) {  // the further of its two ends
        const DVec<D> local = piece.frame.basis.to_local(direction);
        const bool is_cone = piece.core == Core::cone;
        const double reach = is_cone ? std::hypot(local[0], local[D - 1]) : 1, rise = piece.size[1] * local[1];
        const double bottom = std::max(piece.size[0], 0.0);
        const double top = is_cone ? piece.size[D - 1] : std::max(-piece.size[0], 0.0);
        most = dot(piece.frame.origin, direction) + std::max(bottom * reach - rise, top * reach + rise);
    }
    return most + piece.radius;
}

template <int D>
std::ostream& operator<<(std::ostream& out, const DVec<D>& v) {
    for (int i = 0; i < D; ++i) out << (i ? ", " : " {") << v[i];
    return out << "}";
}

}  // namespace

template <int D>
std::vector<Vec<D>> random_points(Random& random, int most) {
    const int kind = random.below(8), count = 1 + random.below(most), sides = 3 + count / 2;
    const Rotation<D> rotation = random.chance(0.3) ? random.rotation<D>() : Rotation<D>{};
    std::vector<Vec<D>> points(count);
    for (int i = 0; i < count; ++i) {
        Vec<D> point = kind == 0 ? random.direction<D>() : random.point<D>(-1, 1);
        if (kind == 2 || kind == 3)
            for (int axis = 0; axis < D; ++axis) point[axis] = std::round(point[axis] * (kind == 2 ? 1.0F : 2.0F));
        if (kind == 4) point[1] = 0;
        if (kind == 5 && count % 4 == 0) point = narrow(splat<D>(point[0]));
        if (kind >= 6) {  // a prism or a cone
            const Vec2 rim = rotate(static_cast<float>(2 * pi * (i % sides) / sides), Vec2{1, 0});
            point[D - 1] = i < sides ? -0.5F : 0.5F;
            point.x = kind == 7 && i >= sides ? 0 : rim.x;
            point.y = kind == 7 && i >= sides ? 0 : rim.y;
        }
        points[i] = rotate(rotation, point);
    }
    return points;
}

template <int D>
Scene<D>::Scene(int seed) : random(static_cast<std::uint64_t>(seed) * 7919 + D), seed_(seed) {
    const std::vector<Core> plain = plain_cores<D>(), tapered{Core::drop, D == 2 ? Core::drop : Core::cone};
    std::vector<Core> firsts = seed < 0 ? tapered : plain, seconds = plain;
    if (seed < 0) seconds.insert(seconds.end(), tapered.begin(), tapered.end());
    if (seed < 0 && random.chance(0.5)) firsts.swap(seconds);
    const auto turn = static_cast<std::size_t>(std::abs(seed));
    on_grid_ = random.chance(0.55);
    shared_basis_ = random.chance(0.3) ? basis_of(random.rotation<D>()) : Basis<D>::identity();
    size = random.chance(0.3) ? std::ldexp(1, random.below(21) - 10) : 1;
    const double ratio = random.chance(0.15) ? std::ldexp(1, -random.below(14)) : 1;
    const bool a_is_small = random.chance(0.5);
    a = piece(firsts[turn % firsts.size()], a_is_small ? size * ratio : size);
    b = piece(seconds[turn / firsts.size() % seconds.size()], a_is_small ? size : size * ratio);
    if (a.core == Core::half_space && b.core == Core::half_space) b.frame.basis.axis[0] = -a.plane_normal();
    b = translated(b, offset());

    // Bring some exactly into touch, and some to a hair from it.
    if (random.chance(0.3)) {
        const Gap<D> gap = gap_of(a, b);
        double left = 0;
        if (!random.chance(0.5)) {
            left = random.real(-1, 1);
            left *= std::ldexp(size, -random.below(44));
        }
        b = translated(b, gap.normal * (left - gap.distance));
    }
    const DVec<D> place = random.chance(0.2) ? widen(random.point<D>(-1e4, 1e4)) : DVec<D>{};
    a = translated(a, place);
    b = translated(b, place);
    tolerance = 2e-8 * size + 1e-14 * length(place);
}

template <int D>
double Scene<D>::number(double low, double high) {
    const double value = random.real(low, high);
    return on_grid_ ? std::round(2 * value) / 2 : value;
}

template <int D>
DVec<D> Scene<D>::offset() {
    return shared_basis_.to_world(per_axis<D>([&](int) { return number(-1.5, 1.5) * size; }));
}

template <int D>
DVec<D> Scene<D>::direction() {
    return normalize_or(offset(), unit_axis<D>(0));
}

template <int D>
Basis<D> Scene<D>::basis() {
    if (!on_grid_) return basis_of(random.rotation<D>());
    DTurn<D> axis;
    if constexpr (D == 2)
        axis = 1;
    else
        axis = random.chance(0.8) ? unit_axis<3>(random.below(3)) : direction();
    switch (random.below(6)) {
        case 0: return shared_basis_.to_world(basis_of_turn(axis * (pi / 4 * random.below(8))));
        case 1: return shared_basis_.to_world(basis_of(turned(Rotation<D>{}, axis * (pi / 2 * random.below(4)))));
        case 2: return shared_basis_.to_world(basis_of_turn(axis * std::ldexp(1, -random.below(50))));
        default: return shared_basis_;
    }
}

template <int D>
Convex<D> Scene<D>::piece(Core core, double scale) {
    Convex<D> made = Convex<D>::of(core, {{}, basis()}, {}, 0);
    if (core == Core::half_space) return Convex<D>::half_space({}, made.frame.basis.axis[random.below(D)]);
    if (random.chance(core <= Core::segment ? 0.7 : 0.15)) made.radius = number(0, 1) * scale;
    if (core == Core::segment || core == Core::triangle) {
        const Basis<D> turn = made.frame.basis;
        for (DVec<D>& corner : made.frame.basis.axis)
            corner = turn.to_world(per_axis<D>([&](int) { return number(-1, 1) * scale; }));
        if (core == Core::triangle && random.chance(0.1)) {  // a sliver
            const DVec<D> between = (made.corner(0) + made.corner(1)) * 0.5;
            made.frame.basis.axis[D - 1] = between + (made.corner(D - 1) - between) * std::ldexp(1, -random.below(60));
        }
    } else if (core == Core::hull) {
        made.hull = &hulls<D>()[random.below(200)];
        const bool stretched = random.chance(0.3);
        made.size = per_axis<D>([&](int) {
            if (!stretched) return scale;
            const double stretch = number(0.3, 1.5);
            return stretch * (random.chance(0.5) ? scale : -scale);
        });
    } else if (core != Core::point) {
        made.size = per_axis<D>([&](int) { return number(0.15, 1.2) * scale; });
        if (core == Core::cylinder || (core == Core::cone && random.chance(0.5))) made.size[D - 1] = 0;
        if (core == Core::cone && random.chance(0.3)) std::swap(made.size[0], made.size[D - 1]);
        if (core == Core::drop) {  // its tip is not inside its ball
            const double sign = random.chance(0.5) ? 1 : -1;
            made.size =
                unit_axis<D>(0) * (sign * std::min(made.size[0], 2 * made.size[1])) + unit_axis<D>(1) * made.size[1];
            made.radius = random.chance(0.7) ? number(0, 1) * scale : 0;
        }
    }
    return made;
}

template <int D>
double Scene<D>::extreme() {
    constexpr int exponents[] = {-149, -126, -60, 0, 60, 127};
    const int exponent = random.chance(0.7) ? exponents[random.below(6)] : random.below(277) - 149;
    return random.chance(0.2) ? 0 : widen(narrow(std::ldexp(random.real(-2, 2), exponent)));
}

template <int D>
void Scene<D>::make_extreme() {
    const auto vector = [&] { return per_axis<D>([&](int) { return extreme(); }); };
    for (Convex<D>* piece : {&a, &b}) {
        if (random.chance(0.5)) piece->frame.origin = vector();
        if (piece->core == Core::half_space) continue;
        if (random.chance(0.3)) piece->radius = std::abs(extreme());
        if (piece->core == Core::segment || piece->core == Core::triangle) {
            for (DVec<D>& corner : piece->frame.basis.axis) corner = vector();
        } else if (piece->core != Core::point) {
            piece->size = highest(absolute(vector()), splat<D>(piece->core == Core::hull ? 0x1p-149 : 0));
        }
    }
}

template <int D>
std::string Scene<D>::describe() const {
    std::ostringstream out;
    out.precision(17);
    out << D << "D, seed " << seed_;
    for (const Convex<D>* piece : {&a, &b}) {
        out << "\ncore " << static_cast<int>(piece->core) << ", radius " << piece->radius << ", size" << piece->size
            << ", at" << piece->frame.origin << ", axes";
        for (const DVec<D>& axis : piece->frame.basis.axis) out << axis;
    }
    return out.str();
}

template <int D>
std::vector<DVec<D>> corners_of(const Convex<D>& piece) {
    std::vector<DVec<D>> corners;
    if (piece.core == Core::point) corners = {piece.frame.origin};
    if (piece.core == Core::segment) corners = {piece.corner(0), piece.corner(1)};
    if (piece.core == Core::triangle) corners = {piece.corner(0), piece.corner(1), piece.corner(D - 1)};
    if (piece.core == Core::box)
        for (int bits = 0; bits < 1 << D; ++bits)
            corners.push_back(piece.frame.to_world(
                per_axis<D>([&](int i) { return bits >> i & 1 ? piece.size[i] : -piece.size[i]; })));
    if (piece.core == Core::hull)
        for (const DVec<D>& vertex : piece.hull->vertices)
            corners.push_back(piece.frame.to_world(multiply(vertex, piece.size)));
    return corners;
}

template <int D>
double plain_separation(const Convex<D>& a, const Convex<D>& b, const DVec<D>& direction) {
    return -plain_extent(a, direction) - plain_extent(b, -direction);
}

template class Scene<2>;
template class Scene<3>;
template std::vector<Vec2> random_points(Random&, int);
template std::vector<Vec3> random_points(Random&, int);
template std::vector<DVec2> corners_of(const Convex<2>&);
template std::vector<DVec3> corners_of(const Convex<3>&);
template double plain_separation(const Convex<2>&, const Convex<2>&, const DVec2&);
template double plain_separation(const Convex<3>&, const Convex<3>&, const DVec3&);

}  // namespace graze::test
