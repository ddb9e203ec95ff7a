// The calls that need neither a shape nor a world, and cannot fail.
#include "convert.hpp"
#include "graze/version.hpp"

using namespace graze;
using namespace graze::c;

namespace {

template <int D>
Ball<D> ball_of(const GrazeBall& ball) {
    return {vec_of<D>(ball.center), ball.radius};
}

}  // namespace

const char* graze_version() {
    return version();
}

const char* graze_instruction_set() {
    return instruction_set();
}

GrazeRay graze_ray(GrazeVec origin, GrazeVec direction) {
    return {origin, direction, GRAZE_UNLIMITED};
}

GrazeQuat graze_axis_angle(GrazeVec axis, float radians) {
    return axis_angle(vec_of<3>(axis), radians);
}

GrazeVec graze_rotate2(float radians, GrazeVec v) {
    return to_c(rotate(radians, vec_of<2>(v)));
}

GrazeVec graze_rotate3(GrazeQuat rotation, GrazeVec v) {
    return to_c(rotate(quat_of(rotation), vec_of<3>(v)));
}

GrazeQuat graze_quat_multiply(GrazeQuat a, GrazeQuat b) {
    return quat_of(a) * quat_of(b);
}

GrazeQuat graze_quat_inverse(GrazeQuat rotation) {
    return inverse(quat_of(rotation));
}

GrazeQuat graze_slerp(GrazeQuat a, GrazeQuat b, float t) {
    return slerp(quat_of(a), quat_of(b), t);
}

GrazePose graze_blend2(GrazePose a, GrazePose b, float t) {
    return to_c(blend(Pose2{vec_of<2>(a.position), a.rotation.angle}, {vec_of<2>(b.position), b.rotation.angle}, t));
}

GrazePose graze_blend3(GrazePose a, GrazePose b, float t) {
    return to_c(blend(Pose3{vec_of<3>(a.position), quat_of(a.rotation.quat)},
                      {vec_of<3>(b.position), quat_of(b.rotation.quat)}, t));
}

GrazeRelation graze_aabb_relation2(GrazeAabb a, GrazeAabb b) {
    return to_c(relation(aabb_of<2>(a), aabb_of<2>(b)));
}

GrazeRelation graze_aabb_relation3(GrazeAabb a, GrazeAabb b) {
    return to_c(relation(aabb_of<3>(a), aabb_of<3>(b)));
}

GrazeRelation graze_ball_relation(GrazeBall a, GrazeBall b) {
    return to_c(relation(ball_of<3>(a), ball_of<3>(b)));
}

GrazeVec graze_collision_point(GrazeBall a, GrazeBall b) {
    return to_c(collision_point(ball_of<3>(a), ball_of<3>(b)));
}

int32_t graze_octant(GrazeBall a, GrazeBall b) {
    return octant(ball_of<2>(a), ball_of<2>(b));
}
