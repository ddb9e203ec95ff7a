// Many bodies in one call, with flat arrays of floats.
#include "call.hpp"

using namespace graze;
using namespace graze::c;

namespace {

template <int D>
Rotation<D> rotation_at(const float* rotations, std::size_t i) {
    if constexpr (D == 2)
        return rotations[i];
    else
        return quat_of({rotations[4 * i], rotations[4 * i + 1], rotations[4 * i + 2], rotations[4 * i + 3]});
}

// Vectors, quaternions and angles are nothing but their floats.
template <class Value>
void store(float* out, std::size_t i, const Value& value) {
    static_assert(std::is_trivially_copyable_v<Value> && alignof(Value) == alignof(float));
    std::memcpy(reinterpret_cast<std::byte*>(out) + i * sizeof value, &value, sizeof value);
}

// Runs `read(world, body, i)` for each body, if every one is there, and every array.
template <class Read>
GrazeStatus read_each(const char* name, const GrazeWorld* world, const GrazeBody* bodies, std::size_t count,
                      std::initializer_list<const float*> arrays, Read read) {
    return on_world(name, world, [&](Call& call, const auto& w) {
        for (const float* array : arrays) call.given(array, count, "the array to fill");
        if (call.refused() || !call.given(bodies, count, "the array of bodies") ||
            !std::all_of(bodies, bodies + count, [&](GrazeBody body) { return call.knows(w, body); }))
            return;
        for (std::size_t i = 0; i < count; ++i) read(w, body_of(bodies[i]), i);
    });
}

}  // namespace

GrazeStatus graze_world_positions(const GrazeWorld* world, const GrazeBody* bodies, size_t count, float* positions) {
    return read_each(__func__, world, bodies, count, {positions},
                     [=](const auto& w, Body b, std::size_t i) { store(positions, i, w.position(b)); });
}

GrazeStatus graze_world_rotations(const GrazeWorld* world, const GrazeBody* bodies, size_t count, float* rotations) {
    return read_each(__func__, world, bodies, count, {rotations},
                     [=](const auto& w, Body b, std::size_t i) { store(rotations, i, w.rotation(b)); });
}

GrazeStatus graze_world_poses(const GrazeWorld* world, const GrazeBody* bodies, size_t count, float* positions,
                              float* rotations) {
    return read_each(__func__, world, bodies, count, {positions, rotations}, [=](const auto& w, Body b, std::size_t i) {
        const auto pose = w.pose(b);
        store(positions, i, pose.position);
        store(rotations, i, pose.rotation);
    });
}

GrazeStatus graze_world_velocities(const GrazeWorld* world, const GrazeBody* bodies, size_t count, float* velocities) {
    return read_each(__func__, world, bodies, count, {velocities},
                     [=](const auto& w, Body b, std::size_t i) { store(velocities, i, w.velocity(b)); });
}

GrazeStatus graze_world_angular_velocities(const GrazeWorld* world, const GrazeBody* bodies, size_t count,
                                           float* velocities) {
    return read_each(__func__, world, bodies, count, {velocities},
                     [=](const auto& w, Body b, std::size_t i) { store(velocities, i, w.angular_velocity(b)); });
}

GrazeStatus graze_world_set_positions(GrazeWorld* world, const GrazeBody* bodies, size_t count,
                                      const float* positions) {
    return on_bodies(__func__, world, bodies, count, [&]<int D>(Call& call, World<D>& w, List<Body> list) {
        if (!call.given(positions, count, "the array of positions")) return;
        const Scratch<Vec<D>> places(count, [&](std::size_t i) { return vec_of<D>(positions + i * D); });
        w.set_positions(list, places.items);
    });
}

GrazeStatus graze_world_set_poses(GrazeWorld* world, const GrazeBody* bodies, size_t count, const float* positions,
                                  const float* rotations) {
    return on_bodies(__func__, world, bodies, count, [&]<int D>(Call& call, World<D>& w, List<Body> list) {
        if (!call.given(positions, count, "the array of positions") ||
            !call.given(rotations, count, "the array of rotations"))
            return;
        const Scratch<Pose<D>> poses(count, [&](std::size_t i) {
            return Pose<D>{vec_of<D>(positions + i * D), rotation_at<D>(rotations, i)};
        });
        w.set_poses(list, poses.items);
    });
}
