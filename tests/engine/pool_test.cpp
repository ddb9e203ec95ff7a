// The threads that all worlds share.
#include <thread>

#include "world/stage.hpp"

#ifdef __linux__
#include <pthread.h>
#include <sched.h>

#include <cerrno>
#include <filesystem>

#include "base/threads.hpp"

namespace {
int threads_allowed = 1 << 20;
}

// The linker sends the core's calls here, so that the system can seem to run out of threads.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" int __real_pthread_create(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*);
extern "C" int __wrap_pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*run)(void*),
                                     void* argument) {
    return threads_allowed-- > 0 ? __real_pthread_create(thread, attributes, run, argument) : EAGAIN;
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
#endif

namespace graze::test {
namespace {

// Large enough that its steps are shared out.
World3 after_a_fall(int threads) {
    World3 world{{.gravity = {0, -10, 0}, .threads = threads}};
    world.add({.shape = plane(Vec3{0, 1, 0})});
    Random random(1);
    for (int i = 0; i < 1000; ++i)
        world.add({.shape = sphere(0.5f), .position = random.point<3>(0, 25), .motion = Motion::dynamic});
    for (int step = 0; step < 3; ++step) world.step(tick);
    return world;
}

TEST(Pool, ServesWorldsThatStepAtOnce) {
    const std::uint64_t wanted = after_a_fall(1).hash();
    std::vector<std::jthread> rooms(4);
    for (std::jthread& room : rooms) room = std::jthread([&] { EXPECT_EQ(after_a_fall(3).hash(), wanted); });
}

#ifdef __linux__

long thread_count() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

// In a forked child, which has this thread alone.
#define EXPECT_IN_A_CHILD(condition) EXPECT_EXIT(std::_Exit((condition) ? 0 : 1), testing::ExitedWithCode(0), "")

TEST(Pool, IsSharedByWorlds) {
    const auto stays_small = [] {
        std::vector<World3> worlds(30);
        for (World3& world : worlds) {
            for (int i = 0; i < 64; ++i)
                world.add({.shape = capsule(0.4f, 1.8f),
                           .position = vec<3>(2.0f * static_cast<float>(i)),
                           .motion = Motion::character});
            world.step(tick);
        }
        return thread_count() <= static_cast<long>(detail::usable_cores());
    };
    EXPECT_IN_A_CHILD(stays_small());
}

TEST(Pool, HeedsTheCoresThatTheProcessMayUse) {
    const auto stays_alone = [] {
        cpu_set_t one;
        CPU_ZERO(&one);
        CPU_SET(sched_getcpu(), &one);
        return sched_setaffinity(0, sizeof one, &one) == 0 && detail::usable_cores() == 1;
    };
    EXPECT_IN_A_CHILD(stays_alone());
}

TEST(Pool, StartsAfreshAfterAFork) {
    World3 world = after_a_fall(3), alone = after_a_fall(1);
    alone.step(tick);
    EXPECT_IN_A_CHILD((world.step(tick), world.hash() == alone.hash() && thread_count() == 3));
}

TEST(Pool, WorksOnWithTheThreadsThatStart) {
    const std::uint64_t wanted = after_a_fall(1).hash();
    for (const int allowed : {0, 2})
        EXPECT_IN_A_CHILD(
            (threads_allowed = allowed, after_a_fall(64).hash() == wanted && thread_count() == 1 + allowed));
}

#endif

}  // namespace
}  // namespace graze::test
