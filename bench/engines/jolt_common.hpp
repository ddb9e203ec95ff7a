// What Jolt's drivers share.
#pragma once

// clang-format off
#include <Jolt/Jolt.h>  // before Jolt's other headers
// clang-format on

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/RegisterTypes.h>

#include "engine.hpp"

namespace bench {

inline void start_jolt() {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
}

inline JPH::Vec3 vector_of(workloads::Vec3 v) {
    return {v.x, v.y, v.z};
}

inline JPH::ShapeRefC shape_of(const workloads::Shape& shape, float box_rounding = 0) {
    if (shape.kind == workloads::Kind::sphere) return new JPH::SphereShape(shape.radius);
    if (shape.kind == workloads::Kind::capsule) return new JPH::CapsuleShape(shape.half.y, shape.radius);
    return new JPH::BoxShape(vector_of(shape.half), box_rounding);
}

}  // namespace bench
