// Adding, removing and reading bodies.
#include "body_def.hpp"

using namespace graze;
using namespace graze::c;

GrazeBodyDef graze_default_body_def(const GrazeShape* shape) {
    GrazeBodyDef def;
    graze_body_def_init(&def, sizeof def);
    def.shape = shape;
    return def;
}

void graze_body_def_init(GrazeBodyDef* def, size_t size) {
    init_sized(def, size, default_body_def());
}

GrazeStatus graze_world_add(GrazeWorld* world, const GrazeBodyDef* def, GrazeBody* body) {
    return on_world(__func__, world, [&]<int D>(Call& call, World<D>& w) {
        if (BodyDef<D> converted; take_body_def(call, def, converted)) call.put(body, to_c(w.add(converted)));
    });
}

GrazeStatus graze_world_remove(GrazeWorld* world, GrazeBody body) {
    return on_body(__func__, world, body, [&](Call&, auto& w, Body b) { w.remove(b); });
}

bool graze_world_contains(const GrazeWorld* world, GrazeBody body) {
    bool there = false;
    if (world) on_world(__func__, world, [&](Call&, const auto& w) { there = w.contains(body_of(body)); });
    return there;
}

GrazeStatus graze_world_find(const GrazeWorld* world, const char* name, GrazeBody* body) {
    return on_world(__func__, world, [&](Call& call, const auto& w) {
        if (!call.given(name, "the name")) return;
        const Body found = w.find(name);
        call.answer(static_cast<bool>(found));
        call.put(body, to_c(found));
    });
}

GrazeStatus graze_world_body_count(const GrazeWorld* world, size_t* count) {
    return on_world(__func__, world, [&](Call& call, const auto& w) { call.put(count, w.body_count()); });
}

GrazeStatus graze_world_bodies(const GrazeWorld* world, GrazeBody* bodies, size_t capacity, size_t* count) {
    return on_world(__func__, world, [&](Call& call, const auto& w) {
        call.list<Body>(bodies, capacity, count, [&](auto& out) {
            out = w.bodies();
            return Result<>{};
        });
    });
}

GrazeStatus graze_world_position(const GrazeWorld* world, GrazeBody body, GrazeVec* position) {
    return on_body(__func__, world, body,
                   [&](Call& call, const auto& w, Body b) { call.put(position, to_c(w.position(b))); });
}

GrazeStatus graze_world_rotation(const GrazeWorld* world, GrazeBody body, GrazeRotation* rotation) {
    return on_body(__func__, world, body,
                   [&](Call& call, const auto& w, Body b) { call.put(rotation, rotation_to_c(w.rotation(b))); });
}

GrazeStatus graze_world_pose(const GrazeWorld* world, GrazeBody body, GrazePose* pose) {
    return on_body(__func__, world, body, [&](Call& call, const auto& w, Body b) {
        call.put(pose, GrazePose{to_c(w.position(b)), rotation_to_c(w.rotation(b))});
    });
}

GrazeStatus graze_world_velocity(const GrazeWorld* world, GrazeBody body, GrazeVec* velocity) {
    return on_body(__func__, world, body,
                   [&](Call& call, const auto& w, Body b) { call.put(velocity, to_c(w.velocity(b))); });
}

GrazeStatus graze_world_angular_velocity(const GrazeWorld* world, GrazeBody body, GrazeTurn* velocity) {
    return on_body(__func__, world, body,
                   [&](Call& call, const auto& w, Body b) { call.put(velocity, turn_to_c(w.angular_velocity(b))); });
}

GrazeStatus graze_world_bounds(const GrazeWorld* world, GrazeBody body, GrazeAabb* bounds) {
    return on_body(__func__, world, body,
                   [&](Call& call, const auto& w, Body b) { call.put(bounds, to_c(w.bounds(b))); });
}

GrazeStatus graze_world_motion(const GrazeWorld* world, GrazeBody body, GrazeMotion* motion) {
    return on_body(__func__, world, body,
                   [&](Call& call, const auto& w, Body b) { call.put(motion, to_c(w.motion(b))); });
}

GrazeStatus graze_world_layer_of(const GrazeWorld* world, GrazeBody body, GrazeLayer* layer) {
    return on_body(__func__, world, body,
                   [&](Call& call, const auto& w, Body b) { call.put(layer, to_c(w.layer(b))); });
}

