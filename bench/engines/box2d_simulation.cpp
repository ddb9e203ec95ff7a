#include <box2d/box2d.h>

#include "engines/simulation.hpp"

namespace bench {
namespace {

class Box2dWorld {
public:
    explicit Box2dWorld(const Trial& trial) : trial_(trial) {
        b2WorldDef def = b2DefaultWorldDef();
        def.gravity = {0, -trial.scene.gravity};
        def.workerCount = trial.threads.count;
        world_ = b2CreateWorld(&def);
    }

    b2BodyId add(const workloads::Item& item) {
        b2BodyDef def = b2DefaultBodyDef();
        def.type = by_motion(item, b2_staticBody, b2_kinematicBody, b2_dynamicBody);
        def.position = {item.position.x, item.position.y};
        def.linearVelocity = {item.velocity.x, item.velocity.y};
        def.angularVelocity = item.spin.z;
        def.motionLocks.angularZ = trial_.locks(item);
        const b2BodyId body = b2CreateBody(world_, &def);

        const auto& [kind, half, radius] = item.shape;
        const b2Vec2 at{item.offset.x, item.offset.y};
        if (kind == workloads::Kind::sphere)
            attach(body, b2Circle{at, radius}, b2ComputeCircleMass, b2CreateCircleShape);
        else if (kind == workloads::Kind::box)
            attach(body, b2MakeOffsetBox(half.x, half.y, at, b2Rot_identity), b2ComputePolygonMass,
                   b2CreatePolygonShape);
        else
            attach(body, b2Capsule{{at.x, at.y - half.y}, {at.x, at.y + half.y}, radius}, b2ComputeCapsuleMass,
                   b2CreateCapsuleShape);
        return body;
    }
    static void steer(b2BodyId body, workloads::Vec3 velocity) {
        b2Body_SetLinearVelocity(body, {velocity.x, velocity.y});
    }
    void step() { b2World_Step(world_, step_seconds, box_sub_steps); }
    static workloads::Vec3 centre(b2BodyId body) {
        const b2Vec2 at = b2Body_GetPosition(body);
        return {at.x, at.y, 0};
    }

private:
    void attach(b2BodyId body, const auto& shape, auto weigh, auto create) const {
        b2ShapeDef def = b2DefaultShapeDef();
        def.density = 1 / weigh(&shape, 1).mass;
        def.material.friction = trial_.scene.friction;
        def.material.restitution = trial_.scene.bounce;
        create(body, &def, &shape);
    }

    Trial trial_;
    b2WorldId world_;
};

}  // namespace

Run simulate_box2d(const Trial& trial) {
    return simulate<Box2dWorld>(trial);
}

}  // namespace bench
