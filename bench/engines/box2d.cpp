#include <box2d/collision.h>

#include "engines/kept_pairs.hpp"
#include "engines/simulation.hpp"

namespace bench {
namespace {

class Tree {
public:
    void add(int id, const Box<2>& box) { proxies_.push_back(b2DynamicTree_CreateProxy(&tree_, aabb_of(box), 1, id)); }
    void optimize() { b2DynamicTree_Rebuild(&tree_, true); }
    void move(int id, const Box<2>& box) { b2DynamicTree_MoveProxy(&tree_, proxies_[id], aabb_of(box)); }
    template <class Visit>
    void query(const Box<2>& box, Visit visit) {
        const auto each = [](int, std::uint64_t id, void* context) {
            (*static_cast<Visit*>(context))(static_cast<int>(id));
            return true;
        };
        b2DynamicTree_QueryAll(&tree_, aabb_of(box), each, &visit);
    }

private:
    static b2AABB aabb_of(const Box<2>& box) { return {{box.low[0], box.low[1]}, {box.high[0], box.high[1]}}; }

    b2DynamicTree tree_ = b2DynamicTree_Create(16);
    std::vector<int> proxies_;
};

float depth_of(const workloads::Circle& a, const workloads::Circle& b) {
    const b2Circle first{{0, 0}, a.radius}, second{{0, 0}, b.radius};
    const b2Vec2 offset{b.position.x - a.position.x, b.position.y - a.position.y};
    const b2LocalManifold manifold = b2CollideCircles(&first, &second, {offset, b2Rot_identity});
    return manifold.pointCount > 0 ? -manifold.points[0].separation : 0;
}

Run circles(const workloads::Scene2d& scene, Threads /*threads*/) {
    auto* pairs = new KeptPairs<workloads::Circle, Tree, NoCache>(scene.circles, scene.circles.size());
    return [pairs, &scene] {
        return pairs->step([&](int a, int b, NoCache) { return depth_of(scene.circles[a], scene.circles[b]); });
    };
}

}  // namespace

std::vector<Engine> box2d_engines() {
    return {
        {.name = "box2d", .driven = "raw", .circles = circles},
        {.name = "box2d-world", .driven = "world API", .simulation2d = simulate_box2d, .simulates_on_threads = true}};
}

}  // namespace bench
