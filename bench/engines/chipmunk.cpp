#include <chipmunk/chipmunk.h>

#include <deque>

#include "engines/kept_pairs.hpp"
#include "engines/simulation.hpp"

namespace bench {
namespace {

using workloads::Circle;

constexpr cpFloat cell_size = 5;

cpVect position_of(const Circle& circle) {
    return cpv(circle.position.x, circle.position.y);
}

class Hash {
public:
    void add(int id, const Box<2>& box) {
        entries_.push_back({bb_of(box), id});
        cpSpatialIndexInsert(index_, &entries_.back(), id);
    }
    void optimize() {
        cpSpaceHashResize(reinterpret_cast<cpSpaceHash*>(index_), cell_size, static_cast<int>(entries_.size()));
        cpSpatialIndexReindex(index_);
    }
    void move(int id, const Box<2>& box) {
        entries_[id].bb = bb_of(box);
        cpSpatialIndexReindexObject(index_, &entries_[id], id);
    }
    template <class Visit>
    void query(const Box<2>& box, Visit visit) {
        if (entries_.empty()) return;
        cpBB wanted = bb_of(box);
        const auto each = [](void* bb, void* found, cpCollisionID id, void* context) {
            const auto& entry = *static_cast<const Entry*>(found);
            if (cpBBIntersects(*static_cast<cpBB*>(bb), entry.bb)) (*static_cast<Visit*>(context))(entry.id);
            return id;
        };
        cpSpatialIndexQuery(index_, &wanted, wanted, each, &visit);
    }

private:
    struct Entry {
        cpBB bb;
        int id;
    };

    static cpBB bb_of(const Box<2>& box) { return {box.low[0], box.low[1], box.high[0], box.high[1]}; }
    static cpBB bb_of_entry(void* entry) { return static_cast<const Entry*>(entry)->bb; }

    std::deque<Entry> entries_;
    cpSpatialIndex* index_ = cpSpaceHashNew(cell_size, 10'000, bb_of_entry, nullptr);
};

Run raw_circles(const workloads::Scene2d& scene, Threads /*threads*/) {
    return [kept = new KeptPairs<Circle, Hash, NoCache>(scene.circles, scene.circles.size()), &scene] {
        return kept->step([&](int first, int second, NoCache) {
            const Circle &a = scene.circles[first], &b = scene.circles[second];
            return cpFloat{a.radius} + b.radius - cpvdist(position_of(a), position_of(b));
        });
    };
}

cpBool count_without_solving(cpArbiter* arbiter, cpSpace* /*space*/, cpDataPointer tally) {
    static_cast<Tally*>(tally)->add_depth(-cpArbiterGetDepth(arbiter, 0));
    return cpFalse;
}

Run world_circles(const workloads::Scene2d& scene, Threads /*threads*/) {
    cpSpace* space = cpSpaceNew();
    cpSpaceUseSpatialHash(space, 2, 10 * static_cast<int>(scene.circles.size()));  // its boxes are not stretched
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
            {.name = "chipmunk-world",
             .driven = "world API",
             .circles = world_circles,
             .simulation2d = simulate_chipmunk,
             .simulates_on_threads = true}};
}

}  // namespace bench
