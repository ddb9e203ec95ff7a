// What must hold of every pair of shapes.
#include <set>

#include "collide/cases.hpp"
#include "collide/placed.hpp"
#include "collide/seams.hpp"
#include "convex/core.hpp"
#include "support/allocations.hpp"
#include "support/isa.hpp"

namespace graze::test {
namespace {

template <int D>
bool both_have_planes(const Placed<D>& a, const Placed<D>& b) {
    return has_plane(a.shape) && has_plane(b.shape);
}

GRAZE_TEST_2D_3D(Contact, AgreesWithEveryPairOfPieces) {
    for_each_pair<D>(2000, [](ShapeMaker<D>& maker, const Placed<D>& a, const Placed<D>& b) {
        if (both_have_planes(a, b)) return;
        const float margin = maker.number(0, 0.5);
        double least = infinity;
        std::size_t within_margin = 0;
        Piece first_a, first_b;
        const auto pieces_b = pieces_of(b);
        for (const Convex<D>& of_a : pieces_of(a))
            for (const Convex<D>& of_b : pieces_b) {
                Gap<D> gap;
                find_gap(of_a, of_b, infinity, gap);
                within_margin += narrow(gap.distance) <= margin;
                if (gap.distance < least) least = gap.distance, first_a = of_a.piece, first_b = of_b.piece;
            }
        const auto found = contact(a, b);
        ASSERT_TRUE(found);
        if (has_solid_mesh(a.shape) || has_solid_mesh(b.shape)) {
            EXPECT_LE(found->distance, std::max(narrow(least), 0.0f) + slack);
            return;
        }
        EXPECT_EQ(found->distance, narrow(least));
        EXPECT_TRUE(found->piece_a == first_a && found->piece_b == first_b);
        EXPECT_TRUE(contact(a, b, found->distance));
        EXPECT_FALSE(contact(a, b, found->distance - slack));
        std::vector<Manifold<D>> all;
        ASSERT_TRUE(manifolds(a, b, all, margin));
        EXPECT_LE(all.size(), within_margin);  // ghosts are left out, but never all
        EXPECT_EQ(all.empty(), within_margin == 0);
        EXPECT_EQ(static_cast<bool>(manifold(a, b, margin)), within_margin > 0);
    });
}

TEST(Contact, OfTwoBoxesIsThatOfTheirPieces) {
    on_every_isa([] {
        for_each_case<3>(2000, [](ShapeMaker<3>& maker, int /*number*/) {
            const auto any_box = [&] {
                const Vec3 size = narrow(absolute(widen(maker.point(3))));
                return Placed3{box(size).with_material(1 + maker.random.below(9)), maker.point(1.5), maker.rotation()};
            };
            Placed3 a = any_box();
            const Placed3 b = any_box();
            constexpr float odd[] = {NAN, INFINITY, -INFINITY, unlimited, -unlimited, 0, 1e-42F};
            float limit = maker.number(-1, 1), *const numbers[] = {&limit, &a.position.y, &a.rotation.x, &a.rotation.w};
            if (maker.random.chance(0.2)) {
                const float value = odd[maker.random.below(std::size(odd))];
                *numbers[maker.random.below(4)] = value;
            }
            const auto got = contact(a, b, limit), wanted = checked_contact(a, b, limit);
            ASSERT_EQ(got.error(), wanted.error());
            ASSERT_EQ(static_cast<bool>(got), static_cast<bool>(wanted));
            ASSERT_TRUE(got->distance == wanted->distance && got->normal == wanted->normal);
            ASSERT_TRUE(got->point_a == wanted->point_a && got->point_b == wanted->point_b);
            ASSERT_TRUE(got->piece_a == wanted->piece_a && got->piece_b == wanted->piece_b);
        });
    });
}

GRAZE_TEST_2D_3D(Contact, MirrorsWhenSwappedAndMatchesTheRelation) {
    for_each_pair<D>(3000, [](ShapeMaker<D>& maker, const Placed<D>& a, const Placed<D>& b) {
        const auto forth = contact(a, b), back = contact(b, a);
        const Relation found = *relation(a, b);
        ASSERT_EQ(static_cast<bool>(forth), static_cast<bool>(back));
        if (!forth) {
            EXPECT_TRUE(both_have_planes(a, b) && found == Relation::overlapping);
            return;
        }
        EXPECT_NEAR(forth->distance, back->distance, slack);
        EXPECT_NEAR(length(widen(forth->normal)), 1, 1e-6);
        EXPECT_AT(forth->point_b, forth->point_a + forth->distance * forth->normal);
        if (!maker.aligned && forth->distance > 0.01f) {
            EXPECT_LT(apart(forth->normal, -back->normal), 1e-3);
        }
        if (std::abs(forth->distance) > slack) {
            EXPECT_EQ(found, forth->distance > 0 ? Relation::separate : Relation::overlapping);
        }

        const ShapeAt<D> at_a{a.shape, frame_of<D>(a.position, a.rotation)};
        const ShapeAt<D> at_b{b.shape, frame_of<D>(b.position, b.rotation)};
        if (std::abs(forth->distance - 0.1f) > slack) {
            EXPECT_EQ(shapes_within(at_a, at_b, 0.1), forth->distance < 0.1f);
        }
    });
}

GRAZE_TEST_2D_3D(Contact, IsUnchangedByARigidMove) {
    for_each_pair<D>(2000, [](ShapeMaker<D>& maker, const Placed<D>& a, const Placed<D>& b) {
        if (both_have_planes(a, b)) return;  // facing planes stay parallel only to within rounding
        const bool far = maker.random.chance(0.3);
        const Vec<D> offset = maker.random.template point<D>(-1, 1) * (far ? 1e4f : 5);
        const DTurn<D> turn = turn_between(Rotation<D>{}, maker.random.template rotation<D>());
        const auto carried = [&](const Placed<D>& placed) {
            const DVec<D> position = basis_of_turn(turn).to_world(widen(placed.position)) + widen(offset);
            return Placed<D>{placed.shape, narrow(position), turned(placed.rotation, turn)};
        };
        const float before = distance_between(a, b), after = distance_between(carried(a), carried(b));
        const float tolerance = far ? 2e-3f : slack;  // the positions are rounded to a millimetre
        // The depth in a solid mesh goes by the triangle nearest to a piece's middle, and two may be as near.
        const float deepest = has_solid_mesh(a.shape) || has_solid_mesh(b.shape) ? 0 : -unlimited;
        EXPECT_NEAR(std::max(before, deepest), std::max(after, deepest), tolerance);
    });
}

GRAZE_TEST_2D_3D(Contact, DepthPartsConvexShapes) {
    for_each_case<D>(3000, [](ShapeMaker<D>& maker, int i) {
        const Placed<D> a = maker.placed(i % maker.convex_kind_count);
        const Placed<D> b = maker.placed(i / maker.convex_kind_count % maker.convex_kind_count);
        if (both_have_planes(a, b)) return;
        const auto found = contact(a, b);
        EXPECT_NEAR(distance_between(a, moved_by(b, {found->normal * -found->distance})), 0, slack);
        EXPECT_NEAR(closest_point(a, found->point_a)->distance, 0, slack);
        EXPECT_NEAR(closest_point(b, found->point_b)->distance, 0, slack);
    });
}

TEST(Contact, InASolidMeshHasItsPointsOnBothShapes) {
    constexpr int around = 20, across = 8;
    std::vector<Vec3> vertices;
    std::vector<Triangle> triangles;
    const auto corner = [](int i, int j) { return static_cast<std::uint32_t>(i % around * across + j % across); };
    for (int i = 0; i < around; ++i)
        for (int j = 0; j < across; ++j) {
            const Vec2 section = rotate(6.2831853f * static_cast<float>(j) / across, Vec2{0.55f, 0});
            const Vec2 ring = rotate(6.2831853f * static_cast<float>(i) / around, Vec2{1.6f + section.x, 0});
            vertices.push_back({ring.x, ring.y, section.y});
            triangles.push_back({corner(i, j), corner(i + 1, j), corner(i + 1, j + 1)});
            triangles.push_back({corner(i, j), corner(i + 1, j + 1), corner(i, j + 1)});
        }
    const Placed3 torus{mesh(vertices, triangles, {.solid = true})};
    for_each_case<3>(1000, [&](ShapeMaker<3>& maker, int i) {
        Placed3 piece = maker.placed(i % maker.convex_kind_count);
        if (has_plane(piece.shape)) return;
        const Vec2 ring = rotate(maker.number(0, 7), Vec2{1.6f, 0});
        piece.position = Vec3{ring.x, ring.y, 0} + maker.point(0.4);
        const auto found = contact(torus, piece);
        EXPECT_NEAR(closest_point(torus, found->point_a)->distance, 0, slack);
        EXPECT_NEAR(closest_point(piece, found->point_b)->distance, 0, slack);
    });
}

TEST(Contact, DepthPartsAConvexSolidMeshFromWhatIsInIt) {
    const Soup soup = cube_soup({2, 2, 2});
    const Placed3 cube{mesh(soup.vertices, soup.triangles, {.solid = true})};
    for (const Vec3 out : {Vec3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}})
        EXPECT_AT(contact(cube, {sphere(0.5f), 2 * out})->normal, out);
    for_each_case<3>(5000, [&](ShapeMaker<3>& maker, int i) {
        const Placed3 piece = maker.placed(i % maker.convex_kind_count);
        if (has_plane(piece.shape)) return;
        // What has no thickness is not inside with its middle on the surface.
        const Convex<3> convex = pieces_of(piece).front();
        if (closest_point(cube, narrow(center_of(convex)))->distance > (is_sheet(convex) ? -slack : 0)) return;
        const auto found = contact(cube, piece);
        const Placed3 parted = moved_by(piece, {found->normal * -found->distance});
        EXPECT_NEAR(distance_between({box(4, 4, 4)}, parted), 0, slack);
    });
}

// The move ends touching, or not at all, and nothing earlier overlaps.
template <int D>
void expect_first_touch(ShapeMaker<D>& maker, const Placed<D>& a, const Move<D>& move_a, const Placed<D>& b,
                        const Move<D>& move_b, const Result<SweepHit<D>>& hit) {
    const auto distance_at = [&](double fraction) {
        return distance_between(moved_by(a, move_a, fraction), moved_by(b, move_b, fraction));
    };
    show("a starts at", a.position), show("and moves by", move_a.translation);
    const float tolerance = 2 * slack, start = distance_at(0);
    if (hit && hit->inside) {
        EXPECT_LE(start, tolerance);
        EXPECT_EQ(hit->fraction, 0);
        return;
    }
    EXPECT_GE(start, -tolerance);
    const float end = hit ? hit->fraction : 1;
    for (int i = 0; i < 4; ++i) EXPECT_GE(distance_at(end * maker.random.real(0, 1)), -tolerance);
    EXPECT_GE(distance_at(end), -tolerance);
    if (!hit) return;
    EXPECT_LE(distance_at(end), tolerance);
    EXPECT_NEAR(length(widen(hit->normal)), 1, 1e-6);
    EXPECT_LE(closest_point(moved_by(a, move_a, end), hit->point)->distance, tolerance);
    EXPECT_LE(closest_point(moved_by(b, move_b, end), hit->point)->distance, tolerance);
}

GRAZE_TEST_2D_3D(Sweep, EndsTouching) {
    for_each_pair<D>(2000, [](ShapeMaker<D>& maker, const Placed<D>& near, const Placed<D>& b) {
        if (both_have_planes(near, b)) return;
        const Vec<D> way = maker.direction(), translation = way * maker.number(0, 8);
        const Placed<D> a = moved_by(near, {way * -maker.number(0, 5)});
        const auto hit = sweep(a, translation, b), mirrored = sweep(b, -translation, a);
        expect_first_touch<D>(maker, a, {translation}, b, {}, hit);
        if (maker.aligned) return;
        ASSERT_EQ(static_cast<bool>(hit), static_cast<bool>(mirrored));
        EXPECT_EQ(hit->inside, mirrored->inside);
        EXPECT_NEAR(hit->fraction, mirrored->fraction, slack);
        if (hit && !hit->inside) {
            EXPECT_LT(dot(widen(hit->normal), widen(way)), 0);
        }
    });
}

TEST(Sweep, IsOfferedEveryPairThatComesWithinTheMargin) {
    on_every_isa([] {
        for_each_pair<3>(600, [](ShapeMaker<3>& maker, const Placed3& a, const Placed3& b) {
            const DVec3 translation = widen(maker.point(4));
            const double margin = maker.number(0, 0.5) + 1e-7;
            const auto name = [](const Convex<3>& of_a, const Convex<3>& of_b) {
                return std::tuple(of_a.piece.part, of_a.piece.element, of_a.serial, of_b.piece.part, of_b.piece.element,
                                  of_b.serial);
            };
            std::set<decltype(name({}, {}))> offered;
            for_each_piece_pair<3>({a.shape, frame_of<3>(a.position, a.rotation)}, translation,
                                   {b.shape, frame_of<3>(b.position, b.rotation)}, margin, 1,
                                   [&](const Convex<3>& of_a, const Convex<3>& of_b) {
                                       offered.insert(name(of_a, of_b));
                                       return 1.0;
                                   });
            const auto pieces_b = pieces_of(b);
            for (const Convex<3>& of_a : pieces_of(a))
                for (const Convex<3>& of_b : pieces_b) {
                    Touch<3> touch;
                    ASSERT_TRUE(offered.contains(name(of_a, of_b)) ||
                                !cast(of_a, translation, of_b, margin - 1e-8, 1, touch));
                }
        });
    });
}

GRAZE_TEST_2D_3D(TimeOfImpact, EndsTouching) {
    for_each_pair<D>(1000, [](ShapeMaker<D>& maker, const Placed<D>& near, const Placed<D>& b) {
        if (both_have_planes(near, b)) return;
        const auto turn = [&]() -> Turn<D> {
            const float angle = maker.random.chance(0.3) ? 0 : maker.number(-4, 4);
            if constexpr (D == 2)
                return angle;
            else
                return maker.direction() * angle;
        };
        const Vec<D> way = maker.direction();
        const Placed<D> a = moved_by(near, {way * -maker.number(0, 5)});
        const Move<D> move_a{way * maker.number(0, 6), turn()}, move_b{maker.point(1), turn()};
        expect_first_touch(maker, a, move_a, b, move_b, time_of_impact(a, move_a, b, move_b));
    });
}

template <int D>
struct Answers {
    std::vector<Manifold<D>> patches;
    std::vector<RayCrossing<D>> crossings;

