// What Bullet's drivers share.
#pragma once

#include <btBulletDynamicsCommon.h>

#include "engine.hpp"

namespace bench {

inline btVector3 vector_of(workloads::Vec3 v) {
    return {v.x, v.y, v.z};
}
inline btTransform upright_at(const btVector3& position) {
    return btTransform(btMatrix3x3::getIdentity(), position);
}

inline btConvexShape* new_shape(const workloads::Shape& shape) {
    if (shape.kind == workloads::Kind::sphere) return new btSphereShape(shape.radius);
    if (shape.kind == workloads::Kind::capsule) return new btCapsuleShape(shape.radius, 2 * shape.half.y);
    auto* box = new btBoxShape(vector_of(shape.half));
    box->setMargin(0);
    return box;
}

// With the default solver and its ten iterations.
inline btDiscreteDynamicsWorld* new_dynamics_world(float pull) {
    auto* configuration = new btDefaultCollisionConfiguration;
    auto* world = new btDiscreteDynamicsWorld(new btCollisionDispatcher(configuration), new btDbvtBroadphase,
                                              new btSequentialImpulseConstraintSolver, configuration);
    world->setGravity({0, -pull, 0});
    world->setForceUpdateAllAabbs(false);
    return world;
}

// A mass of 0 makes it static. A box keeps its default margin.
inline btRigidBody* add_rigid_body(btDiscreteDynamicsWorld& world, const workloads::Shape& shape,
                                   workloads::Vec3 position, float mass, float friction) {
    btCollisionShape* solid =
        shape.kind == workloads::Kind::box ? new btBoxShape(vector_of(shape.half)) : new_shape(shape);
    btVector3 inertia;
    solid->calculateLocalInertia(mass, inertia);
    auto* body = new btRigidBody(mass, nullptr, solid, inertia);
    body->setCenterOfMassTransform(upright_at(vector_of(position)));
    body->setFriction(std::sqrt(friction));  // a pair uses the product
    world.addRigidBody(body);
    return body;
}

inline void lock_rotation(btRigidBody& body) {
    body.setAngularFactor(0);
    body.setInvInertiaDiagLocal({0, 0, 0});
    body.updateInertiaTensor();
}

inline workloads::Vec3 centre_of(const btRigidBody& body) {
    const btVector3& at = body.getCenterOfMassPosition();
    return {at.x(), at.y(), at.z()};
}

}  // namespace bench
