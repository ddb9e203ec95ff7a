#include <box3d/box3d.h>

#include "engines/simulation.hpp"

namespace bench {
namespace {

class Box3dWorld {
public:
    explicit Box3dWorld(const Trial& trial) : trial_(trial) {
        b3WorldDef def = b3DefaultWorldDef();
        def.gravity = {0, -trial.scene.gravity, 0};
        def.workerCount = static_cast<std::uint32_t>(trial.threads.count);
        world_ = b3CreateWorld(&def);
    }

    b3BodyId add(const workloads::Item& item) {
        b3BodyDef def = b3DefaultBodyDef();
        def.type = by_motion(item, b3_staticBody, b3_kinematicBody, b3_dynamicBody);
        def.position = {item.position.x, item.position.y, item.position.z};
        def.motionLocks.angularX = def.motionLocks.angularY = def.motionLocks.angularZ = trial_.locks(item);
        const b3BodyId body = b3CreateBody(world_, &def);

        const auto& [kind, half, radius] = item.shape;
        if (kind == workloads::Kind::sphere)
            attach(body, b3Sphere{{0, 0, 0}, radius}, b3ComputeSphereMass, b3CreateSphereShape);
        else if (kind == workloads::Kind::box)
            attach(body, b3MakeBoxHull(half.x, half.y, half.z).base, b3ComputeHullMass, b3CreateHullShape);
        else
            attach(body, b3Capsule{{0, -half.y, 0}, {0, half.y, 0}, radius}, b3ComputeCapsuleMass,
                   b3CreateCapsuleShape);
        return body;
    }
    void step() { b3World_Step(world_, step_seconds, box_sub_steps); }
    static workloads::Vec3 centre(b3BodyId body) {
        const b3Vec3 at = b3Body_GetPosition(body);
        return {at.x, at.y, at.z};
    }

private:
    void attach(b3BodyId body, const auto& shape, auto weigh, auto create) const {
        b3ShapeDef def = b3DefaultShapeDef();
        def.density = 1 / weigh(&shape, 1).mass;
        def.baseMaterial.friction = trial_.scene.friction;
        def.baseMaterial.restitution = trial_.scene.bounce;
        create(body, &def, &shape);
    }

    Trial trial_;
    b3WorldId world_;
};

}  // namespace

Run simulate_box3d(const Trial& trial) {
    return simulate<Box3dWorld>(trial);
}

}  // namespace bench
