#include "world/persist/snapshot.hpp"
#include "base/bytes.hpp"
#include "validated_chaos.hpp"
#include "world/stage.hpp"

namespace graze::test {

using Bytes = std::vector<std::byte>;

TEST(Checksum, IsXxh64) {
    Bytes bytes;
    // From the reference implementation.
    const std::pair<std::size_t, std::uint64_t> known[] = {
        {0, 0xef46db3751d8e999}, {15, 0x02c53ab1e360882f}, {32, 0x91b0cb0931a8c629}, {111, 0xf53ed9f22184bc0c}};
    for (const auto& [size, sum] : known) {
        while (bytes.size() < size) bytes.push_back(static_cast<std::byte>(bytes.size() * 7));
        EXPECT_EQ(detail::checksum(bytes), sum) << size;
    }
}

TEST_2D_3D(Snapshot, ALateJoinerGoesOnExactlyAsTheOriginal) {
    for (int seed = 1; seed <= case_count(2); ++seed) {
        ValidatedChaos<D> host(seed, 50), joiner(seed, 8);
        for (int now = 0; now < 260; ++now) {
            host.edit(now);
            const Bytes bytes = host.world.snapshot();
            if (now % 3 == 0) {
                ASSERT_TRUE(joiner.world.load(bytes)) << joiner.world.error() << " at " << seed << ", " << now;
                ASSERT_TRUE(joiner.world.snapshot() == bytes);
                ASSERT_EQ(joiner.world.hash(), host.world.hash());
                ASSERT_EQ(joiner.step(now), host.step(now)) << seed << ", " << now;
                ASSERT_TRUE(joiner.world.load(host.world.snapshot())) << joiner.world.error();
            } else {
                host.step(now);
            }
        }
    }
}

TEST(Snapshot, AHullIsTheSameWhateverPointsLayInsideIt) {
    Random random(3);
    for (int i = 0; i < case_count(100); ++i) {
        std::vector<Vec3> points(40);
        const auto whole = [&] { return static_cast<float>(random.below(4)); };
        for (Vec3& point : points) point = i % 2 == 0 ? random.point<3>(-1, 1) : Vec3{whole(), 0, whole()};
        Stage<3> original, loaded;
        original.add({.shape = convex(points), .rotation = random.rotation<3>()});
        loaded.load(original.snapshot());
        const Placed3 probe{box(1, 1, 1), random.point<3>(-2, 2), random.rotation<3>()};
        const auto a = original.nearest(probe), b = loaded.nearest(probe);
        ASSERT_TRUE(a->distance == b->distance && a->normal == b->normal && a->point_b == b->point_b) << i;
    }
}

template <int D>
Bytes busy_snapshot(int ticks = 120) {
    ValidatedChaos<D> chaos(5, 24);
    for (int now = 0; now < ticks; ++now) chaos.play(now);
    chaos.edit(1);
    return chaos.world.snapshot();
}

TEST_2D_3D(Snapshot, ACutDamagedOrNewerOneIsRefusedAndChangesNothing) {
    const Bytes good = busy_snapshot<D>();
    ValidatedChaos<D> chaos(6, 12);
    chaos.play(0);
    const Bytes before = chaos.world.snapshot();
    const auto refusal = [&](const Bytes& bytes) {
        const Result<> loaded = chaos.world.load(bytes);
        return std::string(loaded ? "" : loaded.error());
    };
    EXPECT_EQ(refusal({}), "load: the snapshot is empty");
    EXPECT_EQ(refusal(Bytes(100, std::byte{'{'})), "load: this is not a graze snapshot");
    for (std::size_t size = 1; size < good.size(); size += size < 40 ? 1 : 97)
        ASSERT_TRUE(refusal({good.data(), good.data() + size}).starts_with("load: the snapshot is cut short")) << size;
    for (std::size_t at = 0; at < good.size(); at += at < 40 ? 1 : 13) {
        Bytes damaged = good;
        damaged[at] ^= static_cast<std::byte>(1 << at % 8);
        const std::string cause = refusal(damaged);
        ASSERT_TRUE(at < 20 ? !cause.empty() : cause == "load: the snapshot is damaged: its checksum is wrong") << at;
    }
    Bytes newer = good;
    newer[8] = std::byte{3};
    detail::reseal(newer);
    EXPECT_EQ(refusal(newer),
              "load: the snapshot is of format version 3, from a newer graze: this one reads up to version 2");
    EXPECT_NE(refusal(busy_snapshot<5 - D>(0)).find(D == 2 ? "of a 3D world" : "of a 2D world"), std::string::npos);
    EXPECT_TRUE(chaos.world.snapshot() == before);
    EXPECT_EQ(snapshot_dimension(good), D);
    EXPECT_EQ(snapshot_dimension(newer), 0);
}

TEST_2D_3D(Snapshot, NonsenseWithARightChecksumIsRefusedOrRuns) {
    const Bytes good = busy_snapshot<D>();
    Random random(D);
    int refused = 0;
    for (int i = 0; i < case_count(300); ++i) {
        Bytes changed = good;
        changed[20 + random.below(static_cast<int>(good.size()) - 28)] = static_cast<std::byte>(random.below(4));
        detail::reseal(changed);
        World<D> world({.threads = 1, .on_error = {}});
        if (world.load(changed)) {
            world.step(tick);
            ASSERT_TRUE(world.load(world.snapshot())) << world.error();
        } else {
            ++refused;
            ASSERT_EQ(world.body_count(), 0u);
        }
    }
    EXPECT_GT(refused, 10);
}

TEST_2D_3D(Snapshot, RefusesPropertiesThatAreOutOfRange) {
    using Store = detail::Store<D>;
    using Dynamics = detail::Dynamics<D>;
    constexpr auto unknown = static_cast<Combine>(5);
    const std::pair<const char*, void (*)(Store&, Dynamics&)> faults[] = {
        {"friction rule", [](Store& s, Dynamics&) { s.settings.friction_rule = unknown; }},
        {"bounce rule", [](Store& s, Dynamics&) { s.settings.bounce_rule = unknown; }},
        {"the friction must", [](Store& s, Dynamics&) { s.settings.materials.set(1, {.friction = -1.0f}); }},
        {"the bounce must", [](Store& s, Dynamics&) { s.settings.materials.set(1, {.bounce = 2.0f}); }},
        {"linear damping", [](Store&, Dynamics& d) { d.linear_damping = -1; }},
        {"angular damping", [](Store&, Dynamics& d) { d.angular_damping = -1; }},
        {"rolling resistance", [](Store&, Dynamics& d) { d.rolling_resistance = -1; }},
        {"lock", [](Store&, Dynamics& d) { d.locked_axes = D == 2 ? 1 : 8; }},
        {"an inertia", [](Store&, Dynamics& d) { d.inertia[0] = -1; }},
        {"an inertia", [](Store&, Dynamics& d) { d.inertia_is_given = true; }},
        {"a plane",
         [](Store&, Dynamics& d) { d.inertia_is_given = true, std::fill_n(d.inertia.begin(), D == 2 ? 1 : 3, 1.0f); }},
        {"a force", [](Store&, Dynamics& d) { d.torque = spin<D>(1); }},
    };
    for (const auto& [cause, plant] : faults) {
        Store store;
        store.settings.up[1] = 1;
        plant(store,
              store.bodies.edit_dynamics(store.bodies.add(detail::newcomer_of<D>({.shape = plane(vec<D>(0, 1))}))));
        World<D> world({.on_error = {}});
        ASSERT_FALSE(world.load(detail::write_snapshot<D>(store, {}, {}))) << cause;
        EXPECT_NE(std::string_view(world.error()).find(cause), std::string_view::npos) << world.error();
    }
}

TEST(Snapshot, SharedGeometryIsStoredOnceAndTheLevelCanBeLeftOut) {
    const auto terrain = [](float height) { return heightfield(100, std::vector<float>(10'000, height), {1, 1}); };
    const Shape3 level = terrain(1);
    Stage<3> host;
    const Body first = host.add({.shape = level}), second = host.add({.shape = level.with_material(4)});
    EXPECT_LT(host.snapshot().size(), 41'000u);

    const Bytes slim = host.snapshot({level});
    EXPECT_LT(slim.size(), 500u);
    World3 joiner({.on_error = {}});
    EXPECT_STREQ(joiner.load(slim).error(), "load: shape 0 of those that were left out was not given");
    EXPECT_STREQ(joiner.load(slim, {terrain(2)}).error(),
                 "load: shape 0 of those that were left out differs from the one given");
    EXPECT_TRUE(joiner.load(slim, {terrain(1)}));
    EXPECT_EQ(joiner.hash(), host.hash());

    host.set_height(second, 3, 3, 9);
    EXPECT_TRUE(joiner.load(host.snapshot({level}), {level}));
    EXPECT_EQ(*height_at(joiner.shape(first), 3, 3), 1);
    EXPECT_EQ(*height_at(joiner.shape(second), 3, 3), 9);
}

}  // namespace graze::test
