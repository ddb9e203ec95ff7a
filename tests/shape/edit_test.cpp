// An edited shape equals one built afresh, and its older copies stay as they were.
#include "collide/cases.hpp"
#include "support/allocations.hpp"

namespace graze::test {
namespace {

template <int D>
void expect_same(const Shape<D>& edited, const Shape<D>& fresh, Random& random) {
    EXPECT_EQ(hash_of(edited), hash_of(fresh));
    EXPECT_EQ(outer_radius(edited), outer_radius(fresh));
    const Aabb<D> box = fresh.bounds();
    EXPECT_TRUE(edited.bounds().min == box.min && edited.bounds().max == box.max);
    const auto anywhere = [&] {
        return box.min + narrow(multiply(widen(box.max - box.min), widen(random.point<D>(-0.2, 1.2))));
    };
    for (int i = 0; i < 30; ++i) {
        const Ray<D> ray{anywhere(), random.direction<D>()};
        EXPECT_EQ(raycast(ray, {edited})->distance, raycast(ray, {fresh})->distance);
        EXPECT_EQ(closest_point({edited}, ray.origin)->distance, closest_point({fresh}, ray.origin)->distance);
    }
}

// Sizes on both sides of one chunk and of one level of chunks.
int grid_side(Random& random) {
    return std::array{2, 8, 9, 10, 17, 64, 65, 66}[random.below(8)];
}

TEST(Edits, OfTiles) {
    for_each_case<2>(30, [](ShapeMaker<2>& maker, int /*case*/) {
        const int columns = grid_side(maker.random), rows = grid_side(maker.random);
        std::vector<std::uint16_t> cells(columns * rows);
        cells[0] = 1;
        Shape2 edited = tiles(columns, cells, {0.5, 2});
        const Shape2 kept = edited, first = tiles(columns, cells, {0.5, 2});
        for (int i = 0; i < 60; ++i) {
            const int column = maker.random.below(columns), row = maker.random.below(rows);
            const std::uint16_t kind = cells[row * columns + column] = maker.random.chance(0.7);
            ASSERT_TRUE(set_tile(edited, column, row, kind));
            EXPECT_EQ(*tile_at(edited, column, row), kind);
        }
        expect_same(edited, tiles(columns, cells, {0.5, 2}), maker.random);
        expect_same(kept, first, maker.random);
    });
}

TEST(Edits, OfHeights) {
    for_each_case<3>(30, [](ShapeMaker<3>& maker, int /*case*/) {
        const int columns = grid_side(maker.random), rows = grid_side(maker.random);
        std::vector<float> heights(columns * rows);
        Shape3 edited = heightfield(columns, heights, {0.5, 2});
        const Shape3 kept = edited, first = heightfield(columns, heights, {0.5, 2});
        for (int i = 0; i < 60; ++i) {
            const int column = maker.random.below(columns), row = maker.random.below(rows);
            const float height = heights[row * columns + column] = maker.number(-3, 3);
            ASSERT_TRUE(set_height(edited, column, row, height));
            EXPECT_EQ(*height_at(edited, column, row), height);
            const DVec3 point{column * 0.5, height, row * 2.0};
            EXPECT_TRUE(bounds_of_height(edited, Frame<3>::identity(), column, row).contains({point, point}));
        }
        expect_same(edited, heightfield(columns, heights, {0.5, 2}), maker.random);
        expect_same(kept, first, maker.random);
        EXPECT_NE(hash_of(edited), hash_of(kept));
    });
}

GRAZE_TEST_2D_3D(Edits, OfPartPoses) {
    for_each_case<D>(20, [](ShapeMaker<D>& maker, int i) {
        std::vector<Placed<D>> parts(i % 5 == 0 ? 100 : 1 + i % 20);
        for (Placed<D>& part : parts) part = maker.placed(maker.random.below(4));
        Shape<D> edited = compound(parts);
        const Shape<D> kept = edited, first = compound(parts);
        std::vector<Pose<D>> poses(parts.size());
        for (int frame = 0; frame < 3; ++frame) {
            for (std::size_t part = 0; part < parts.size(); ++part) {
                poses[part] = {maker.point(8), maker.rotation()};
                parts[part] = {parts[part].shape, poses[part].position, poses[part].rotation};
            }
            const std::size_t bytes = bytes_allocated_by([&] { EXPECT_TRUE(set_part_poses(edited, poses)); });
            EXPECT_EQ(bytes > 0, frame == 0);
        }
        expect_same(edited, compound(parts), maker.random);
        expect_same(kept, first, maker.random);
    });
}

TEST(Edits, CopyLittleWhileAnOlderCopyIsKept) {
    Shape2 map = tiles(600, std::vector<std::uint16_t>(360'000), {1, 1});
    Shape3 field = heightfield(600, std::vector<float>(360'000), {1, 1});
    const auto kept = std::pair(map, field);
    const auto edit = [&](std::uint16_t value) {
        return bytes_allocated_by(
            [&] { EXPECT_TRUE(set_tile(map, 64, 64, value) && set_height(field, 64, 64, value)); });
    };
    EXPECT_LT(edit(1), 16'000U);
    EXPECT_EQ(edit(0), 0U);
    EXPECT_TRUE(hash_of(map) == hash_of(kept.first) && hash_of(field) == hash_of(kept.second));
}

TEST(Edits, ThatAreRefusedChangeNothing) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    Shape2 map = tiles({"#."}, {1, 1}), body = compound({{circle(1)}, {circle(2)}}), broken = circle(-1);
    Shape3 field = heightfield(2, {0, 0, 0, 0}, {1, 1}), ball = sphere(1);
    const auto before = std::tuple(hash_of(map), hash_of(body), hash_of(field));
    EXPECT_STREQ(set_tile(map, 2, 0, 1).error(), "the column is outside the tile map");
    EXPECT_STREQ(tile_at(map, 0, -1).error(), "the row is outside the tile map");
    EXPECT_STREQ(set_tile(map, 0, 0, 5).error(), "the tile map has no tile of this kind");
    EXPECT_STREQ(set_tile(body, 0, 0, 0).error(), "the shape is not a tile map");
    EXPECT_STREQ(set_tile(broken, 0, 0, 0).error(), "circle: the radius is negative");
    EXPECT_STREQ(set_height(field, -1, 0, 1).error(), "the column is outside the heightfield");
    EXPECT_STREQ(height_at(field, 0, 2).error(), "the row is outside the heightfield");
    EXPECT_STREQ(set_height(field, 0, 0, nan).error(), "the height is not finite");
    EXPECT_STREQ(set_height(ball, 0, 0, 0).error(), "the shape is not a heightfield");
    EXPECT_STREQ(set_part_poses(map, {}).error(), "the shape is not a compound");
    EXPECT_FALSE(set_part_poses(body, {Pose2{}}));
    EXPECT_STREQ(set_part_poses(body, {Pose2{{5, 5}}, Pose2{{nan, 0}}}).error(), "the position is not finite");
    EXPECT_EQ(before, std::tuple(hash_of(map), hash_of(body), hash_of(field)));
}

// Each search offers at least what a test of every piece's own box finds, and no piece twice.
template <int D>
void expect_complete_searches(const Placed<D>& placed, ShapeMaker<D>& maker) {
    const Frame<D> frame = frame_of<D>(placed.position, placed.rotation);
    const auto pieces = pieces_of(placed);
    for (int round = 0; round < 6; ++round) {
        const Reach reach = std::array{Reach::overlap, Reach::cast, Reach::nearest}[round % 3];
        const DVec<D> center = frame.to_world(widen(maker.point(40))), half = absolute(widen(maker.point(round)));
        const DVec<D> way = reach == Reach::cast ? widen(maker.direction()) : DVec<D>{};
        const double limit = maker.number(0, reach == Reach::cast ? 80 : 20);
        std::vector<int> offers(2 * piece_count(placed.shape));
        search_pieces<D>(
            placed.shape, frame, {reach, Bounds<D>::around(center, half), way}, limit,
            [&](const Convex<D>& piece) { return ++offers[2 * piece.piece.element + piece.serial], limit; });
        const auto probe = Convex<D>::of(Core::box, {center, Basis<D>::identity()}, half, 0);
        const double margin = reach == Reach::nearest ? limit : 0;
        const Bounds<D> path = bounds_of(probe).swept(way * limit).grown(margin);
        for (const Convex<D>& piece : pieces) {
            const int offered = offers[2 * piece.piece.element + piece.serial];
            ASSERT_LE(offered, 1);
            Touch<D> touch;
            if (offered == 0 && path.overlaps(bounds_of(piece))) {
                ASSERT_FALSE(cast(probe, way, piece, margin, limit, touch));
            }
        }
    }
}

GRAZE_TEST_2D_3D(Grids, OfferEveryCellInReach) {
    for_each_case<D>(30, [](ShapeMaker<D>& maker, int /*case*/) {
        const int columns = grid_side(maker.random), count = columns * grid_side(maker.random);
        const Vec2 cell{maker.number(0.5, 1), maker.number(0.5, 1)};
        std::vector<std::conditional_t<D == 2, std::uint16_t, float>> cells(count);
        for (auto& value : cells) value = maker.random.chance(0.3);
        Placed<D> placed{{}, maker.point(9), maker.rotation()};
        if constexpr (D == 2)
            placed.shape = tiles(columns, cells, cell);
        else
            placed.shape = heightfield(columns, cells, cell);
        const std::size_t filled = std::count(cells.begin(), cells.end(), 1);
        EXPECT_EQ(pieces_of(placed).size(), D == 2 ? filled : piece_count(placed.shape));
        expect_complete_searches(placed, maker);
    });
}

}  // namespace
}  // namespace graze::test
