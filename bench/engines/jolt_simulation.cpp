#include "engines/jolt_common.hpp"  // before Jolt's other headers

#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <cstdio>
#include <cstdlib>

#include "engines/simulation.hpp"

namespace bench {
namespace {

class JoltWorld {
public:
    explicit JoltWorld(const Trial& trial)
        : trial_(trial),
          scratch_((16 << 20) + trial.scene.items.size() * scratch_for_each_body),
          jobs_(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, trial.threads.count - 1) {
        trees_.MapObjectToBroadPhaseLayer(still, JPH::BroadPhaseLayer(still));
        trees_.MapObjectToBroadPhaseLayer(moving, JPH::BroadPhaseLayer(moving));
        pairs_.EnableCollision(moving, still);
        pairs_.EnableCollision(moving, moving);
        const auto bodies = static_cast<JPH::uint>(trial.scene.items.size());
        world_.Init(bodies, 0, pairs_for_each_body * bodies, contacts_for_each_body * bodies, trees_,
                    *new JPH::ObjectVsBroadPhaseLayerFilterTable(trees_, 2, pairs_, 2), pairs_);
        world_.SetGravity({0, -trial.scene.gravity, 0});
    }

    JPH::BodyID add(const workloads::Item& item) {
        using JPH::EMotionType, JPH::EAllowedDOFs;
        JPH::BodyCreationSettings settings(
            shape_of(item.shape, JPH::cDefaultConvexRadius), vector_of(item.position), JPH::Quat::sIdentity(),
            by_motion(item, EMotionType::Static, EMotionType::Kinematic, EMotionType::Dynamic),
            by_motion(item, still, moving, moving));
        settings.mFriction = trial_.scene.friction;
        settings.mRestitution = trial_.scene.bounce;
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = 1;
        if (trial_.locks(item))
            settings.mAllowedDOFs =
                EAllowedDOFs::TranslationX | EAllowedDOFs::TranslationY | EAllowedDOFs::TranslationZ;
        return world_.GetBodyInterfaceNoLock().CreateAndAddBody(settings, JPH::EActivation::Activate);
    }
    void optimize() { world_.OptimizeBroadPhase(); }
    void step() {
        if (world_.Update(step_seconds, 1, &scratch_, &jobs_) == JPH::EPhysicsUpdateError::None) return;
        std::fputs("graze-bench: Jolt had no room for some contacts\n", stderr);
        std::_Exit(1);
    }
    workloads::Vec3 centre(JPH::BodyID body) const {
        const JPH::RVec3 at = world_.GetBodyInterfaceNoLock().GetPosition(body);
        return {at.GetX(), at.GetY(), at.GetZ()};
    }

private:
    static constexpr JPH::ObjectLayer still = 0, moving = 1;
    // Jolt's buffers do not grow. The pages that it never touches do not count as its memory.
    static constexpr JPH::uint pairs_for_each_body = 16, contacts_for_each_body = 8, scratch_for_each_body = 16 << 10;

    Trial trial_;
    JPH::BroadPhaseLayerInterfaceTable trees_{2, 2};
    JPH::ObjectLayerPairFilterTable pairs_{2};
    JPH::TempAllocatorImpl scratch_;
    JPH::JobSystemThreadPool jobs_;
    JPH::PhysicsSystem world_;
};

}  // namespace

Run simulate_jolt(const Trial& trial) {
    start_jolt();
    return simulate<JoltWorld>(trial);
}

}  // namespace bench
