#include "collide/ghosts.hpp"

#include "collide/cases.hpp"
#include "convex/core.hpp"
#include "convex/manifold.hpp"
#include "support/allocations.hpp"

namespace graze::test {
namespace {

constexpr double flush = 0.001;

template <int D>
using Contacts = std::vector<SurfaceContact<D>>;
template <int D>
using Level = std::vector<Placed<D>>;

template <int D>
Contacts<D> raw_contacts(const Placed<D>& body, const Level<D>& level, double margin) {
    Contacts<D> contacts;
    for (const Placed<D>& other : level)
        for (const Convex<D>& b : pieces_of(other))
            for (const Convex<D>& a : pieces_of(body))
                if (Gap<D> gap; find_gap(a, b, margin, gap)) contacts.push_back({a, b, gap});
    return contacts;
}

// Those that are no ghosts.
template <int D>
Contacts<D> sifted(const Placed<D>& body, const Level<D>& level, double margin) {
    Contacts<D> contacts = raw_contacts(body, level, margin);
    GhostScratch<D> scratch;
    mark_ghosts<D>(contacts, flush, scratch);
    std::erase_if(contacts, [](const auto& contact) { return contact.fate == Fate::ghost; });
    return contacts;
}

template <int D>
bool has_normal(const Contacts<D>& contacts, const DVec<D>& outward, double error = 1e-4) {
    return std::any_of(contacts.begin(), contacts.end(), [&](const auto& contact) {
        return length(contact.gap.normal + normalize_or(outward, {})) < error;
    });
}

template <int D>
Vec<D> vec(double x, double y, double z) {
    return narrow(per_axis<D>([&](int i) { return i == 0 ? x : i == 1 ? y : z; }));
}

// Blocks one high, in rows that are shifted against each other. Their tops are at 0, or up to `unevenness` below.
template <int D>
Level<D> blocks(Random& random, double size, double unevenness) {
    Level<D> level;
    const int reach = static_cast<int>(2.5 / size) + 2;
    for (int z = D == 2 ? 0 : -reach; z <= (D == 2 ? 0 : reach); ++z)
        for (int x = -reach; x <= reach; ++x) {
            const Vec<D> place = vec<D>((x + (z % 2) * 0.25) * size, -0.5 - random.real(0, unevenness), z * size);
            level.push_back({box(vec<D>(size - unevenness / 2, 1, size)), place});
        }
    return level;
}

// One shape whose top is the plane y = 0, at least 2 each way from the origin.
template <int D>
Placed<D> flat_floor(Random& random, int kind) {
    const float size = std::ldexp(1.0f, -random.below(3));
    const int count = static_cast<int>(4 / size);
    if (kind == 0) return {compound(blocks<D>(random, std::max(size, 0.5f), 0))};
    if constexpr (D == 2) {
        if (kind == 1) return {tiles(count, std::vector<std::uint16_t>(count * count, 1), {size, size}), {-2, -4}};
        std::vector<Vec2> points;
        for (int i = 0; i <= count; ++i) points.emplace_back(size * static_cast<float>(i) - 2, 0.0f);
        return {chain(points)};
    } else {
        if (kind == 1)
            return {heightfield(count + 1, std::vector<float>((count + 1) * (count + 1)), {size, size}), {-2, 0, -2}};
        Soup soup;  // unwelded, with T-junctions and mixed windings
        for (int z = 0; z < count; ++z)
            for (int x = -1; x < count; ++x) {
                const auto first = static_cast<std::uint32_t>(soup.vertices.size());
                for (int i = 0; i < 4; ++i)
                    soup.vertices.push_back(
                        vec<3>((x + i % 2 + z % 2 * 0.5) * size - 2, 0, (z + (i < 2 ? 0 : 1)) * size - 2));
                soup.triangles.insert(soup.triangles.end(),
                                      {{first, first + 1, first + 2}, {first + 1, first + 2, first + 3}});
            }
        return {mesh(soup.vertices, soup.triangles)};
    }
}

// The same outline as a chain and as solid columns, or as a heightfield.
template <int D>
Placed<D> terrain(const std::vector<float>& heights, float cell, bool is_solid) {
    const std::size_t middle = heights.size() / 2;
    const float left = -cell * static_cast<float>(middle);
    if constexpr (D == 2) {
        std::vector<Vec2> points;
        points.reserve(heights.size());
        for (const float height : heights) points.emplace_back(cell * static_cast<float>(points.size()), height);
        if (!is_solid) return {chain(points), {left, 0}};
        Level<2> columns;
        for (std::size_t i = 1; i < points.size(); ++i)
            columns.push_back({convex({points[i - 1], points[i], {points[i].x, -9}, {points[i - 1].x, -9}})});
        return {compound(columns), {left, 0}};
    } else {
        std::vector<float> rows;
        for (int row = 0; row < 5; ++row) rows.insert(rows.end(), heights.begin(), heights.end());
        return {heightfield(static_cast<int>(heights.size()), rows, {cell, 0.5f}), {left, 0, -1}};
    }
}

// A body whose lowest point is at `height`, and often just short of a seam or just past one.
template <int D>
Placed<D> body_at(ShapeMaker<D>& maker, int kind, double height) {
    Random& random = maker.random;
    Placed<D> body{box(vec<D>(0.5, 0.5, 0.5)), maker.point(0.5), maker.rotation()};
    if (kind == 1) body.shape = capsule(0.25f, 0.5f);
    if (kind == 2) body.shape = capsule(0.25f, 1);
    if (kind == 3)
        body.shape =
            convex({vec<D>(-0.3, -0.2, -0.3), vec<D>(0.3, -0.2, -0.3), vec<D>(0, -0.2, 0.3), vec<D>(0, 0.3, 0)});
    if (kind == 4) body.shape = compound({{body.shape, vec<D>(-0.25, 0, 0)}, {body.shape, vec<D>(0.25, 0, 0)}});
    if constexpr (D == 3)
        if (kind == 5) body.shape = cylinder(0.25f, 0.5f);
    if (random.chance(0.5)) body.position += random.point<D>(-1, 1) * std::ldexp(1.0f, -5 - random.below(8));
    double lowest = infinity;
    for (const Convex<D>& piece : pieces_of(body)) lowest = std::min(lowest, -extent(piece, -unit_axis<D>(1)));
    body.position.y += narrow(height - lowest);
    return body;
}

double any_height(Random& random) {
    constexpr double heights[] = {-0.1, -0.008, -0.0003, 0, 0.002, 0.05};
    return heights[random.below(6)];
}

TEST(Ghosts, ASunkBoxJustPastASeamGetsTheFloorsNormal) {
    std::vector<Manifold2> flat;
    ASSERT_TRUE(manifolds({box(0.5f, 0.5f), {0.753f, 1.242f}}, {tiles({"###"}, {1, 1})}, flat));
    ASSERT_EQ(flat.size(), 2U);
    for (const Manifold2& found : flat) {
        EXPECT_AT(found.normal, {0, -1});
        EXPECT_NEAR(found.points[0].distance, -0.008, slack);
    }
    const Shape3 floor = mesh({{-3, 0, 0}, {1, 0, -4}, {1, 0, 4}, {5, 0, 0}}, {{0, 2, 1}, {1, 2, 3}});
    std::vector<Manifold3> solid;
    ASSERT_TRUE(manifolds({floor}, {box(0.5f, 0.5f, 0.5f), {0.753f, 0.242f, 0}}, solid));
    ASSERT_EQ(solid.size(), 2U);
    for (const Manifold3& found : solid) EXPECT_AT(found.normal, {0, 1, 0});
}

TEST(Ghosts, ABuriedCrateLeavesByAnOpenSide) {
    const Placed2 row{tiles({"#####"}, {1, 1})};
    for (float x = 1.5f; x < 3.5f; x += 0.0625f) {
        const Placed2 crate{box(0.4f, 0.4f), {x, 0.55f}};
        std::vector<Manifold2> all;
        ASSERT_TRUE(manifolds(crate, row, all) && !all.empty());
        all.push_back(*manifold(crate, row));
        for (const Manifold2& found : all) {
            EXPECT_AT(found.normal, {0, -1});
            EXPECT_NEAR(found.points[0].distance, -0.65, slack);
        }
        const Contacts<2> contacts = sifted(crate, {row}, 0.65);
        ASSERT_FALSE(contacts.empty());
        for (const auto& contact : contacts) EXPECT_EQ(contact.gap.normal, (DVec2{0, -1}));
    }
}

GRAZE_TEST_2D_3D(Ghosts, AFlatFloorHasOneNormal) {
    for_each_case<D>(900, [](ShapeMaker<D>& maker, int i) {
        const double height = any_height(maker.random);
        Placed<D> floor = flat_floor<D>(maker.random, i % 3), body = body_at(maker, i / 3 % 6, height);
        const float margin = maker.random.chance(0.5) ? 0.06f : 0.3f;
        const Rotation<D> turn = maker.rotation();  // so that floats leave the pieces not quite flush
        for (Placed<D>* placed : {&floor, &body})
            placed->position = rotate(turn, placed->position),
            placed->rotation = turned(placed->rotation, turn_between({}, turn));
        const DVec<D> up = basis_of(turn).axis[1];
        show(body), show(floor);
        const Contacts<D> contacts = sifted(body, {floor}, margin);
        ASSERT_FALSE(contacts.empty());
        double least = infinity;
        for (const auto& contact : contacts) {
            ASSERT_LT(length(contact.gap.normal + up), 1e-4) << height;
            least = std::min(least, contact.gap.distance);
        }
        EXPECT_NEAR(least, height, slack);

        std::vector<Manifold<D>> all;
        const float side = maker.random.chance(0.5) ? 1 : -1;
        const Placed<D>&a = side > 0 ? floor : body, &b = side > 0 ? body : floor;
        ASSERT_TRUE(manifolds(a, b, all, margin) && !all.empty());
        all.push_back(*manifold(a, b, margin));
        EXPECT_GE(all.back().points[0].distance, height - slack);
        EXPECT_LE(all.back().points[0].distance, std::max(height, 0.0) + slack);
        for (const Manifold<D>& found : all) ASSERT_LT(apart(found.normal, narrow(up * side)), 1e-4) << height;
    });
}

GRAZE_TEST_2D_3D(Ghosts, ADeeplySunkBodyIsLifted) {
    for_each_case<D>(600, [](ShapeMaker<D>& maker, int i) {
        const Placed<D> floor = flat_floor<D>(maker.random, i % 3);
        const double depth = maker.random.real(0.05, i % 3 == 0 ? 0.45 : 0.1);  // a sheet is left by the nearer side
        const Placed<D> body = body_at(maker, i / 3 % 4, -depth);
        const Contacts<D> contacts = sifted(body, {floor}, depth);
        ASSERT_FALSE(contacts.empty());
        for (const auto& contact : contacts) ASSERT_LT(length(contact.gap.normal + unit_axis<D>(1)), 1e-4) << depth;
        const auto found = manifold(body, floor);
        EXPECT_AT(found->normal, vec<D>(0, -1, 0));
        // The lowest point may be under a sheet that the body does not touch, and that is no contact.
        EXPECT_GE(found->points[0].distance, -depth - slack);
        EXPECT_LE(found->points[0].distance, i % 3 == 0 ? slack - depth : 0);
    });
}

// What is dropped must not let the body through: a move that all the others allow sinks it into no piece.
GRAZE_TEST_2D_3D(Ghosts, WhatStaysHoldsTheBodyOffRoughGround) {
    for_each_case<D>(300, [](ShapeMaker<D>& maker, int i) {
        Random& random = maker.random;
        const double roughness = std::ldexp(0.5, -random.below(8));
        std::vector<float> heights(D == 2 ? 13 : 169);
        for (float& height : heights) height = random.real(-roughness, roughness);
        Placed<D> ground;
        if constexpr (D == 2)
            ground = terrain<2>(heights, 0.3f, i % 2 == 0);
        else
            ground = {heightfield(13, heights, {0.3f, 0.3f}), {-1.8f, 0, -1.8f}};
        Placed<D> body = body_at(maker, i / 2 % 4, 1);
        body.position.y += 0.002f - 3 * sweep(body, vec<D>(0, -3, 0), ground)->fraction;
        const Contacts<D> contacts = sifted(body, {ground}, 0.1);
        for (int attempt = 0; attempt < 10; ++attempt) {
            DVec<D> move = widen(random.direction<D>()) * 0.1;
            for (const auto& contact : contacts)
                if (const double closing = dot(move, contact.gap.normal); closing > contact.gap.distance)
                    move = move * (contact.gap.distance / closing);
            EXPECT_GE(distance_between(moved_by(body, {narrow(move)}), ground), -2 * flush);
        }
    });
}

GRAZE_TEST_2D_3D(Ghosts, SeparateBlocksAreFlushWithinTheTolerance) {
    for_each_case<D>(600, [](ShapeMaker<D>& maker, int i) {
        const Level<D> level = blocks<D>(maker.random, 0.5 * (1 + i % 2), 0.8 * flush);
        const double height = any_height(maker.random);
        const Contacts<D> contacts = sifted(body_at(maker, i / 2 % 6, height), level, 0.2);
        ASSERT_FALSE(contacts.empty());
        for (const auto& contact : contacts) ASSERT_LT(length(contact.gap.normal + unit_axis<D>(1)), 1e-4) << height;
    });
}

GRAZE_TEST_2D_3D(Ghosts, ABoxStaysSupportedUnderEveryCorner) {
    for_each_case<D>(300, [](ShapeMaker<D>& maker, int i) {
        Random& random = maker.random;
        const Placed<D> floor = flat_floor<D>(random, i % 3);
        Placed<D> crate{box(vec<D>(1, 0.5, 1)), maker.point(0.5) + random.point<D>(-0.004, 0.004)};
        crate.position.y = narrow(0.25 + any_height(random));
        if (!maker.aligned) crate.rotation = turned(crate.rotation, turn_between({}, maker.rotation()) * 0.02);
        std::vector<DVec<D>> points;
        for (const auto& [a, b, gap, fate] : sifted(crate, {floor}, 0.2)) {
            ContactPatch<D> patch;
            find_patch(a, b, gap, 0.2, patch);
            for (int k = 0; k < patch.count; ++k) points.push_back(patch.points[k].point_a);
        }
        for (int corner = 0; corner < 1 << (D - 1); ++corner) {
            const DVec<D> local = widen(vec<D>(corner % 2 - 0.5, -0.25, corner < 2 ? -0.5 : 0.5));
            const DVec<D> place = frame_of<D>(crate.position, crate.rotation).to_world(local);
            double least = infinity;
            for (const DVec<D>& point : points) least = std::min(least, length(point - place));
            EXPECT_LT(least, 0.13);  // where a piece has more than four corners under it, a neighbour may stand in
        }
    });
}

GRAZE_TEST_2D_3D(Ghosts, StepsWallsAndLedgesStay) {
    for_each_case<D>(300, [](ShapeMaker<D>& maker, int i) {
        Random& random = maker.random;
        const Placed<D> floor = flat_floor<D>(random, i % 3);
        const double rise = std::array{0.003, 0.05, 2.0}[random.below(3)], ahead = random.real(-0.002, 0.15);
        const double height = std::array{-0.008, 0.0, 0.002}[random.below(3)], x = maker.number(-0.5, 0.5);
        const Placed<D> step{box(vec<D>(1, rise + 1, 3)), vec<D>(x + 0.5, (rise - 1) / 2, 0)};
        for (const Shape<D>& shape : {box(vec<D>(0.5, 0.5, 0.5)), Shape<D>(capsule(0.25f, 0.5f))}) {
            const Placed<D> body{shape, vec<D>(x - 0.25 - ahead, 0.25 + height, maker.number(-0.5, 0.5))};
            const Contacts<D> contacts = sifted(body, {floor, step}, 0.3);
            EXPECT_TRUE(has_normal(contacts, unit_axis<D>(1)));
            EXPECT_TRUE(has_normal(contacts, -raw_contacts(body, {step}, 0.3).at(0).gap.normal));
        }
        // A ball on the floor's rim.
        if (i % 3 != 1) return;
        const double angle = random.real(0.1, 1.4);
        const DVec<D> outward{-std::sin(angle), std::cos(angle)};
        const DVec<D> place = widen(vec<D>(-2, 0, maker.number(-1, 1))) + outward * (0.25 + height);
        const Contacts<D> contacts = sifted<D>({capsule(0.25f, 0.5f), narrow(place)}, {floor}, 0.3);
        ASSERT_FALSE(contacts.empty());
        for (const auto& contact : contacts) EXPECT_LT(length(contact.gap.normal + outward), 1e-4);
    });
}

GRAZE_TEST_2D_3D(Ghosts, ValleysKeepBothSidesAndRidgesTheirEdge) {
    for_each_case<D>(100, [](ShapeMaker<D>& maker, int i) {
        const float slope = maker.random.real(0.02, 3), z = maker.number(-0.5, 0.5);
        const double room = 0.25 + std::array{-0.008, 0.0, 0.05}[i % 3];
        const Placed<D> valley = terrain<D>({2 * slope, slope, 0, slope, 2 * slope}, 1, i % 2 == 0);
        const Placed<D> ball{capsule(0.25f, 0.5f), vec<D>(0, room * std::sqrt(1 + slope * slope), z)};
        const Contacts<D> low = sifted(ball, {valley}, 0.2);
        EXPECT_TRUE(has_normal<D>(low, {slope, 1}) && has_normal<D>(low, {-slope, 1}));
        for (const auto& contact : low)
            EXPECT_NEAR(std::abs(contact.gap.normal[0] / contact.gap.normal[1]), slope, 1e-4);

        const Placed<D> ridge = terrain<D>({-2 * slope, -slope, 0, -slope, -2 * slope}, 1, i % 2 == 0);
        const DVec<D> outward = normalize_or<D>({slope * maker.random.real(-0.9, 0.9), 1}, {});
        const Contacts<D> high = sifted<D>({ball.shape, narrow(outward * room) + vec<D>(0, 0, z)}, {ridge}, 0.2);
        ASSERT_FALSE(high.empty());
        for (const auto& contact : high) EXPECT_LT(length(contact.gap.normal + outward), 1e-4);
    });
}

GRAZE_TEST_2D_3D(Ghosts, TheNextFacetOfAHollowStaysWithItsOwnNormal) {
    for_each_case<D>(100, [](ShapeMaker<D>& maker, int i) {
        const float cell = 0.0625f,
                    bend = i % 4 < 2 ? 0.05f : 0.4f;  // a facet rises by less than the tolerance, or more
        std::vector<float> heights;
        for (int k = -16; k <= 16; ++k) heights.push_back(bend * cell * cell * static_cast<float>(k * k));
        const auto normal_of = [&](int k) { return normalize_or<D>({-bend * cell * (2 * k + 1.0), 1}, {}); };
        const double x = maker.random.real(0.2, 0.8) * cell;
        const DVec<D> place = widen(vec<D>(x, x * bend * cell, maker.number(-0.5, 0.5))) + normal_of(0) * 0.252;
        const Contacts<D> contacts =
            sifted<D>({capsule(0.25f, 0.5f), narrow(place)}, {terrain<D>(heights, cell, i % 2 == 0)}, 0.1);
        for (const int k : {-1, 0, 1, 2}) EXPECT_TRUE(has_normal(contacts, normal_of(k))) << k;
        for (const auto& contact : contacts) {
            bool is_a_facets = false;
            for (int k = -8; k < 8; ++k) is_a_facets |= length(contact.gap.normal + normal_of(k)) < 1e-4;
            EXPECT_TRUE(is_a_facets);
            EXPECT_GT(contact.gap.distance, 0);
        }
    });
}

TEST(Ghosts, NoPlaneAheadHoldsUpWhatHangsOverALedge) {
    const Placed2 shelf{chain({{0, 0}, {0.5f, 0}, {2, 0.15f}})};
    const Placed2 plank{box(2, 0.2f), {-0.53f, 0.1f}};
    const auto has_plane_ahead = [&](const Placed2& body) {
        const Contacts<2> contacts = sifted(body, {shelf}, 0.2);
        return std::any_of(contacts.begin(), contacts.end(), [](const auto& one) { return one.fate == Fate::ahead; });
    };
    EXPECT_TRUE(has_plane_ahead(plank));
    const float tilt = 0.13f;  // about the ledge, until the far end is nearly on the slope's plane
    EXPECT_FALSE(has_plane_ahead({plank.shape, rotate(tilt, plank.position), tilt}));
}

GRAZE_TEST_2D_3D(Ghosts, TheOrderOfTheListHasNoSay) {
    GhostScratch<D> scratch;
    for_each_pair<D>(600, [&](ShapeMaker<D>& maker, const Placed<D>& a, const Placed<D>& b) {
        if (has_plane(a.shape)) return;
        Contacts<D> contacts = raw_contacts(a, {b}, maker.number(0, 0.5));
        Contacts<D> backwards(contacts.rbegin(), contacts.rend());
        mark_ghosts<D>(contacts, flush, scratch);
        EXPECT_EQ(bytes_allocated_by([&] { mark_ghosts<D>(backwards, flush, scratch); }), 0U);
        bool any = contacts.empty();
        for (std::size_t i = 0; i < contacts.size(); ++i) {
            const SurfaceContact<D>&one = contacts[i], &other = backwards[contacts.size() - 1 - i];
            ASSERT_TRUE(one.fate == other.fate && one.gap.distance == other.gap.distance);
            ASSERT_TRUE(one.gap.normal == other.gap.normal && one.gap.point_a == other.gap.point_a);
            any |= one.fate != Fate::ghost;
        }
        EXPECT_TRUE(any);
    });
}

GRAZE_TEST_2D_3D(Ghosts, ManifoldPointsStayOnTheirPieces) {
    for_each_pair<D>(1000, [](ShapeMaker<D>& maker, const Placed<D>& a, const Placed<D>& b) {
        std::vector<Manifold<D>> all;
        if (has_solid_mesh(a.shape) || has_solid_mesh(b.shape) || !manifolds(a, b, all, maker.number(0, 0.5))) return;
        const auto pieces_a = pieces_of(a), pieces_b = pieces_of(b);
        const auto off = [](const std::vector<Convex<D>>& pieces, const Piece& name, Vec<D> point) {
            double least = infinity;
            for (const Convex<D>& piece : pieces)
                if (Gap<D> gap; piece.piece == name && find_gap(piece, Convex<D>::point(widen(point)), infinity, gap))
                    least = std::min(least, std::abs(gap.distance));
            return least;
        };
        for (const Manifold<D>& found : all)
            for (int i = 0; i < found.count; ++i) {
                ASSERT_LT(off(pieces_a, found.piece_a, found.points[i].point_a), 2e-4);
                ASSERT_LT(off(pieces_b, found.piece_b, found.points[i].point_b), 2e-4);
            }
    });
}

}  // namespace
}  // namespace graze::test
