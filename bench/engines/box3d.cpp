#include <box3d/collision.h>

#include "engines/kept_pairs.hpp"
#include "engines/simulation.hpp"

namespace bench {
namespace {

using workloads::Kind;

b3Vec3 vector_of(workloads::Vec3 v) {
    return {v.x, v.y, v.z};
}
b3Transform transform_of(const workloads::Pose& pose) {
    const auto [x, y, z, w] = pose.rotation;
    return {vector_of(pose.position), {{x, y, z}, w}};
}
b3RayCastInput input_of(const workloads::Ray& ray) {
    return {vector_of(ray.origin), b3MulSV(ray.length, vector_of(ray.direction)), 1};
}

// A hull, or else a capsule, which is a sphere if it has no length.
struct Solid {
    const b3HullData* hull;
    float half_length, radius;

    int rank() const { return hull != nullptr ? 2 : half_length > 0; }
    b3Sphere sphere() const { return {{0, 0, 0}, radius}; }
    b3Capsule capsule() const { return {{0, -half_length, 0}, {0, half_length, 0}, radius}; }
};

Solid solid_of(const workloads::Shape& shape) {
    if (shape.kind != Kind::box) return {nullptr, shape.half.y, shape.radius};
    return {&(new b3BoxHull(b3MakeBoxHull(shape.half.x, shape.half.y, shape.half.z)))->base, 0, 0};
}

std::vector<Solid> solids_of(const workloads::Scene3d& scene) {
    std::vector<Solid> solids;
    solids.reserve(scene.bodies.size());
    for (const workloads::Body& body : scene.bodies) solids.push_back(solid_of(body.shape));
    return solids;
}

struct Cache {
    b3SimplexCache simplex;
    b3SATCache axis;
};

float depth_of(const Solid& a, const workloads::Pose& at_a, const Solid& b, const workloads::Pose& at_b, Cache& cache) {
    if (a.rank() < b.rank()) return depth_of(b, at_b, a, at_a, cache);
    constexpr int room = 32;
    b3LocalManifoldPoint points[room];
    b3LocalManifold manifold{};
    manifold.points = points;
    const b3Transform b_in_a = b3InvMulTransforms(transform_of(at_a), transform_of(at_b));
    const b3Sphere sphere_a = a.sphere(), sphere_b = b.sphere();
    const b3Capsule capsule_a = a.capsule(), capsule_b = b.capsule();
    switch (a.rank() * 10 + b.rank()) {
        case 0: b3CollideSpheres(&manifold, room, &sphere_a, &sphere_b, b_in_a); break;
        case 10: b3CollideCapsuleAndSphere(&manifold, room, &capsule_a, &sphere_b, b_in_a); break;
        case 11: b3CollideCapsules(&manifold, room, &capsule_a, &capsule_b, b_in_a); break;
        case 20: b3CollideHullAndSphere(&manifold, room, a.hull, &sphere_b, b_in_a, &cache.simplex); break;
        case 21: b3CollideHullAndCapsule(&manifold, room, a.hull, &capsule_b, b_in_a, &cache.simplex); break;
        default: b3CollideHulls(&manifold, room, a.hull, b.hull, b_in_a, &cache.axis); break;
    }
    float depth = 0;
    for (int i = 0; i < manifold.pointCount; ++i) depth = std::max(depth, -points[i].separation);
    return depth;
}

class Tree {
public:
    void add(int id, const Box<3>& box) { proxies_.push_back(b3DynamicTree_CreateProxy(&tree_, aabb_of(box), 1, id)); }
    void optimize() { b3DynamicTree_Rebuild(&tree_, true); }
    void move(int id, const Box<3>& box) { b3DynamicTree_MoveProxy(&tree_, proxies_[id], aabb_of(box)); }
    template <class Visit>
    void query(const Box<3>& box, Visit visit) {
        const auto each = [](int, std::uint64_t id, void* context) {
            return (*static_cast<Visit*>(context))(static_cast<int>(id)), true;
        };
        b3DynamicTree_Query(&tree_, aabb_of(box), 1, false, each, &visit);
    }
    template <class Visit>
    void cast(const b3RayCastInput& ray, Visit visit) const {
        const auto each = [](const b3RayCastInput* input, int, std::uint64_t id, void* context) {
            return (*static_cast<Visit*>(context))(*input, id);
        };
        b3DynamicTree_RayCast(&tree_, &ray, 1, false, each, &visit);
    }

private:
    static b3AABB aabb_of(const Box<3>& box) {
        return {{box.low[0], box.low[1], box.low[2]}, {box.high[0], box.high[1], box.high[2]}};
    }

