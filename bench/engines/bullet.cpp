#include <BulletCollision/CollisionDispatch/btBoxBoxDetector.h>
#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletDynamicsCommon.h>

#include "engines/bullet_common.hpp"
#include "engines/kept_pairs.hpp"
#include "engines/simulation.hpp"

namespace bench {
namespace {

using workloads::Kind;

btVector3 end_of(const workloads::Ray& ray) {
    return vector_of(ray.origin) + vector_of(ray.direction) * ray.length;
}
btTransform transform_of(const workloads::Pose& pose) {
    const auto [x, y, z, w] = pose.rotation;
    return btTransform(btQuaternion(x, y, z, w), vector_of(pose.position));
}

btBvhTriangleMeshShape* new_mesh(const workloads::Level& level) {
    // The shape keeps pointers into these, so they count as its memory.
    auto* triangles = new std::vector(level.triangles);
    auto* vertices = new std::vector(level.vertices);
    auto* mesh =
        new btTriangleIndexVertexArray(static_cast<int>(triangles->size()), reinterpret_cast<int*>(triangles->data()),
                                       12, static_cast<int>(vertices->size()), &vertices->front().x, 12);
    auto* shape = new btBvhTriangleMeshShape(mesh, true);
    shape->setMargin(0);
    return shape;
}

// The narrow phase. Bullet keeps its closed forms for round shapes inside its dispatcher, so those are written out
// here.

float segment_distance(const btTransform& a, float half_a, const btTransform& b, float half_b) {
    const btVector3 axis_a = a.getBasis().getColumn(1), axis_b = b.getBasis().getColumn(1);
    const btVector3 offset = b.getOrigin() - a.getOrigin();
    const float cosine = axis_a.dot(axis_b), along_a = axis_a.dot(offset), along_b = axis_b.dot(offset);
    const float guess = btClamped((along_a - along_b * cosine) / btMax(1 - cosine * cosine, 1e-12f), -half_a, half_a);
    const float on_b = btClamped(guess * cosine - along_b, -half_b, half_b);
    const float on_a = btClamped(on_b * cosine + along_a, -half_a, half_a);
    return (offset + axis_b * on_b - axis_a * on_a).length();
}

float box_distance(const btVector3& local_point, const btVector3& half) {
    btVector3 beyond = local_point.absolute() - half;
    const float furthest = beyond[beyond.maxAxis()];
    beyond.setMax(btVector3(0, 0, 0));
    return furthest > 0 ? beyond.length() : furthest;
}

struct DeepestPoint : btDiscreteCollisionDetectorInterface::Result {
    void setShapeIdentifiersA(int /*part*/, int /*index*/) override {}
    void setShapeIdentifiersB(int /*part*/, int /*index*/) override {}
    void addContactPoint(const btVector3& /*normal*/, const btVector3& /*point*/, btScalar distance) override {
        depth = btMax(depth, -distance);
    }
    float depth = 0;
};

float box_depth(const btConvexShape* a, const btTransform& at_a, const btConvexShape* b, const btTransform& at_b) {
    btDiscreteCollisionDetectorInterface::ClosestPointInput input;
    input.m_transformA = at_a, input.m_transformB = at_b;
    DeepestPoint deepest;
    btBoxBoxDetector(static_cast<const btBoxShape*>(a), static_cast<const btBoxShape*>(b))
        .getClosestPoints(input, deepest, nullptr);
    return deepest.depth;
}

// Of the shapes without their radii.
float core_depth(const btConvexShape* a, const btTransform& at_a, const btConvexShape* b, const btTransform& at_b,
                 bool rounded) {
    btGjkEpaSolver2::sResults result;
    const btVector3 guess = at_b.getOrigin() - at_a.getOrigin();
    if (rounded && btGjkEpaSolver2::Distance(a, at_a, b, at_b, guess, result)) return -result.distance;
    return btGjkEpaSolver2::Penetration(a, at_a, b, at_b, guess, result, false) ? -result.distance : 0;
}

struct Solid {
    const workloads::Shape& shape;
    const btConvexShape* convex;
    btTransform at;
};

float depth_of(const Solid& a, const Solid& b) {
    if (a.shape.kind == Kind::box && b.shape.kind == Kind::box) return box_depth(a.convex, a.at, b.convex, b.at);
    if (a.shape.kind == Kind::box) return depth_of(b, a);
    if (b.shape.kind != Kind::box)
        return a.shape.radius + b.shape.radius - segment_distance(a.at, a.shape.half.y, b.at, b.shape.half.y);
    if (a.shape.kind == Kind::sphere)
        return a.shape.radius - box_distance(b.at.invXform(a.at.getOrigin()), vector_of(b.shape.half));
    return a.shape.radius + core_depth(a.convex, a.at, b.convex, b.at, true);
}

class Tree {
public:
    void add(int id, const Box<3>& box) {
        leaves_.push_back(tree_.insert(volume_of(box), nullptr));
        leaves_.back()->dataAsInt = id;
    }
    void optimize() { tree_.optimizeTopDown(); }
    void move(int id, const Box<3>& box) {
        btDbvtVolume volume = volume_of(box);
        tree_.update(leaves_[id], volume);
    }
    template <class Visit>
    void query(const Box<3>& box, Visit visit) {
        struct Visitor : btDbvt::ICollide {
            explicit Visitor(Visit& each) : visit(each) {}
            void Process(const btDbvtNode* leaf) override { visit(leaf->dataAsInt); }
            Visit& visit;
        } visitor(visit);
        tree_.collideTVNoStackAlloc(tree_.m_root, volume_of(box), stack_, visitor);
    }

private:
    static btDbvtVolume volume_of(const Box<3>& box) {
        return btDbvtVolume::FromMM({box.low[0], box.low[1], box.low[2]}, {box.high[0], box.high[1], box.high[2]});
    }