GrazeStatus graze_world_mass(const GrazeWorld* world, GrazeBody body, float* mass) {
    return on_body(__func__, world, body, [&](Call& call, const auto& w, Body b) { call.put(mass, w.mass(b)); });
}

GrazeStatus graze_world_gravity_scale(const GrazeWorld* world, GrazeBody body, float* gravity_scale) {
    return on_body(__func__, world, body,
                   [&](Call& call, const auto& w, Body b) { call.put(gravity_scale, w.gravity_scale(b)); });
}

GrazeStatus graze_world_bounce(const GrazeWorld* world, GrazeBody body, float* bounce) {
    return on_body(__func__, world, body, [&](Call& call, const auto& w, Body b) { call.put(bounce, w.bounce(b)); });
}

GrazeStatus graze_world_friction(const GrazeWorld* world, GrazeBody body, float* friction) {
    return on_body(__func__, world, body,
                   [&](Call& call, const auto& w, Body b) { call.put(friction, w.friction(b)); });
}

GrazeStatus graze_world_user(const GrazeWorld* world, GrazeBody body, uint64_t* user) {
    return on_body(__func__, world, body, [&](Call& call, const auto& w, Body b) { call.put(user, w.user(b)); });
}

GrazeStatus graze_world_is_trigger(const GrazeWorld* world, GrazeBody body, bool* trigger) {
    return on_body(__func__, world, body,
                   [&](Call& call, const auto& w, Body b) { call.put(trigger, w.is_trigger(b)); });
}

GrazeStatus graze_world_is_one_way(const GrazeWorld* world, GrazeBody body, bool* one_way) {
    return on_body(__func__, world, body,
                   [&](Call& call, const auto& w, Body b) { call.put(one_way, w.is_one_way(b)); });
}

GrazeStatus graze_world_is_enabled(const GrazeWorld* world, GrazeBody body, bool* enabled) {
    return on_body(__func__, world, body,
                   [&](Call& call, const auto& w, Body b) { call.put(enabled, w.is_enabled(b)); });
}

GrazeStatus graze_world_is_asleep(const GrazeWorld* world, GrazeBody body, bool* asleep) {
    return on_body(__func__, world, body, [&](Call& call, const auto& w, Body b) { call.put(asleep, w.is_asleep(b)); });
}

GrazeStatus graze_world_vetoes(const GrazeWorld* world, GrazeBody body, bool* vetoes) {
    return on_body(__func__, world, body, [&](Call& call, const auto& w, Body b) { call.put(vetoes, w.vetoes(b)); });
}

GrazeStatus graze_world_shape(const GrazeWorld* world, GrazeBody body, GrazeShape** shape) {
    return on_body(__func__, world, body, [&](Call& call, const auto& w, Body b) {
        if (call.given(shape, "the place for the shape")) *shape = new_handle(w.shape(b));
    });
}

GrazeStatus graze_world_name(const GrazeWorld* world, GrazeBody body, const char** name, size_t* length) {
    return on_body(__func__, world, body, [&](Call& call, const auto& w, Body b) {
        const std::string_view text = w.name(b);
        call.put(name, text.empty() ? "" : text.data());
        call.put(length, text.size());
    });
}

GrazeStatus graze_world_inside(const GrazeWorld* world, GrazeBody trigger, GrazeBody* bodies, size_t capacity,
                               size_t* count) {
    return on_body(__func__, world, trigger, [&](Call& call, const auto& w, Body b) {
        call.list<Body>(bodies, capacity, count, [&](auto& out) { return w.inside(b, out); });
    });
}

GrazeStatus graze_world_contacts(const GrazeWorld* world, GrazeBody body, GrazeContact* contacts, size_t capacity,
                                 size_t* count) {
    return on_body(__func__, world, body, [&]<int D>(Call& call, const World<D>& w, Body b) {
        call.list<BodyContact<D>>(contacts, capacity, count, [&](auto& out) { return w.contacts(b, out); });
    });
}

GrazeStatus graze_world_all_contacts(const GrazeWorld* world, GrazeContact* contacts, size_t capacity, size_t* count) {
    return on_world(__func__, world, [&]<int D>(Call& call, const World<D>& w) {
        call.list<BodyContact<D>>(contacts, capacity, count, [&](auto& out) { return w.contacts(out); });
    });
}
