#include <thread>

#include "world/stage.hpp"

namespace graze::test {
namespace {

// Asks the world, and asks every body one by one with no world.
template <int D>
class Comparison {
public:
    Comparison() {
        stage.layer("other");
        stage.add({.shape = plane(vec<D>(0, 1)), .position = vec<D>(0, -12)});
        for (int i = 0; i < 150; ++i) add();
    }

    void edit() {
        const std::vector<Body> all = stage.bodies();
        const Body body = all[1 + random.below(static_cast<int>(all.size()) - 1)];
        switch (random.below(5)) {
            case 0: stage.remove(body), add(); break;
            case 1: stage.set_pose(body, {random.point<D>(-12, 12), random.rotation<D>()}); break;
            case 2: stage.set_enabled(body, random.chance(0.7)); break;
            case 3: stage.set_layer(body, Layer{static_cast<std::uint8_t>(random.below(2))}); break;
            default: stage.run();
        }
    }

    Filter any_filter() {
        Filter filter{.layers = random.chance(0.7) ? all_layers : Layers(Layer{1}),
                      .triggers = random.chance(0.5),
                      .ignore = stage.bodies()[random.below(100)]};
        if (random.chance(0.3)) filter.accept = [](Body body) { return body.index % 3 != 0; };
        return filter;
    }

    template <class Visit>
    void for_each(const Filter& filter, Visit visit) const {
        for (const Body body : stage.bodies())
            if (stage.is_enabled(body) && filter.layers.contains(stage.layer(body)) &&
                (filter.triggers || !stage.is_trigger(body)) && !filter.ignore.contains(body) &&
                (!filter.accept || filter.accept(body)))
                visit(body, Placed<D>{stage.shape(body), stage.position(body), stage.rotation(body)});
    }

    template <class Answer, class Ask>
    void expect_least(const Result<OnBody<Answer>>& found, float Answer::*measure, const Filter& filter,
                      Ask ask) const {
        Body best;
        float least = unlimited, deepest = 0;
        for_each(filter, [&](Body body, const Placed<D>& placed) {
            const Result<Answer> answer = ask(placed);
            float depth = 0;
            if constexpr (std::is_same_v<Answer, SweepHit<D>>) depth = answer->depth;
            if (answer && std::pair((*answer).*measure, -depth) < std::pair(least, -deepest))
                best = body, least = (*answer).*measure, deepest = depth;
        });
        EXPECT_EQ(found->body.index, best.index);
        EXPECT_EQ(found ? (*found).*measure : unlimited, least);
    }

    template <class Holds>
    void expect_bodies(const std::vector<Body>& found, const Filter& filter, Holds holds) const {
        std::vector<Body> expected;
        for_each(filter, [&](Body body, const Placed<D>& placed) {
            if (holds(placed)) expected.push_back(body);
        });
        EXPECT_TRUE(found == expected);
    }

