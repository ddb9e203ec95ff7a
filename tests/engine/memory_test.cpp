// Whose memory the core takes, and that it gives it back.
#include <atomic>
#include <cstdlib>

#include "support/allocations.hpp"
#include "world/stage.hpp"

namespace graze::test {
namespace {

// While it lives, graze allocates here. It stays clear of `operator new`, which the test counts.
class Arena {
public:
    Arena() {
        EXPECT_TRUE(set_allocator(
            {.allocate = [this](std::size_t bytes, std::size_t alignment) { return take(bytes, alignment); },
             .free = [this](void* block, std::size_t bytes, std::size_t) { give_back(block, bytes); }}));
    }
    ~Arena() { EXPECT_TRUE(set_allocator({})); }
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;

    std::atomic<std::size_t> held{0};

private:
    struct Header {
        void* start;
        std::size_t bytes;
    };
    void* take(std::size_t bytes, std::size_t alignment) {
        alignment = std::max(alignment, alignof(Header));
        std::size_t room = bytes + alignment;
        void* start = std::malloc(room + sizeof(Header));
        void* block = static_cast<Header*>(start) + 1;
        static_cast<Header*>(std::align(alignment, bytes, block, room))[-1] = {start, bytes};
        held += bytes;
        return block;
    }
    void give_back(void* block, std::size_t bytes) {
        const Header header = static_cast<Header*>(block)[-1];
        EXPECT_EQ(header.bytes, bytes);
        held -= bytes;
        std::free(header.start);
    }
};

TEST_2D_3D(Memory, AllComesFromTheGamesAllocatorAndGoesBack) {
    const Shape<D> older = room<D>(9);
    const BodyDef<D> hall{.shape = older, .name = "a room with a name that is too long for a small string"};
    const std::vector<Vec<D>> corners{vec<D>(0.3f), vec<D>(0, 0.3f), vec<D>(0, 0, 0.3f), vec<D>(-0.2f, -0.2f, -0.2f)};
    Random random(1);
    const Arena arena;
    const std::size_t before = memory_in_use(), held_before = arena.held;
    const std::size_t elsewhere = bytes_allocated_by([&] {
        World<D> world{{.gravity = vec<D>(0, -10), .threads = 1}};
        world.add(hall);
        const Shape<D> stone = convex(corners), pair = compound({Placed<D>{stone}, {ball<D>(0.2f), vec<D>(0.3f)}});
        for (int i = 0; i < 300; ++i)
            world.add({.shape = i % 2 ? stone : pair, .position = random.point<D>(-8, 8), .motion = Motion::dynamic});
        world.add({.shape = capsule(0.3f, 1.5f), .motion = Motion::character, .walk = vec<D>(1)});
        const auto saved = world.save();
        for (int step = 0; step < 90; ++step) world.step(tick);
        EXPECT_TRUE(world.restore(saved));
        EXPECT_TRUE(world.sweep({pair}, vec<D>(20)));
        EXPECT_GT(world.stats().memory, 30'000u);
        EXPECT_GE(arena.held, world.stats().memory);
        EXPECT_LE(memory_in_use() - before, arena.held);
    });
    EXPECT_EQ(elsewhere, 0u);
    EXPECT_EQ(arena.held, held_before);
    EXPECT_EQ(memory_in_use(), before);
}

TEST(Memory, HalfAnAllocatorIsRefused) {
    EXPECT_FALSE(set_allocator({.allocate = [](std::size_t, std::size_t) -> void* { return nullptr; }}));
}

TEST_2D_3D(Memory, ComesBackAfterABurst) {
    Stage<D> stage(10);
    std::vector<Body> debris(300);
    for (Body& body : debris) body = stage.add_dynamic(ball<D>(0.25f), {});
    stage.step(tick);
    const std::size_t peak = stage.stats().memory;
    ASSERT_TRUE(stage.remove_bodies(debris));
    for (int step = 0; step < 400; ++step) stage.step(tick);
    EXPECT_LT(stage.stats().memory, peak / 10);
}

}  // namespace
}  // namespace graze::test
