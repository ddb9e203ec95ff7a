// The textbook tests, with no shape and no world. They are exact on their 32-bit inputs.
#pragma once

#include <cstdint>

#include "graze/math.hpp"

namespace graze {

/// How two shapes lie: apart, sharing only surface, or sharing volume.
enum class Relation : std::uint8_t { separate, touching, overlapping };

/// A circle or a sphere, by centre and radius.
template <int D>
struct Ball {
    Vec<D> center{};
    float radius = 0;
};
using Circle = Ball<2>;
using Sphere = Ball<3>;

/// Box against box, by min and max on each axis.
Relation relation(const Aabb2& a, const Aabb2& b);
Relation relation(const Aabb3& a, const Aabb3& b);

/// Ball against ball, by squared distance: radii 2 and 3 touch at distance 5.
Relation relation(const Circle& a, const Circle& b);
Relation relation(const Sphere& a, const Sphere& b);

/// The point of collision: it divides the line of centres as `a.radius : b.radius`.
Vec2 collision_point(const Circle& a, const Circle& b);
Vec3 collision_point(const Sphere& a, const Sphere& b);

/// The octant of `a` in which `b` lies. Octant k, from 1 to 8, runs from 45(k-1) degrees (included) to 45k, from +x
/// towards +y. Equal centres give 0.
int octant(const Circle& a, const Circle& b);

}  // namespace graze
