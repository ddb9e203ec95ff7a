// Only compiled, with every warning as an error.
#include "neighbours.hpp"

#include <graze/graze.h>

#include <graze/graze.hpp>
#include <graze/io.hpp>

template struct graze::BodyDef<2>;
template struct graze::BodyDef<3>;

Vector3 shoot(graze::World3& world, const Ray& ray, Quaternion turn, const BoundingBox& room) {
    const graze::Body crate = world.add({.shape = graze::box(room.max), .position = room.min, .rotation = turn});
    const auto hit = world.raycast({ray.position, ray.direction}, {.ignore = crate});
    return hit ? hit->point : world.position(crate);
}

Vector2 walk(graze::World2& world, graze::Body hero, Vector2 pace) {
    return world.move(hero, pace, 1 / 60.0f)->position;
}
