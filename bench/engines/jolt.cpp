#include "engines/jolt_common.hpp"  // before Jolt's other headers

#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "engines/simulation.hpp"

namespace bench {
namespace {

JPH::Quat rotation_of(const workloads::Pose& pose) {
    return {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w};
}

JPH::ShapeRefC mesh_of(const workloads::Level& level) {
    JPH::MeshShapeSettings settings;
    for (const auto& [x, y, z] : level.vertices) settings.mTriangleVertices.emplace_back(x, y, z);
    for (const auto& [a, b, c] : level.triangles) settings.mIndexedTriangles.emplace_back(a, b, c, 0);
    settings.Sanitize();  // it refuses a mesh with triangles of no area, which real maps have
    settings.mMaxTrianglesPerLeaf = 2;
    return settings.Create().Get();
}

JPH::PhysicsSystem* new_world(std::size_t bodies) {
    auto* layers = new JPH::BroadPhaseLayerInterfaceTable(1, 1);
    layers->MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
    auto* world = new JPH::PhysicsSystem;
    world->Init(static_cast<JPH::uint>(bodies), 0, 1024, 1024, *layers, *new JPH::ObjectVsBroadPhaseLayerFilter,
                *new JPH::ObjectLayerPairFilter);
    return world;
}

JPH::BodyID create_fixed(JPH::PhysicsSystem* world, const JPH::Shape* shape, const workloads::Pose& pose) {
    const JPH::BodyCreationSettings settings(shape, vector_of(pose.position), rotation_of(pose),
                                             JPH::EMotionType::Static, 0);
    return world->GetBodyInterface().CreateBody(settings)->GetID();
}

Run mesh_rays(const workloads::Level& level, const Rays& rays) {
    start_jolt();
    return for_each(rays, [mesh = mesh_of(level)](const workloads::Ray& ray, Tally& tally) {
        JPH::RayCastResult hit;
        if (mesh->CastRay({vector_of(ray.origin), vector_of(ray.direction) * ray.length}, {}, hit))
            tally.add_hit(hit.mFraction * ray.length);
    });
}

Run world_rays(const workloads::Scene3d& scene, const Rays& rays) {
    start_jolt();
    JPH::PhysicsSystem* world = new_world(scene.bodies.size());
    std::vector<JPH::BodyID> ids;
    ids.reserve(scene.bodies.size());
    for (const workloads::Body& body : scene.bodies)
        ids.push_back(create_fixed(world, shape_of(body.shape), body.pose));
    JPH::BodyInterface& bodies = world->GetBodyInterface();
    const int count = static_cast<int>(ids.size());
    bodies.AddBodiesFinalize(ids.data(), count, bodies.AddBodiesPrepare(ids.data(), count),
                             JPH::EActivation::DontActivate);
    world->OptimizeBroadPhase();
    return for_each(rays, [world](const workloads::Ray& ray, Tally& tally) {
        JPH::RayCastResult hit;
        if (world->GetNarrowPhaseQueryNoLock().CastRay({vector_of(ray.origin), vector_of(ray.direction) * ray.length},
                                                       hit))
            tally.add_hit(hit.mFraction * ray.length);
    });
}

Run pairs(const workloads::PairSet& set) {
    start_jolt();
    std::vector<JPH::ShapeRefC> shapes;
    shapes.reserve(set.shapes.size() + set.hulls.size());
    for (const workloads::Shape& shape : set.shapes) shapes.push_back(shape_of(shape));
    for (const workloads::Hull& hull : set.hulls) {
        JPH::Array<JPH::Vec3> corners;
        for (const workloads::Vec3 corner : hull) corners.push_back(vector_of(corner));
        shapes.push_back(JPH::ConvexHullShapeSettings(corners, 0).Create().Get());
    }
    return for_each(set.pairs, [shapes](const workloads::Pair& pair, Tally& tally) {
        const auto at = [&](std::uint32_t shape, const workloads::Pose& pose) {
            return JPH::Mat44::sRotationTranslation(rotation_of(pose), vector_of(pose.position))
                .PreTranslated(shapes[shape]->GetCenterOfMass());
        };
        JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> found;
        JPH::CollisionDispatch::sCollideShapeVsShape(shapes[pair.a], shapes[pair.b], JPH::Vec3::sOne(),
                                                     JPH::Vec3::sOne(), at(pair.a, pair.pose_a),
                                                     at(pair.b, pair.pose_b), {}, {}, {}, found);
        if (found.HadHit()) tally.add_depth(found.mHit.mPenetrationDepth);
    });
}

Run sweeps(const workloads::Level& level, const Rays& moves) {
    start_jolt();
    JPH::ShapeCastSettings settings;
    settings.mUseShrunkenShapeAndConvexRadius = true;  // exact for a capsule, and faster
    return for_each(moves, [settings, mesh = mesh_of(level), person = shape_of(workloads::person)](
                               const workloads::Ray& move, Tally& tally) {
        const JPH::ShapeCast cast(person, JPH::Vec3::sOne(), JPH::Mat44::sTranslation(vector_of(move.origin)),
                                  vector_of(move.direction) * move.length);
        JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> first;
        JPH::CollisionDispatch::sCastShapeVsShapeLocalSpace(cast, settings, mesh, JPH::Vec3::sOne(), {},
                                                            JPH::Mat44::sIdentity(), {}, {}, first);
        if (first.HadHit()) tally.add_hit(first.mHit.mFraction * move.length);
    });
}

Run crowd(const workloads::Level& level, const workloads::Crowd& people, Points& centres, Threads /*threads*/) {
    start_jolt();
    JPH::PhysicsSystem* world = new_world(1);
    world->GetBodyInterface().AddBody(create_fixed(world, mesh_of(level), {{}, {0, 0, 0, 1}}),
                                      JPH::EActivation::DontActivate);
    JPH::CharacterVirtualSettings settings;
    settings.mShape = shape_of(workloads::person);
    settings.mMaxSlopeAngle = JPH::DegreesToRadians(max_slope_degrees);
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), workloads::person.half.y);
    std::vector<JPH::CharacterVirtual*> walkers;
    walkers.reserve(people.walkers.size());
    for (const workloads::Walker& walker : people.walkers)
        walkers.push_back(new JPH::CharacterVirtual(&settings, vector_of(walker.start), JPH::Quat::sIdentity(), world));
    return [&, walkers, scratch = new JPH::TempAllocatorImpl(1 << 20)] {
        const JPH::Vec3 pull(0, -gravity, 0);
        JPH::CharacterVirtual::ExtendedUpdateSettings update;
        update.mWalkStairsStepUp = {0, step_height, 0};
        for (std::size_t i = 0; i < walkers.size(); ++i) {
            JPH::CharacterVirtual& walker = *walkers[i];
            const bool stands = walker.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
            const JPH::Vec3 fall(0, stands ? 0 : walker.GetLinearVelocity().GetY(), 0);
            walker.SetLinearVelocity(vector_of(people.walkers[i].velocity) + fall + pull * step_seconds);
            walker.ExtendedUpdate(step_seconds, pull, update, {}, {}, {}, {}, *scratch);
            centres[i] = {walker.GetPosition().GetX(), walker.GetPosition().GetY(), walker.GetPosition().GetZ()};
        }
        return Tally{};
    };
}

}  // namespace

std::vector<Engine> jolt_engines() {
    return {{.name = "jolt", .driven = "raw", .mesh_rays = mesh_rays, .pairs = pairs, .sweeps = sweeps},
            {.name = "jolt-world",
             .driven = "world API",
             .world_rays = world_rays,
             .crowd = crowd,
             .simulation3d = simulate_jolt,
             .simulates_on_threads = true}};
}

}  // namespace bench
