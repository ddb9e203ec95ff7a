// What is read back from a shape is the shape, and a scaled shape is the shape scaled.
#include "graze/geometry.hpp"

#include "collide/cases.hpp"

namespace graze::test {
namespace {

GRAZE_TEST_2D_3D(Triangles, LieOnTheShapeAndCoverIt) {
    for_each_shape<D>(600, [](ShapeMaker<D>& maker, const Placed<D>& placed) {
        const Aabb<D> region{narrow(splat<D>(-20)), narrow(splat<D>(20))};
        std::vector<Face<D>> faces;
        ASSERT_TRUE(triangles(placed, faces, {.region = region, .segments = 24}));
        std::vector<Placed<D>> rebuilt;
        rebuilt.reserve(faces.size());
        for (const Face<D>& face : faces) {
            EXPECT_LT(closest_point(placed, face.corners[maker.random.below(3)])->distance, slack);
            rebuilt.push_back({convex(face.corners)});
        }
        const std::vector<Convex<D>> pieces = pieces_of(placed);
        const auto has_area = [](const Convex<D>& piece) {
            return piece.radius > 0.01 || piece.core == Core::half_space;
        };
        const bool is_whole =
            !maker.aligned &&
            (D == 3 ? placed.shape.kind() != ShapeKind::convex && placed.shape.kind() != ShapeKind::compound
                    : placed.shape.kind() == ShapeKind::polygon || placed.shape.kind() == ShapeKind::tiles);
        if (!is_whole && !std::ranges::all_of(pieces, has_area)) return;  // a point or a line has no triangles
        const Placed<D> copy{compound(rebuilt)};
        for (int i = 0; i < 8; ++i) {
            const Vec<D> point = maker.point(4);
            const float distance = closest_point(placed, point)->distance;
            if (distance > 0) {
                EXPECT_NEAR(closest_point(copy, point)->distance, distance, 0.02);  // the sag of 24 segments
            }
        }
    });
}

TEST(Triangles, FaceOutward) {
    const Soup soup = cube_soup({1, 2, 3});
    for (const auto& [shape, volume] : {std::pair(box(1, 2, 3), 6.0),
                                        {sphere(1), 4 * pi / 3},
                                        {cone(1, 3), pi},
                                        {cone(1, 3).scaled({1, -1, 1}), pi},
                                        {cylinder(1, 2), 2 * pi},
                                        {capsule(1, 4), 10 * pi / 3},
                                        {convex(soup.vertices).scaled({-1, 1, 1}), 48.0}}) {
        std::vector<Face3> faces;
        ASSERT_TRUE(triangles({shape, {1, 2, 3}, axis_angle({1, 1, 0}, 1)}, faces, {.segments = 128}));
        double sum = 0;
        for (const Face3& face : faces)
            sum += dot(widen(face.corners[0]), cross(widen(face.corners[1]), widen(face.corners[2]))) / 6;
        EXPECT_NEAR(sum, volume, 2e-3 * volume);
    }
    std::vector<Face3> faces;
    EXPECT_FALSE(triangles({plane(Vec3{0, 1, 0})}, faces)) << "a plane needs a region";
}

GRAZE_TEST_2D_3D(Scaling, MovesEveryPointOfTheShape) {
    int taken = 0;
    for_each_case<D>(1500, [&](ShapeMaker<D>& maker, int i) {
        const Shape<D> shape = maker.shape(i % maker.kind_count);
        const bool is_even = maker.random.chance(0.5);
        const float size = maker.random.real(0.5, 2);
        DVec<D> scale;
        for (int axis = 0; axis < D; ++axis) {
            scale[axis] = is_even ? size : maker.random.real(0.5, 2);
            if (maker.random.chance(0.25)) scale[axis] = -scale[axis];
        }
        const Shape<D> scaled = shape.scaled(narrow(scale));
        // The rounding of a hull follows only an even scale, and only within a compound.
        const bool is_rounded =
            std::ranges::any_of(pieces_of<D>({shape}), [](auto& piece) { return piece.radius > 0; });
        const bool is_compound = shape.kind() == ShapeKind::compound;
        if (!scaled || (is_rounded && (is_compound ? !is_even : shape.kind() == ShapeKind::convex))) return;
        ++taken;
        for (int j = 0; j < 8; ++j) {
            const Vec<D> point = maker.random.template point<D>(-3, 3);
            const Vec<D> on_first = closest_point({shape}, point)->point,
                         on_second = closest_point({scaled}, point)->point;
            const DVec<D> back = per_axis<D>([&](int axis) { return on_second[axis] / scale[axis]; });
            EXPECT_LT(closest_point({scaled}, narrow(multiply(widen(on_first), scale)))->distance, slack);
            EXPECT_LT(closest_point({shape}, narrow(back))->distance, slack);
        }
    });
    EXPECT_TRUE(only_case() || taken > case_count(800)) << taken;
}

TEST(ReadBack, GivesWhatAShapeWasMadeWith) {
    const ShapeInfo3 drop = *info_of(Shape3(tapered_capsule(0.25f, 0.5f, 2).with_material(4)));
    EXPECT_TRUE(drop.kind == ShapeKind::tapered_capsule && drop.material == 4);
    EXPECT_TRUE(drop.radius == 0.25f && drop.top_radius == 0.5f && drop.height == 2);
    EXPECT_EQ(tapered_cylinder(1, 1, 2).kind(), ShapeKind::cylinder);
    EXPECT_EQ(info_of(box(1, 2).scaled({3, -2}))->size, Vec2(3, 4));
    std::vector<Vec2> points;
    ASSERT_TRUE(points_of(chain({{0, 0}, {1, 0}, {1, 1}}, {.loop = true}), points));
    EXPECT_EQ(points, (std::vector<Vec2>{{0, 0}, {1, 0}, {1, 1}, {0, 0}}));
    EXPECT_FALSE(points_of(circle(1), points));
}

GRAZE_TEST_2D_3D(Parts, AddedAndRemovedEqualAFreshCompound) {
    for_each_case<D>(40, [](ShapeMaker<D>& maker, int /*case*/) {
        std::vector<Placed<D>> parts{maker.placed(0)};
        Shape<D> edited = compound(parts);
        const Shape<D> kept = edited, first = compound(parts);
        for (int i = 0; i < 30; ++i) {
            const int part = maker.random.below(static_cast<int>(parts.size()));
            if (maker.random.chance(0.6)) {
                parts.push_back(maker.placed(maker.random.below(4)));
                ASSERT_EQ(*add_part(edited, parts.back()), parts.size() - 1);
            } else if (parts.size() > 1) {
                parts.erase(parts.begin() + part);
                ASSERT_TRUE(remove_part(edited, part));
            } else {
                ASSERT_FALSE(remove_part(edited, 0));
            }
            ASSERT_EQ(hash_of(edited), hash_of(compound(parts)));
        }
        EXPECT_EQ(hash_of(kept), hash_of(first));
    });
}

TEST(Holes, LetARayThroughTheirCellAlone) {
    Random random(3);
    constexpr int side = 20;
    const std::vector<float> heights((side + 1) * (side + 1), 1);
    Shape3 field = heightfield(side + 1, heights, {1, 1});
    std::vector<bool> is_open(side * side);
    for (int i = 0; i < 400; ++i) {
        const int cell = random.below(side * side);
        is_open[cell] = random.chance(0.7);
        ASSERT_TRUE(set_hole(field, cell % side, cell / side, is_open[cell]));
    }
    std::vector<std::uint32_t> holes;
    for (int cell = 0; cell < side * side; ++cell) {
        const int column = cell % side, row = cell / side;
        const Vec3 above = Vec3(static_cast<float>(column), 2, static_cast<float>(row)) + random.point<3>(0.01, 0.99);
        EXPECT_EQ(!raycast({above, {0, -1, 0}}, {field}), is_open[cell]);
        EXPECT_EQ(*is_hole(field, column, row), is_open[cell]);
        if (is_open[cell]) holes.push_back(cell);
    }
    EXPECT_EQ(hash_of(field), hash_of(heightfield(side + 1, heights, {1, 1}, {.holes = holes})));
    EXPECT_FALSE(set_hole(field, side, 0, true));
}

}  // namespace
}  // namespace graze::test