    Answers() { patches.reserve(4096), crossings.reserve(256); }

    // Asks every question once.
    void expect_finite(const Placed<D>& a, const Placed<D>& b, const Ray<D>& ray, const Move<D>& move) {
        const auto finite = [](const auto&... values) { return (is_finite(values) && ...); };
        const auto gap = contact(a, b);
        const auto closest = closest_point(a, ray.origin);
        const auto struck = raycast(ray, b);
        EXPECT_TRUE(!relation(a, b).error() && !contains(a, ray.origin).error() && raycast_all(ray, a, crossings));
        EXPECT_TRUE(finite(gap->distance, gap->normal, gap->point_a, gap->point_b));
        EXPECT_TRUE(finite(closest->distance, closest->normal, closest->point));
        EXPECT_TRUE(finite(struck->distance, struck->normal, struck->point));
        for (const auto& hit : {sweep(a, move.translation, b), time_of_impact(a, move, b, {})})
            EXPECT_TRUE(finite(hit->fraction, hit->normal, hit->point));
        for (const auto& hit : crossings) EXPECT_TRUE(finite(hit.distance, hit.exit_distance, hit.normal, hit.point));
        if (!manifolds(a, b, patches)) return;
        for (const auto& patch : patches)
            for (const auto& at : patch.points) EXPECT_TRUE(finite(patch.normal, at.distance, at.point_a, at.point_b));
    }
};

GRAZE_TEST_2D_3D(Queries, AllocateNothing) {
    Answers<D> answers;
    for_each_pair<D>(300, [&](ShapeMaker<D>& maker, const Placed<D>& a, const Placed<D>& b) {
        const Ray<D> ray{maker.point(2), maker.direction()};
        const Move<D> move{maker.point(3), narrow(turn_between(Rotation<D>{}, maker.rotation()))};
        EXPECT_EQ(bytes_allocated_by([&] { answers.expect_finite(a, b, ray, move); }), 0U);
    });
}

GRAZE_TEST_2D_3D(Queries, GiveNoNaNForExtremeInput) {
    Answers<D> answers;
    for_each_case<D>(1500, [&](ShapeMaker<D>& maker, int i) {
        const auto extreme = [&] {
            constexpr float sizes[] = {1e-45f, 1e-38f, 1e-20f, 1e-6f, 1, 1, 1e6f, 1e20f, 1e38f, unlimited};
            return sizes[maker.random.below(10)];
        };
        const auto vector = [&] {
            Vec<D> v;
            for (int axis = 0; axis < D; ++axis) {
                v[axis] = extreme();
                if (!maker.random.chance(0.5)) v[axis] = -v[axis];
            }
            return v;
        };
        const auto shape = [&](int kind) -> Shape<D> {
            const Vec<D> size = narrow(absolute(widen(vector())));
            const Shape<D> usual = maker.shape(kind), stretched = usual.scaled(vector());
            if (stretched || maker.random.chance(0.3)) return stretched ? stretched : usual;
            if (usual.kind() == ShapeKind::box) return box(size);
            if (usual.kind() == ShapeKind::capsule) return capsule(vector(), size, size.x);
            if (usual.kind() == ShapeKind::compound) return compound({{usual, vector()}, {box(size), vector()}});
            if constexpr (D == 2) {
                if (usual.kind() == ShapeKind::polygon) return polygon({vector(), vector(), vector()});
                if (usual.kind() == ShapeKind::chain) return chain({vector(), vector(), vector()});
                return usual.kind() == ShapeKind::tiles ? tiles({"#/", "##"}, size) : circle(size.x);
            } else {
                if (usual.kind() == ShapeKind::heightfield) return heightfield(2, {0, size.z, 1, -1}, {size.x, size.y});
                return usual.kind() == ShapeKind::cylinder ? cylinder(size.x, size.y) : sphere(size.x);
            }
        };
        const auto place = [&] { return maker.random.chance(0.5) ? vector() : maker.point(1); };
        const Placed<D> a{shape(i % maker.kind_count), place(), maker.rotation()};
        const Placed<D> b{shape(i / maker.kind_count % maker.kind_count), place(), maker.rotation()};
        const Move<D> move{vector(), narrow(turn_between(Rotation<D>{}, maker.rotation()))};
        show(a), show(b);
        answers.expect_finite(a, b, {place(), vector()}, move);
    });
}

}  // namespace
}  // namespace graze::test
