// Changing bodies. A world tells the call itself when it refuses.
#include "call.hpp"

using namespace graze;
using namespace graze::c;

namespace {

// Runs `work(world, body, poses)`.
template <class Work>
GrazeStatus on_poses(const char* name, GrazeWorld* world, GrazeBody body, const GrazePose* poses, std::size_t count,
                     Work work) {
    return on_body(name, world, body, [&]<int D>(Call& call, World<D>& w, Body b) {
        if (!call.given(poses, count, "the array of poses")) return;
        const Scratch<Pose<D>> list(count, [&](std::size_t i) { return pose_of<D>(poses[i]); });
        work(w, b, list.items);
    });
}

}  // namespace

GrazeStatus graze_world_set_position(GrazeWorld* world, GrazeBody body, GrazeVec position) {
    return on_body(__func__, world, body,
                   [&]<int D>(Call&, World<D>& w, Body b) { w.set_position(b, vec_of<D>(position)); });
}

GrazeStatus graze_world_set_rotation(GrazeWorld* world, GrazeBody body, GrazeRotation rotation) {
    return on_body(__func__, world, body,
                   [&]<int D>(Call&, World<D>& w, Body b) { w.set_rotation(b, rotation_of<D>(rotation)); });
}

GrazeStatus graze_world_set_pose(GrazeWorld* world, GrazeBody body, const GrazePose* pose) {
    return on_body(__func__, world, body, [&]<int D>(Call& call, World<D>& w, Body b) {
        if (call.given(pose, "the pose")) w.set_pose(b, pose_of<D>(*pose));
    });
}

GrazeStatus graze_world_move_to(GrazeWorld* world, GrazeBody body, GrazeVec position) {
    return on_body(__func__, world, body,
                   [&]<int D>(Call&, World<D>& w, Body b) { w.move_to(b, vec_of<D>(position)); });
}

GrazeStatus graze_world_move_to_pose(GrazeWorld* world, GrazeBody body, const GrazePose* pose) {
    return on_body(__func__, world, body, [&]<int D>(Call& call, World<D>& w, Body b) {
        if (call.given(pose, "the pose")) w.move_to_pose(b, pose_of<D>(*pose));
    });
}

GrazeStatus graze_world_set_velocity(GrazeWorld* world, GrazeBody body, GrazeVec velocity) {
    return on_body(__func__, world, body,
                   [&]<int D>(Call&, World<D>& w, Body b) { w.set_velocity(b, vec_of<D>(velocity)); });
}

GrazeStatus graze_world_set_angular_velocity(GrazeWorld* world, GrazeBody body, GrazeTurn velocity) {
    return on_body(__func__, world, body,
                   [&]<int D>(Call&, World<D>& w, Body b) { w.set_angular_velocity(b, turn_of<D>(velocity)); });
}

GrazeStatus graze_world_set_shape(GrazeWorld* world, GrazeBody body, const GrazeShape* shape) {
    return on_body(__func__, world, body, [&]<int D>(Call& call, World<D>& w, Body b) {
        if (const Shape<D>* found = call.shape<D>(shape)) w.set_shape(b, *found);
    });
}

GrazeStatus graze_world_set_motion(GrazeWorld* world, GrazeBody body, GrazeMotion motion) {
    return on_body(__func__, world, body, [&](Call& call, auto& w, Body b) {
        if (call.known(motion)) w.set_motion(b, static_cast<Motion>(motion));
    });
}

GrazeStatus graze_world_set_layer(GrazeWorld* world, GrazeBody body, GrazeLayer layer) {
    return on_body(__func__, world, body, [&](Call&, auto& w, Body b) { w.set_layer(b, layer_of(layer)); });
}

GrazeStatus graze_world_set_trigger(GrazeWorld* world, GrazeBody body, bool trigger) {
    return on_body(__func__, world, body, [&](Call&, auto& w, Body b) { w.set_trigger(b, trigger); });
}

GrazeStatus graze_world_set_one_way(GrazeWorld* world, GrazeBody body, bool one_way) {
    return on_body(__func__, world, body, [&](Call&, auto& w, Body b) { w.set_one_way(b, one_way); });
}