    btDbvt tree_;
    btNodeStack stack_;
    std::vector<btDbvtNode*> leaves_;
};

Run raw_bodies(const workloads::Scene3d& scene, Threads /*threads*/) {
    auto* pairs = new KeptPairs<workloads::Body, Tree, NoCache>(scene.bodies, scene.moving);
    std::vector<const btConvexShape*> shapes;
    shapes.reserve(scene.bodies.size());
    for (const workloads::Body& body : scene.bodies) shapes.push_back(new_shape(body.shape));
    return [pairs, shapes = std::move(shapes), &scene] {
        const auto solid = [&](int i) {
            return Solid{scene.bodies[i].shape, shapes[i], transform_of(scene.bodies[i].pose)};
        };
        return pairs->step([&](int a, int b, NoCache) { return depth_of(solid(a), solid(b)); });
    };
}

Run pairs(const workloads::PairSet& set) {
    std::vector<const btConvexShape*> shapes;
    shapes.reserve(set.shapes.size() + set.hulls.size());
    for (const workloads::Shape& shape : set.shapes) shapes.push_back(new_shape(shape));
    for (const workloads::Hull& corners : set.hulls) {
        auto* hull = new btConvexHullShape(&corners[0].x, static_cast<int>(corners.size()), sizeof corners[0]);
        hull->setMargin(0);
        shapes.push_back(hull);
    }
    return for_each(set.pairs, [shapes, &set](const workloads::Pair& pair, Tally& tally) {
        const btTransform a = transform_of(pair.pose_a), b = transform_of(pair.pose_b);
        tally.add_depth(set.hulls.empty()
                            ? depth_of({set.shapes[pair.a], shapes[pair.a], a}, {set.shapes[pair.b], shapes[pair.b], b})
                            : core_depth(shapes[pair.a], a, shapes[pair.b], b, false));
    });
}

Run mesh_rays(const workloads::Level& level, const Rays& rays) {
    struct Closest : btTriangleRaycastCallback {
        using btTriangleRaycastCallback::btTriangleRaycastCallback;
        btScalar reportHit(const btVector3& /*normal*/, btScalar fraction, int /*part*/, int /*index*/) override {
            return fraction;
        }
    };
    return for_each(rays, [mesh = new_mesh(level)](const workloads::Ray& ray, Tally& tally) {
        Closest closest(vector_of(ray.origin), end_of(ray));
        mesh->performRaycast(&closest, closest.m_from, closest.m_to);
        if (closest.m_hitFraction < 1) tally.add_hit(closest.m_hitFraction * ray.length);
    });
}

// The ordinary API.

btCollisionWorld* new_world() {
    auto* configuration = new btDefaultCollisionConfiguration;
    auto* world = new btCollisionWorld(new btCollisionDispatcher(configuration), new btDbvtBroadphase, configuration);
    world->setForceUpdateAllAabbs(false);
    return world;
}

btCollisionObject* add_object(btCollisionWorld* world, btCollisionShape* shape, const btTransform& at, bool moves) {
    auto* object = new btCollisionObject;
    object->setCollisionShape(shape);
    object->setWorldTransform(at);
    if (moves) {
        object->setCollisionFlags(0);
        world->addCollisionObject(object);
    } else {
        object->setActivationState(ISLAND_SLEEPING);
        world->addCollisionObject(object, btBroadphaseProxy::StaticFilter, ~btBroadphaseProxy::StaticFilter);
    }
    return object;
}

btCollisionWorld* new_world(const workloads::Scene3d& scene, std::size_t moving) {
    btCollisionWorld* world = new_world();
    for (std::size_t i = 0; i < scene.bodies.size(); ++i)
        add_object(world, new_shape(scene.bodies[i].shape), transform_of(scene.bodies[i].pose), i < moving);
    static_cast<btDbvtBroadphase*>(world->getBroadphase())->optimize();
    return world;
}

Run world_bodies(const workloads::Scene3d& scene, Threads /*threads*/) {
    return [world = new_world(scene, scene.moving), &scene] {
        // As performDiscreteCollisionDetection, but without a pass over the static objects.
        for (int i = 0; i < static_cast<int>(scene.moving); ++i) {
            btCollisionObject* object = world->getCollisionObjectArray()[i];
            object->setWorldTransform(transform_of(scene.bodies[i].pose));
            world->updateSingleAabb(object);
        }
        world->computeOverlappingPairs();
        btDispatcher* dispatcher = world->getDispatcher();
        dispatcher->dispatchAllCollisionPairs(world->getPairCache(), world->getDispatchInfo(), dispatcher);
        Tally tally;
        for (int i = 0; i < dispatcher->getNumManifolds(); ++i) {
            const btPersistentManifold& manifold = *dispatcher->getManifoldByIndexInternal(i);
            float depth = 0;
            for (int j = 0; j < manifold.getNumContacts(); ++j)
                depth = btMax(depth, -manifold.getContactPoint(j).getDistance());
            tally.add_depth(depth);
        }
        return tally;
    };
}

Run world_rays(const workloads::Scene3d& scene, const Rays& rays) {
    return for_each(rays, [world = new_world(scene, 0)](const workloads::Ray& ray, Tally& tally) {
        btCollisionWorld::ClosestRayResultCallback closest(vector_of(ray.origin), end_of(ray));
        world->rayTest(closest.m_rayFromWorld, closest.m_rayToWorld, closest);
        if (closest.hasHit()) tally.add_hit(closest.m_closestHitFraction * ray.length);
    });
}

Run sweeps(const workloads::Level& level, const Rays& moves) {
    btCollisionObject* ground = add_object(new_world(), new_mesh(level), btTransform::getIdentity(), false);
    return for_each(moves, [ground, person = new_shape(workloads::person)](const workloads::Ray& move, Tally& tally) {
        btCollisionWorld::ClosestConvexResultCallback first(vector_of(move.origin), end_of(move));
        btCollisionWorld::objectQuerySingle(person, upright_at(first.m_convexFromWorld),
                                            upright_at(first.m_convexToWorld), ground, ground->getCollisionShape(),
                                            ground->getWorldTransform(), first, 0);
        if (first.hasHit()) tally.add_hit(first.m_closestHitFraction * move.length);
    });
}

Run crowd(const workloads::Level& level, const workloads::Crowd& people, Points& centres, Threads /*threads*/) {
    btCollisionWorld* world = new_world();
    world->getPairCache()->setInternalGhostPairCallback(new btGhostPairCallback);
    add_object(world, new_mesh(level), btTransform::getIdentity(), false);
    btConvexShape* person = new_shape(workloads::person);
    std::vector<btKinematicCharacterController*> controllers;
    for (const workloads::Walker& walker : people.walkers) {
        auto* ghost = new btPairCachingGhostObject;
        ghost->setCollisionShape(person);
        ghost->setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        auto* controller = new btKinematicCharacterController(ghost, person, step_height, {0, 1, 0});
        ghost->setWorldTransform(upright_at(vector_of(walker.start)));  // the controller's constructor turns it
        world->addCollisionObject(ghost, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::StaticFilter);
        controller->setGravity({0, -gravity, 0});
        controller->setMaxSlope(btRadians(max_slope_degrees));
        controller->setWalkDirection(vector_of(walker.velocity) * step_seconds);
        controllers.push_back(controller);
    }
    return [world, controllers, &centres] {
        for (std::size_t i = 0; i < controllers.size(); ++i) {
            controllers[i]->updateAction(world, step_seconds);
            const btVector3& at = controllers[i]->getGhostObject()->getWorldTransform().getOrigin();
            centres[i] = {at.x(), at.y(), at.z()};
        }
        return Tally{};
    };
}

Run pile(const workloads::Pile& scene, Points& centres, Threads /*threads*/) {
    btDiscreteDynamicsWorld* world = new_dynamics_world(gravity);
    for (const workloads::Body& wall : scene.bin) add_rigid_body(*world, wall.shape, wall.pose.position, 0, 0.5f);
    std::vector<const btRigidBody*> bodies;
    bodies.reserve(scene.bodies.size());
    for (const workloads::Body& body : scene.bodies) {
        btRigidBody* added = add_rigid_body(*world, body.shape, body.pose.position, 1, 0.5f);
        lock_rotation(*added);
        bodies.push_back(added);
    }
    return [world, bodies, &centres] {
        world->stepSimulation(step_seconds, 0);
        for (std::size_t i = 0; i < bodies.size(); ++i) centres[i] = centre_of(*bodies[i]);
        return Tally{};
    };
}

}  // namespace

// Its EPA misses overlaps shallower than about 0.2 mm.
std::vector<Engine> bullet_engines() {
    return {{.name = "bullet",
             .driven = "raw",
             .count_slack = 0.001,
             .bodies = raw_bodies,
             .mesh_rays = mesh_rays,
             .pairs = pairs,
             .churn = churn_by_teleport<raw_bodies>,
             .manifolds = pairs},
            {.name = "bullet-world",
             .driven = "world API",
             .count_slack = 0.02,
             .bodies = world_bodies,
             .world_rays = world_rays,
             .sweeps = sweeps,
             .crowd = crowd,
             .pile = pile,
             .simulation3d = simulate_bullet}};
}

}  // namespace bench