    b3DynamicTree tree_ = b3DynamicTree_Create(16);
    std::vector<int> proxies_;
};

Run bodies(const workloads::Scene3d& scene, Threads /*threads*/) {
    auto* kept = new KeptPairs<workloads::Body, Tree, Cache>(scene.bodies, scene.moving);
    return [kept, solids = solids_of(scene), &scene] {
        return kept->step([&](int a, int b, Cache& cache) {
            return depth_of(solids[a], scene.bodies[a].pose, solids[b], scene.bodies[b].pose, cache);
        });
    };
}

Run pairs(const workloads::PairSet& set) {
    std::vector<Solid> solids(set.shapes.size());
    std::transform(set.shapes.begin(), set.shapes.end(), solids.begin(), solid_of);
    for (const workloads::Hull& hull : set.hulls) {
        std::vector<b3Vec3> corners(hull.size());
        std::transform(hull.begin(), hull.end(), corners.begin(), vector_of);
        const int count = static_cast<int>(corners.size());
        solids.push_back({b3CreateHull(corners.data(), count, count), 0, 0});
    }
    return for_each(set.pairs, [solids](const workloads::Pair& pair, Tally& tally) {
        Cache empty{};
        tally.add_depth(depth_of(solids[pair.a], pair.pose_a, solids[pair.b], pair.pose_b, empty));
    });
}

b3CastOutput cast_at(const Solid& solid, const b3Transform& at, const b3RayCastInput& ray) {
    const b3RayCastInput local{b3InvTransformPoint(at, ray.origin), b3InvRotateVector(at.q, ray.translation),
                               ray.maxFraction};
    const b3Sphere sphere = solid.sphere();
    const b3Capsule capsule = solid.capsule();
    if (solid.hull != nullptr) return b3RayCastHull(solid.hull, &local);
    return solid.half_length > 0 ? b3RayCastCapsule(&capsule, &local) : b3RayCastSphere(&sphere, &local);
}

Run world_rays(const workloads::Scene3d& scene, const Rays& rays) {
    auto* tree = new Tree;
    for (std::size_t i = 0; i < scene.bodies.size(); ++i) tree->add(static_cast<int>(i), tight_box(scene.bodies[i]));
    tree->optimize();
    return for_each(rays, [tree, solids = solids_of(scene), &scene](const workloads::Ray& ray, Tally& tally) {
        float fraction = 1;
        tree->cast(input_of(ray), [&](const b3RayCastInput& input, std::uint64_t id) {
            const b3CastOutput output = cast_at(solids[id], transform_of(scene.bodies[id].pose), input);
            return fraction = output.hit ? output.fraction : fraction;
        });
        if (fraction < 1) tally.add_hit(fraction * ray.length);
    });
}

b3Mesh mesh_of(const workloads::Level& level) {
    b3MeshDef def{};
    def.vertices = reinterpret_cast<b3Vec3*>(const_cast<workloads::Vec3*>(level.vertices.data()));
    def.indices = reinterpret_cast<std::int32_t*>(const_cast<std::uint32_t*>(level.triangles[0].data()));
    def.vertexCount = static_cast<int>(level.vertices.size());
    def.triangleCount = static_cast<int>(level.triangles.size());
    return {b3CreateMesh(&def, nullptr, 0), {1, 1, 1}};
}

Run mesh_rays(const workloads::Level& level, const Rays& rays) {
    return for_each(rays, [mesh = mesh_of(level)](const workloads::Ray& ray, Tally& tally) {
        const b3RayCastInput input = input_of(ray);
        if (const b3CastOutput output = b3RayCastMesh(&mesh, &input); output.hit)
            tally.add_hit(output.fraction * ray.length);
    });
}

Run sweeps(const workloads::Level& level, const Rays& moves) {
    return for_each(moves, [mesh = mesh_of(level)](const workloads::Ray& move, Tally& tally) {
        const auto [x, y, z] = move.origin;
        const b3Vec3 ends[] = {{x, y - workloads::person.half.y, z}, {x, y + workloads::person.half.y, z}};
        const b3ShapeCastInput input{{ends, 2, workloads::person.radius}, input_of(move).translation, 1, false};
        if (const b3CastOutput output = b3ShapeCastMesh(&mesh, &input); output.hit)
            tally.add_hit(output.fraction * move.length);
    });
}

}  // namespace

std::vector<Engine> box3d_engines() {
    return {
        {.name = "box3d",
         .driven = "raw",
         .count_slack = 0.01,
         .bodies = bodies,
         .mesh_rays = mesh_rays,
         .world_rays = world_rays,
         .pairs = pairs,
         .sweeps = sweeps,
         .churn = churn_by_teleport<bodies>,
         .manifolds = pairs},
        {.name = "box3d-world", .driven = "world API", .simulation3d = simulate_box3d, .simulates_on_threads = true}};
}

}  // namespace bench
