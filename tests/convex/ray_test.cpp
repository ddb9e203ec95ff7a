#include "convex/ray.hpp"

#include "convex/core.hpp"
#include "convex/pieces.hpp"

namespace graze::test {
namespace {

GRAZE_PROPERTY(Ray, AgreesWithDistancesAlongIt, 8000) {
    const Convex<D>& piece = scene.a;
    const DVec<D> direction = scene.direction();
    const DVec<D> aim =
        scene.random.chance(0.5) ? gap_of(piece, scene.b).point_a : anchor_of(piece) + scene.offset() * 0.5;
    const double back = scene.size * (scene.random.chance(0.1) ? 1024 : 2 * scene.random.below(3));
    const DVec<D> origin = aim - direction * back;
    const double tolerance = 50 * scene.tolerance, start = distance_to(piece, origin);
    const auto distance_at = [&](double along) { return distance_to(piece, origin + direction * along); };
    RaySpan<D> span{};
    const bool hit = find_ray_span(origin, direction, piece, tolerance, span);
    // Growing a piece moves a sharp corner by more than the tolerance.
    const double rim = 200 * tolerance;
    for (int i = -8; i <= 8; ++i) {
        const double along = std::max(back + scene.size * i / 4, 0.0), distance = distance_at(along);
        if (!hit) {
            ASSERT_GT(distance, piece.core == Core::half_space ? -tolerance : 0);
        } else if (distance < -rim) {
            ASSERT_TRUE(span.enters || span.exit == beyond);
            ASSERT_TRUE(span.entry <= along && along <= span.exit);
        } else if (distance > rim) {
            ASSERT_TRUE(along < span.entry || span.exit < along || span.exit == beyond);
        }
    }
    if (!hit) return;
    ASSERT_TRUE(0 <= span.entry && span.entry <= span.exit && is_unit(span.normal));
    if (span.start == RayStart::inside) {
        ASSERT_TRUE(start < 0 && span.enters && span.entry == 0);
    } else if (span.start == RayStart::on_surface) {
        ASSERT_TRUE(start >= -1.01 * tolerance && start < rim && span.entry == 0);
    } else {
        ASSERT_GT(start, 0.99 * tolerance);
        if (span.entry > 1e4 * scene.size) return;
        const Convex<D> entry = Convex<D>::point(origin + direction * span.entry);
        const double allowed = span.enters ? scene.tolerance : rim;
        ASSERT_NEAR(distance_at(span.entry), 0, allowed);
        ASSERT_NEAR(plain_separation(piece, entry, span.normal), 0, allowed);
        ASSERT_LE(dot(span.normal, direction), span.enters ? 0 : 1e-6);
    }
    if (span.enters && span.exit < 1e4 * scene.size) {
        ASSERT_NEAR(distance_at(span.exit), 0, scene.tolerance);
    }
}

GRAZE_PROPERTY(Ray, IsFiniteForAnyFloats, 10000) {
    scene.make_extreme();
    const auto vector = [&] { return per_axis<D>([&](int) { return scene.extreme(); }); };
    const DVec<D> origin = vector(), direction = normalize_or(vector(), unit_axis<D>(0));
    RaySpan<D> span{};
    if (find_ray_span(origin, direction, scene.a, std::abs(scene.extreme()), span)) {
        ASSERT_TRUE(0 <= span.entry && span.entry <= span.exit && span.exit <= beyond && is_unit(span.normal));
    }
}

GRAZE_PROPERTY(Ray, NeverLeaksBetweenFacets, 4000) {
    const DVec<D> shared = scene.offset(), across = scene.direction(), origin = shared + across * (scene.size * 300);
    const DVec<D> side = perpendicular(across) * scene.size;
    DVec<D> rim[3] = {side, -side, -side};
    if constexpr (D == 3) rim[1] += cross(across, side), rim[2] -= cross(across, side);
    for (DVec<D>& corner : rim) corner += shared + across * (scene.size * scene.random.real(-1, 1));
    const DVec<D> aim = D == 3 && scene.random.chance(0.5) ? (shared + rim[0]) * 0.5 : shared;
    bool entered = false;
    for (int i = 0; i < D; ++i) {
        Convex<D> facet = Convex<D>::segment(shared, rim[i]);
        if constexpr (D == 3) facet = triangle_piece(shared, rim[i], rim[(i + 1) % 3]);
        RaySpan<D> span{};
        entered |= find_ray_span(origin, normalize_or(aim - origin, {}), facet, 0, span) && span.enters;
    }
    ASSERT_TRUE(entered);
}

TEST(Ray, FindsASmallBallKilometresAway) {
    RaySpan<3> span{};
    ASSERT_TRUE(find_ray_span<3>({-5000, 0.03, 0}, {1, 0, 0}, Convex<3>::point({}, 0.05), 0, span));
    EXPECT_NEAR(span.entry, 4999.96, 1e-11);
    EXPECT_NEAR(span.normal[1], 0.6, 1e-12);
}

TEST(Ray, TellsRunningAlongAFaceFromEntering) {
    const Convex<2> tile = box_at<2>({0.5, 0.5}, {0.5, 0.5});
    RaySpan<2> span{};
    ASSERT_TRUE(find_ray_span<2>({1 + 1e-7, 5}, {0, -1}, tile, 1e-6, span));
    EXPECT_FALSE(span.enters);
    EXPECT_NEAR(span.entry, 4, 1e-12);
    EXPECT_NEAR(span.exit, 5, 1e-12);
    EXPECT_TRUE(span.normal == unit_axis<2>(1));
    for (const double way : {-1.0, 1.0}) {
        ASSERT_TRUE(find_ray_span<2>({0.5, 1}, {0, way}, tile, 1e-6, span));
        EXPECT_EQ(span.start, RayStart::on_surface);
        EXPECT_EQ(span.enters, way < 0);
        EXPECT_TRUE(span.normal == unit_axis<2>(1));
    }
}

}  // namespace
}  // namespace graze::test
