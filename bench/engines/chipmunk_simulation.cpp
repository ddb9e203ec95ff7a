#include <chipmunk/chipmunk.h>

extern "C" {
#include <chipmunk/cpHastySpace.h>
}

#include "engines/simulation.hpp"

namespace bench {
namespace {

class ChipmunkWorld {
public:
    explicit ChipmunkWorld(const Trial& trial)
        : trial_(trial), space_(is_threaded() ? cpHastySpaceNew() : cpSpaceNew()) {
        if (is_threaded()) cpHastySpaceSetThreads(space_, static_cast<unsigned long>(trial.threads.count));
        cpSpaceSetGravity(space_, cpv(0, -trial.scene.gravity));
    }

    cpBody* add(const workloads::Item& item) {
        cpBody* body = cpBodyNew(1, 1);
        cpBodySetType(body, by_motion(item, CP_BODY_TYPE_STATIC, CP_BODY_TYPE_KINEMATIC, CP_BODY_TYPE_DYNAMIC));
        cpBodySetPosition(body, flat(item.position));
        cpBodySetVelocity(body, flat(item.velocity));
        cpBodySetAngularVelocity(body, item.spin.z);
        cpSpaceAddBody(space_, body);

        cpShape* shape = new_shape(body, item);
        // A pair uses the products.
        cpShapeSetFriction(shape, std::sqrt(trial_.scene.friction));
        cpShapeSetElasticity(shape, std::sqrt(trial_.scene.bounce));
        cpSpaceAddShape(space_, shape);
        if (item.moved == workloads::Moved::by_contacts) cpShapeSetMass(shape, 1);
        if (trial_.locks(item)) cpBodySetMoment(body, INFINITY);
        return body;
    }
    static void steer(cpBody* body, workloads::Vec3 velocity) { cpBodySetVelocity(body, flat(velocity)); }
    void step() { (is_threaded() ? cpHastySpaceStep : cpSpaceStep)(space_, step_seconds); }
    static workloads::Vec3 centre(const cpBody* body) {
        const cpVect at = cpBodyGetPosition(body);
        return {static_cast<float>(at.x), static_cast<float>(at.y), 0};
    }

private:
    static cpVect flat(workloads::Vec3 v) { return cpv(v.x, v.y); }
    static cpShape* new_shape(cpBody* body, const workloads::Item& item) {
        const auto& [kind, half, radius] = item.shape;
        const cpVect at = flat(item.offset);
        if (kind == workloads::Kind::sphere) return cpCircleShapeNew(body, radius, at);
        if (kind == workloads::Kind::box) return cpBoxShapeNew2(body, cpBBNewForExtents(at, half.x, half.y), 0);
        return cpSegmentShapeNew(body, cpv(at.x, at.y - half.y), cpv(at.x, at.y + half.y), radius);
    }
    bool is_threaded() const { return trial_.threads.count > 1; }

    Trial trial_;
    cpSpace* space_;
};

}  // namespace

Run simulate_chipmunk(const Trial& trial) {
    return simulate<ChipmunkWorld>(trial);
}

}  // namespace bench
