// C's plain values as C++'s, and back. Nothing here computes, so no bit changes on the way.
#pragma once

#include <cstdint>

#include "base/bits_as.hpp"
#include "graze/graze.h"
#include "graze/world.hpp"
#include "handles.hpp"

namespace graze::c {

static_assert(GRAZE_MOTION_CHARACTER == static_cast<int>(Motion::character));
static_assert(GRAZE_COMBINE_PRODUCT - 1 == static_cast<int>(Combine::product));
static_assert(GRAZE_EVENT_CRUSHED == static_cast<int>(Event::crushed));
static_assert(GRAZE_RELATION_OVERLAPPING == static_cast<int>(Relation::overlapping));
static_assert(GRAZE_SHAPE_COMPOUND == static_cast<int>(ShapeKind::compound) - 2);

template <int D>
Vec<D> vec_of(const float* values) {
    Vec<D> v;
    for (int axis = 0; axis < D; ++axis) v[axis] = values[axis];
    return v;
}

template <int D>
Vec<D> vec_of(GrazeVec v) {
    const float values[] = {v.x, v.y, v.z};
    return vec_of<D>(values);
}

// By bits, as a game may have the processor take subnormals for zero.
template <class... Floats>
bool all_zero(Floats... values) {
    return (... | detail::bits_as<std::uint32_t>(values)) << 1 == 0;
}

inline Quat quat_of(GrazeQuat q) {
    return all_zero(q.x, q.y, q.z, q.w) ? Quat{} : Quat(q);
}

// Why a rotation that is given only for the other dimension cannot be used, or null.
template <int D>
const char* fault_of_rotation(const GrazeRotation& rotation) {
    const auto& [quat, angle] = rotation;
    if constexpr (D == 2)
        return all_zero(angle) && !all_zero(quat.x, quat.y, quat.z) ? "in 2D a rotation is its angle, not its quat"
                                                                    : nullptr;
    else
        return all_zero(quat.x, quat.y, quat.z) && !all_zero(angle) ? "in 3D a rotation is its quat, not its angle"
                                                                    : nullptr;
}

// Refuses this thread's call, and returns a NaN, so that the core refuses it too and changes nothing.
float refuse_dimension(const char* cause);

template <int D>
Rotation<D> rotation_of(const GrazeRotation& rotation) {
    const char* fault = fault_of_rotation<D>(rotation);
    if constexpr (D == 2)
        return fault ? refuse_dimension(fault) : rotation.angle;
    else
        return fault ? Quat{0, 0, 0, refuse_dimension(fault)} : quat_of(rotation.quat);
}

template <int D>
Turn<D> turn_of(GrazeTurn turn) {
    if constexpr (D == 2)
        return all_zero(turn.z) && !all_zero(turn.x, turn.y) ? refuse_dimension("in 2D a turn is its z") : turn.z;
    else
        return vec_of<3>(turn);
}

template <int D>
std::optional<Vec<D>> vec_if_given(const GrazeVec* v) {
    return v ? std::optional(vec_of<D>(*v)) : std::nullopt;
}

template <int D>
std::optional<Turn<D>> turn_if_given(const GrazeTurn* turn) {
    return turn ? std::optional(turn_of<D>(*turn)) : std::nullopt;
}

inline Axes axes_of(GrazeAxes axes) {
    return {(axes & GRAZE_AXIS_X) != 0, (axes & GRAZE_AXIS_Y) != 0, (axes & GRAZE_AXIS_Z) != 0};
}

// Zero is the default, as it must be for any field that a struct gains.
inline Combine rule_of(GrazeCombine rule, Combine usual) {
    return rule == GRAZE_COMBINE_DEFAULT ? usual : static_cast<Combine>(rule - 1);
}

template <int D>
Pose<D> pose_of(const GrazePose& pose) {
    return {vec_of<D>(pose.position), rotation_of<D>(pose.rotation)};
}

template <int D>
Aabb<D> aabb_of(const GrazeAabb& box) {
    return {vec_of<D>(box.min), vec_of<D>(box.max)};
}

template <int D>
Ray<D> ray_of(const GrazeRay& ray) {
    return {vec_of<D>(ray.origin), vec_of<D>(ray.direction), ray.max_distance};
}

template <int D>
Move<D> move_of(const GrazeMove& move) {
    return {vec_of<D>(move.translation), turn_of<D>(move.turn)};
}

inline List<std::byte> bytes_of(const void* bytes, std::size_t size) {
    return std::span(static_cast<const std::byte*>(bytes), bytes ? size : 0);
}

inline Body body_of(GrazeBody body) {
    return {static_cast<std::uint32_t>(body), static_cast<std::uint32_t>(body >> 32)};
}

// One that is out of range stays so, for the world to refuse.
inline Layer layer_of(GrazeLayer layer) {
    return {static_cast<std::uint8_t>(layer < max_layers ? layer : max_layers)};
}

inline PartRole role_of(GrazeLayer layer, bool trigger) {
    return {layer == GRAZE_BODY_LAYER ? std::nullopt : std::optional(layer_of(layer)), trigger};
}

inline std::optional<float> unless_default(float value) {
    return value == GRAZE_DEFAULT ? std::nullopt : std::optional(value);
}

template <class Plain>
requires std::is_arithmetic_v<Plain> Plain to_c(Plain value) {
    return value;
}
template <class Enum>
requires std::is_enum_v<Enum> std::int32_t to_c(Enum value) {
    return static_cast<std::int32_t>(value);
}
// C's numbers never change, so the tapered kinds come last there.
inline GrazeShapeKind to_c(ShapeKind kind) {
    if (kind == ShapeKind::tapered_capsule) return GRAZE_SHAPE_TAPERED_CAPSULE;
    if (kind == ShapeKind::tapered_cylinder) return GRAZE_SHAPE_TAPERED_CYLINDER;
    return static_cast<GrazeShapeKind>(kind) - (kind > ShapeKind::tapered_cylinder ? 2 : 0);
}

inline GrazeVec to_c(Vec2 v) {
    return {v.x, v.y, 0};
}
inline GrazeVec to_c(Vec3 v) {
    return {v.x, v.y, v.z};
}
inline GrazeBody to_c(Body body) {
    return GrazeBody{body.generation} << 32 | body.index;
}
inline GrazeLayer to_c(Layer layer) {
    return layer.index;
}
inline GrazeAxes to_c(Axes axes) {
    return static_cast<GrazeAxes>(axes.x * GRAZE_AXIS_X | axes.y * GRAZE_AXIS_Y | axes.z * GRAZE_AXIS_Z);
}
inline GrazePiece to_c(const Piece& piece) {
    return {piece.part, piece.element, piece.material};
}
inline GrazeRotation rotation_to_c(float angle) {
    return {{}, angle};
}
inline GrazeRotation rotation_to_c(Quat quat) {
    return {quat, 0};
}
inline GrazeTurn turn_to_c(float turn) {
    return {0, 0, turn};
}
inline GrazeTurn turn_to_c(Vec3 turn) {
    return to_c(turn);
}

template <int D>
GrazeAabb to_c(const Aabb<D>& box) {
    return {to_c(box.min), to_c(box.max)};
}

template <int D>
GrazeContact to_c(const Contact<D>& c, Body a = {}, Body b = {}, std::uint64_t user = 0, float impulse = 0) {
    return {to_c(a),
            to_c(b),
            c.distance,
            to_c(c.normal),
            to_c(c.point_a),
            to_c(c.point_b),
            to_c(c.piece_a),
            to_c(c.piece_b),
            user,
            impulse,
            {}};
}
template <int D>
GrazeContact to_c(const BodyContact<D>& contact) {
    return to_c(contact, contact.a, contact.b, 0, contact.impulse);
}
template <int D>
GrazeContact to_c(const OnBody<Contact<D>>& contact) {
    return to_c(contact, {}, contact.body, contact.user);
}

template <int D>
GrazeManifold to_c(const Manifold<D>& m) {
    GrazeManifold out{{}, m.count, to_c(m.normal), to_c(m.piece_a), to_c(m.piece_b), {}};
    for (int i = 0; i < m.count; ++i) {
        const auto& point = m.points[i];
        out.points[i] = {point.id, to_c(point.point_a), to_c(point.point_b), point.distance, {}};
    }
    return out;
}

template <int D>
GrazeClosestPoint to_c(const ClosestPoint<D>& c) {
    return {0, 0, c.distance, to_c(c.point), to_c(c.normal), to_c(Piece(c)), {}};
}

template <int D>
GrazeRayHit to_c(const RayHit<D>& hit, float exit_distance = 0, Vec<D> exit_normal = {}) {
    return {0,
            0,
            hit.distance,
            to_c(hit.point),
            to_c(hit.normal),
            to_c(Piece(hit)),
            exit_distance,
            to_c(exit_normal),
            hit.inside,
            {}};
}
template <int D>
GrazeRayHit to_c(const RayCrossing<D>& crossing) {
    return to_c(crossing, crossing.exit_distance, crossing.exit_normal);
}

template <int D>
GrazeSweepHit to_c(const SweepHit<D>& hit) {
    return {0,
            0,
            hit.fraction,
            to_c(hit.point),
            to_c(hit.normal),
            to_c(Piece(hit)),
            to_c(hit.moving_piece),
            hit.inside,
            hit.depth,
            {}};
}

template <int D>
GrazeFace to_c(const Face<D>& face) {
    return {
        0, 0, {to_c(face.corners[0]), to_c(face.corners[1]), to_c(face.corners[2])}, to_c(Piece(face)), face.one_way,
        {}};
}

template <int D>
GrazePose to_c(const Pose<D>& pose) {
    return {to_c(pose.position), rotation_to_c(pose.rotation)};
}

template <int D>
GrazeMovedBody to_c(const MovedBody<D>& moved) {
    return {to_c(moved.body), moved.user, to_c(moved.previous), to_c(moved.pose), {}};
}

template <int D>
GrazeShapeInfo to_c(const ShapeInfo<D>& s) {
    return {s.hash,         to_c(s.kind), s.material,  s.radius, s.top_radius, s.height, to_c(s.size),
            to_c(s.normal), s.solid,      s.one_sided, {}};
}

template <int D>
GrazeCompoundPart to_c(const CompoundPart<D>& part) {
    return {new_handle(part.shape),
            to_c(Pose<D>{part.position, part.rotation}),
            part.role.layer ? to_c(*part.role.layer) : GRAZE_BODY_LAYER,
            part.role.trigger,
            {}};
}

template <class Answer>
auto to_c(const OnBody<Answer>& found) {
    auto out = to_c(static_cast<const Answer&>(found));
    out.body = to_c(found.body);
    out.user = found.user;
    return out;
}

template <int D>
GrazeWorldEvent to_c(const WorldEvent<D>& e) {
    return {to_c(e.kind),   e.fraction, to_c(e.a),       to_c(e.b),       e.user_a,  e.user_b, to_c(e.point),
            to_c(e.normal), e.speed,    to_c(e.piece_a), to_c(e.piece_b), e.impulse, {}};
}

template <int D>
GrazeSurface to_c(const Surface<D>& s) {
    return {to_c(s.body), to_c(s.point), to_c(s.normal), to_c(s.velocity), to_c(Piece(s)), {}};
}

template <int D>
GrazeCharacterState to_c(const CharacterState<D>& s) {
    return {to_c(s.ground),
            to_c(s.wall),
            to_c(s.ceiling),
            to_c(s.position),
            to_c(s.velocity),
            s.stepped,
            s.grounded,
            s.landed,
            s.crushed,
            s.turned,
            {}};
}

}  // namespace graze::c
