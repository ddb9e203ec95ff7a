#include <chipmunk/chipmunk.h>

#include "engine.hpp"

namespace bench {
namespace {

using workloads::Circle;

constexpr cpFloat cell_size = 5;

cpVect position_of(const Circle& circle) {
    return cpv(circle.position.x, circle.position.y);
}

cpBB box_of(void* object) {
    const auto& circle = *static_cast<const Circle*>(object);
    return cpBBNewForCircle(position_of(circle), circle.radius);
}

cpCollisionID test_pair(void* first, void* second, cpCollisionID id, void* tally) {
    const auto &a = *static_cast<const Circle*>(first), &b = *static_cast<const Circle*>(second);
    const cpFloat reach = cpFloat{a.radius} + b.radius, squared = cpvdistsq(position_of(a), position_of(b));
    if (squared < reach * reach) static_cast<Tally*>(tally)->add_depth(reach - cpfsqrt(squared));
    return id;
}

Run raw_circles(const workloads::Scene2d& scene, int /*threads*/) {
    cpSpatialIndex* hash = cpSpaceHashNew(cell_size, static_cast<int>(scene.circles.size()), box_of, nullptr);
    cpHashValue id = 0;
    for (const Circle& circle : scene.circles) cpSpatialIndexInsert(hash, const_cast<Circle*>(&circle), id++);
    return [hash] {
        Tally tally;
        cpSpatialIndexReindexQuery(hash, test_pair, &tally);
        return tally;
    };
}

cpBool count_without_solving(cpArbiter* arbiter, cpSpace* /*space*/, cpDataPointer tally) {
    static_cast<Tally*>(tally)->add_depth(-cpArbiterGetDepth(arbiter, 0));
    return cpFalse;
}

Run world_circles(const workloads::Scene2d& scene, int /*threads*/) {
    cpSpace* space = cpSpaceNew();
    cpSpaceUseSpatialHash(space, cell_size, static_cast<int>(scene.circles.size()));
    cpCollisionHandler* handler = cpSpaceAddDefaultCollisionHandler(space);
    handler->preSolveFunc = count_without_solving;
    std::vector<cpBody*> bodies;
    for (const Circle& circle : scene.circles) {
        bodies.push_back(cpSpaceAddBody(space, cpBodyNewKinematic()));
        cpBodySetPosition(bodies.back(), position_of(circle));
        cpSpaceAddShape(space, cpCircleShapeNew(bodies.back(), circle.radius, cpvzero));
    }
    return [=, &scene] {
        Tally tally;
        handler->userData = &tally;
        for (std::size_t i = 0; i < bodies.size(); ++i) cpBodySetPosition(bodies[i], position_of(scene.circles[i]));
        cpSpaceStep(space, step_seconds);
        return tally;
    };
}

}  // namespace

std::vector<Engine> chipmunk_engines() {
    return {{.name = "chipmunk", .driven = "raw", .circles = raw_circles},
            {.name = "chipmunk-world", .driven = "world API", .circles = world_circles}};
}

}  // namespace bench