    Stage<D> stage;
    Random random{D};

private:
    void add() {
        const auto motion = static_cast<Motion>(random.below(3));
        const float size = random.real(0.3, D);
        stage.add({.shape = some_shape<D>(random.below(shape_kinds), size),
                   .position = random.point<D>(-12, 12),
                   .rotation = random.rotation<D>(),
                   .motion = motion,
                   .velocity = motion != Motion::fixed && random.chance(0.3) ? random.direction<D>() : Vec<D>{},
                   .layer = {static_cast<std::uint8_t>(random.below(2))},
                   .trigger = random.chance(0.2)});
    }
};

TEST_2D_3D(WorldQueries, AgreeWithBruteForceRightAfterEachEdit) {
    Comparison<D> world;
    Random& random = world.random;
    std::vector<Body> bodies;
    std::vector<OnBody<RayCrossing<D>>> crossings;
    std::vector<RayCrossing<D>> own;
    for (int trial = 0; trial < case_count(300) && !testing::Test::HasFailure(); ++trial) {
        SCOPED_TRACE(trial);
        world.edit();
        const Filter filter = world.any_filter();
        const Placed<D> probe{some_shape<D>(trial, 1), random.point<D>(-11, 11), random.rotation<D>()};
        const float reach = random.real(1, 15);
        const Vec<D> point = probe.position, way = random.direction<D>() * reach;
        const Ray<D> ray{point, way, trial % 2 ? unlimited : 8};
        const Move<D> move{way, spin<D>(2)};

        world.expect_least(world.stage.raycast(ray, filter), &RayHit<D>::distance, filter,
                           [&](auto& other) { return raycast(ray, other); });
        EXPECT_EQ(world.stage.raycast_any(ray, filter), static_cast<bool>(world.stage.raycast(ray, filter)));
        world.expect_least(world.stage.sweep(probe, way, filter), &SweepHit<D>::fraction, filter,
                           [&](auto& other) { return sweep(probe, way, other); });
        if (trial % 5 == 0)
            world.expect_least(world.stage.time_of_impact(probe, move, filter), &SweepHit<D>::fraction, filter,
                               [&](auto& other) { return time_of_impact(probe, move, other, {}); });
        world.expect_least(world.stage.nearest(probe, 3, filter), &Contact<D>::distance, filter,
                           [&](auto& other) { return contact(probe, other, 3); });
        world.expect_least(world.stage.closest_point(point, unlimited, filter), &ClosestPoint<D>::distance, filter,
                           [&](auto& other) { return closest_point(other, point); });

        world.stage.overlap(probe, bodies, filter);
        world.expect_bodies(bodies, filter, [&](auto& other) { return *relation(probe, other) != Relation::separate; });
        world.stage.overlap_point(point, bodies, filter);
        world.expect_bodies(bodies, filter, [&](auto& other) { return static_cast<bool>(contains(other, point)); });
        world.stage.overlap_box({point - vec<D>(2, 1, 1), point + vec<D>(2, 1, 1)}, bodies, filter);
        world.expect_bodies(bodies, filter, [&](auto& other) {
            return *relation({block<D>(4, 2, 2), point}, other) != Relation::separate;
        });

        world.stage.raycast_all(ray, crossings, filter);
        std::size_t count = 0;
        world.for_each(filter,
                       [&](Body, const Placed<D>& other) { raycast_all(ray, other, own), count += own.size(); });
        EXPECT_EQ(crossings.size(), count);
        EXPECT_TRUE(std::is_sorted(crossings.begin(), crossings.end(),
                                   [](auto& a, auto& b) { return a.distance < b.distance; }));
    }
}

// A shape that is no compound is its own only part.
template <int D>
std::vector<Placed<D>> parts_in_world(const Placed<D>& placed) {
    std::vector<CompoundPart<D>> parts;
    if (placed.shape.kind() != ShapeKind::compound || !parts_of(placed.shape, parts)) return {placed};
    std::vector<Placed<D>> all;  // those of some_shape are not turned
    all.reserve(parts.size());
    for (const CompoundPart<D>& part : parts)
        all.push_back({part.shape, placed.position + rotate(placed.rotation, part.position), placed.rotation});
    return all;
}

TEST_2D_3D(WorldQueries, ThatListAgreeWithBruteForce) {
    Comparison<D> world;
    Random& random = world.random;
    std::size_t listed = 0;
    for (int trial = 0; trial < sample_size(200) && !testing::Test::HasFailure(); ++trial) {
        SCOPED_TRACE(trial);
        world.edit();
        const Filter filter = world.any_filter();
        const Placed<D> probe{some_shape<D>(trial, 1), random.point<D>(-11, 11), random.rotation<D>()};
        const Move<D> move{random.direction<D>() * 12, spin<D>(trial % 4 == 0 ? 2 : 0)};

        const auto hits = world.stage.sweep_all(probe, move, filter);
        EXPECT_TRUE(std::ranges::is_sorted(hits, {}, &OnBody<SweepHit<D>>::fraction));
        std::size_t count = 0;
        world.for_each(filter, [&](Body body, const Placed<D>& other) {
            std::uint32_t number = 0;
            for (const Placed<D>& part : parts_in_world(other)) {
                const auto wanted = time_of_impact(probe, move, part, {});
                const auto found =
                    std::ranges::find_if(hits, [&](auto& hit) { return hit.body == body && hit.part == number; });
                ++number, count += static_cast<bool>(wanted);
                ASSERT_EQ(found != hits.end(), static_cast<bool>(wanted));
                EXPECT_TRUE(!wanted || std::abs(found->fraction - wanted->fraction) < 1e-4f);
            }
        });
        EXPECT_EQ(hits.size(), count);
        listed += count;

        // It names the first body that the shape was clear of, or one with another piece that it was clear of.
        Filter onward = filter;
        onward.skip_inside = true;
        const auto next = world.stage.sweep(probe, move.translation, onward);
        EXPECT_FALSE(next->inside);
        world.for_each(filter, [&](Body, const Placed<D>& other) {
            const auto hit = sweep(probe, move.translation, other);
            if (!hit || hit->inside || (next && next->fraction <= hit->fraction)) return;
            EXPECT_FALSE(world.stage.overlap({ball<D>(1e-3f), hit->point}, filter).size() < 2)
                << "it passed a free surface";
        });

        const auto contacts = world.stage.overlap_contacts(probe, 0.5f, filter);
        world.for_each(filter, [&](Body body, const Placed<D>& other) {
            float least = unlimited;
            for (const OnBody<Contact<D>>& found : contacts)
                if (found.body == body) least = std::min(least, found.distance);
            const auto wanted = contact(probe, other, 0.5f);
            EXPECT_TRUE(wanted || least == unlimited);
            const bool has_seams = std::max(probe.shape.kind(), other.shape.kind()) > ShapeKind::plane;
            if (!wanted || (wanted->distance < 0 && has_seams)) return;  // no way out leads through a seam
            EXPECT_NEAR(least, wanted->distance, 1e-4);
        });

        const Aabb<D> box{probe.position - vec<D>(2, 2, 2), probe.position + vec<D>(2, 2, 2)};
        std::vector<OnBody<Face<D>>> faces;
        std::vector<Face<D>> own;
        ASSERT_TRUE(world.stage.triangles(box, faces, filter, 8));
        auto face = faces.begin();
        world.for_each(filter, [&](Body body, const Placed<D>& other) {
            ASSERT_TRUE(triangles(other, own, {.region = box, .segments = 8}));
            for (const Face<D>& wanted : own) {
                ASSERT_TRUE(face != faces.end() && face->body == body && face->corners == wanted.corners);
                ++face;
            }
        });
        EXPECT_TRUE(face == faces.end());
    }
    EXPECT_GT(listed, 100u);
}

TEST_2D_3D(WorldQueries, RunOnManyThreadsAndInBatches) {
    Comparison<D> world;
    std::vector<Ray<D>> rays(1000);
    for (Ray<D>& ray : rays) ray = {world.random.template point<D>(-11, 11), world.random.template direction<D>()};
    for (int round = 0; round < 5; ++round) {
        world.edit();
        world.stage.run();  // so that the first query has to catch up
        std::vector<std::vector<Result<OnBody<RayHit<D>>>>> answers(3);
        {
            std::vector<std::jthread> threads;
            threads.reserve(answers.size());
            for (auto& hits : answers)
                threads.emplace_back([&] {
                    hits.resize(rays.size());
                    world.stage.raycast_batch(rays, hits);
                    world.stage.contacts(world.stage.bodies()[0]);
                });
        }
        for (std::size_t i = 0; i < rays.size(); ++i)
            for (const auto& hits : answers) ASSERT_EQ(hits[i]->distance, world.stage.raycast(rays[i])->distance);
    }
}

TEST_2D_3D(WorldQueries, HeedALongListToIgnore) {
    World<D> world{{.threads = 3}};
    std::vector<Body> ignored, others;
    std::vector<Ray<D>> rays;
    for (int i = 0; i < 600; ++i) {
        const Vec<D> place = vec<D>(static_cast<float>(i));
        const Body stale = world.add({.shape = ball<D>(1)});
        world.remove(stale);
        ignored.push_back(stale);
        (i % 3 == 0 ? ignored : others).push_back(world.add({.shape = ball<D>(0.25f), .position = place}));
        rays.push_back({place + vec<D>(0, 1), vec<D>(0, -1)});
    }
    EXPECT_EQ(world.overlap({ball<D>(1000)}, {.ignore = ignored}), others);
    std::vector<Result<OnBody<RayHit<D>>>> hits(rays.size());
    ASSERT_TRUE(world.raycast_batch(rays, hits, {.ignore = ignored}));
    for (std::size_t i = 0; i < hits.size(); ++i) EXPECT_EQ(static_cast<bool>(hits[i]), i % 3 != 0);
}

TEST_2D_3D(IgnoredPairs, AreThoseOfAPlainSet) {
    Random random(D);
    Stage<D> stage;
    std::vector<Body> bodies(12);
    for (Body& body : bodies) body = stage.add({.shape = ball<D>(1)});
    std::set<std::pair<Body, Body>> wanted;
    for (int edit = 0; edit < case_count(1500); ++edit) {
        Body &a = bodies[random.below(edit % 400 < 200 ? 12 : 1)], &b = bodies[random.below(12)];
        if (a == b) {
            std::erase_if(wanted, [&](const auto& pair) { return pair.first == a || pair.second == a; });
            stage.remove(a), a = stage.add({.shape = ball<D>(1)});
        } else if (random.chance(0.6)) {
            stage.ignore(a, b), wanted.insert(std::minmax(a, b));
        } else {
            stage.ignore(a, b, false), wanted.erase(std::minmax(a, b));
        }
        stage.run();
        for (const Body other : bodies)
            ASSERT_TRUE(other == a || stage.ignores(a, other) == wanted.contains(std::minmax(a, other))) << edit;
        World<D> loaded;
        ASSERT_TRUE(edit % 16 != 0 || (loaded.load(stage.snapshot()) && loaded.hash() == stage.hash())) << edit;
    }
}

TEST_2D_3D(WorldQueries, AVastBoxKeepsItsNearFaces) {
    World<D> world;
    const Body inside = world.add({.shape = ball<D>(0.25f), .position = vec<D>(2.5f)});
    const Body touching = world.add({.shape = cube<D>(1), .position = vec<D>(3.5f)});
    world.add({.shape = ball<D>(1), .position = vec<D>(3.8f, 3.8f)});
    for (const float reach : {10.0f, 1e6f, 1e8f, 1e20f, unlimited})
        EXPECT_EQ(world.overlap_box({vec<D>(-reach, -reach, -reach), vec<D>(3, 3, 3)}), (std::vector{inside, touching}))
            << reach;
}

TEST_2D_3D(WorldQueries, ABodyAddedSinceTheLastStepTouchesNothingYet) {
    World<D> world;
    const Body first = world.add({.shape = ball<D>(1), .motion = Motion::kinematic});
    world.step(tick);
    EXPECT_TRUE(world.contacts(first).empty());
    for (int i = 0; i < 100; ++i) {
        const Body added = world.add({.shape = ball<D>(1), .trigger = true});
        EXPECT_TRUE(world.contacts(added).empty() && world.inside(added).empty());
    }
}

TEST_2D_3D(WorldQueries, APairThatWasOnceIgnoredGoesOnAsItsSnapshotDoes) {
    World<D> world, loaded;
    std::vector<Body> bodies;
    for (const float x : {0.0f, 0.7f, 1.3f, 1.9f})
        bodies.push_back(
            world.add({.shape = ball<D>(0.6f), .position = vec<D>(x, x / 3), .motion = Motion::kinematic}));
    ASSERT_TRUE(world.ignore(bodies[0], bodies[1]) && world.ignore(bodies[1], bodies[2]) &&
                world.ignore(bodies[2], bodies[3]));
    ASSERT_TRUE(world.ignore(bodies[0], bodies[1], false) && world.remove(bodies[3]));
    EXPECT_TRUE(world.ignores(bodies[2], bodies[1]) && !world.ignores(bodies[0], bodies[1]));
    ASSERT_TRUE(loaded.load(world.snapshot()));
    EXPECT_EQ(world.step(tick).size(), 1u);
    loaded.step(tick);
    EXPECT_EQ(world.snapshot(), loaded.snapshot());
}

}  // namespace
}  // namespace graze::test