GrazeStatus graze_world_set_enabled(GrazeWorld* world, GrazeBody body, bool enabled) {
    return on_body(__func__, world, body, [&](Call&, auto& w, Body b) { w.set_enabled(b, enabled); });
}

GrazeStatus graze_world_set_vetoes(GrazeWorld* world, GrazeBody body, bool vetoes) {
    return on_body(__func__, world, body, [&](Call&, auto& w, Body b) { w.set_vetoes(b, vetoes); });
}

GrazeStatus graze_world_set_mass(GrazeWorld* world, GrazeBody body, float mass) {
    return on_body(__func__, world, body, [&](Call&, auto& w, Body b) { w.set_mass(b, mass); });
}

GrazeStatus graze_world_set_gravity_scale(GrazeWorld* world, GrazeBody body, float gravity_scale) {
    return on_body(__func__, world, body, [&](Call&, auto& w, Body b) { w.set_gravity_scale(b, gravity_scale); });
}

GrazeStatus graze_world_set_bounce(GrazeWorld* world, GrazeBody body, float bounce) {
    return on_body(__func__, world, body, [&](Call&, auto& w, Body b) { w.set_bounce(b, bounce); });
}

GrazeStatus graze_world_set_friction(GrazeWorld* world, GrazeBody body, float friction) {
    return on_body(__func__, world, body, [&](Call&, auto& w, Body b) { w.set_friction(b, friction); });
}

GrazeStatus graze_world_set_user(GrazeWorld* world, GrazeBody body, uint64_t user) {
    return on_body(__func__, world, body, [&](Call&, auto& w, Body b) { w.set_user(b, user); });
}

GrazeStatus graze_world_wake(GrazeWorld* world, GrazeBody body) {
    return on_body(__func__, world, body, [&](Call&, auto& w, Body b) { w.wake(b); });
}

GrazeStatus graze_world_set_tile(GrazeWorld* world, GrazeBody body, int32_t column, int32_t row, uint16_t kind) {
    return on_body(__func__, world, body, [&](Call&, auto& w, Body b) { w.set_tile(b, column, row, kind); });
}

GrazeStatus graze_world_set_height(GrazeWorld* world, GrazeBody body, int32_t column, int32_t row, float height) {
    return on_body(__func__, world, body, [&](Call&, auto& w, Body b) { w.set_height(b, column, row, height); });
}

GrazeStatus graze_world_set_hole(GrazeWorld* world, GrazeBody body, int32_t column, int32_t row, bool hole) {
    return on_body(__func__, world, body, [&](Call&, auto& w, Body b) { w.set_hole(b, column, row, hole); });
}

GrazeStatus graze_world_set_part_poses(GrazeWorld* world, GrazeBody body, const GrazePose* poses, size_t count) {
    return on_poses(__func__, world, body, poses, count,
                    [](auto& w, Body b, const auto& list) { w.set_part_poses(b, list); });
}

GrazeStatus graze_world_move_parts_to(GrazeWorld* world, GrazeBody body, const GrazePose* poses, size_t count) {
    return on_poses(__func__, world, body, poses, count,
                    [](auto& w, Body b, const auto& list) { w.move_parts_to(b, list); });
}

GrazeStatus graze_world_add_part(GrazeWorld* world, GrazeBody body, const GrazePlaced* part, uint32_t* number) {
    return on_body(__func__, world, body, [&]<int D>(Call& call, World<D>& w, Body b) {
        if (Placed<D> placed; call.take(part, placed)) call.put(number, *w.add_part(b, placed));
    });
}

GrazeStatus graze_world_remove_part(GrazeWorld* world, GrazeBody body, uint32_t part) {
    return on_body(__func__, world, body, [&](Call&, auto& w, Body b) { w.remove_part(b, part); });
}

GrazeStatus graze_world_set_part_role(GrazeWorld* world, GrazeBody body, uint32_t part, GrazeLayer layer,
                                      bool trigger) {
    return on_body(__func__, world, body,
                   [&](Call&, auto& w, Body b) { w.set_part_role(b, part, role_of(layer, trigger)); });
}
