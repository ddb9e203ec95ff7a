// The world as a whole, and its layers.
#include "call.hpp"

using namespace graze;
using namespace graze::c;

namespace {

constexpr GrazeWorldDef default_def{
    sizeof(GrazeWorldDef), 0,     {}, {}, 1, GRAZE_DEFAULT, true, 0, nullptr, nullptr, nullptr, GRAZE_COMBINE_DEFAULT,
    GRAZE_COMBINE_DEFAULT, false, {}};

template <int D>
WorldDef<D> world_def_of(const GrazeWorldDef& from) {
    WorldDef<D> def{.gravity = vec_of<D>(from.gravity),
                    .up = vec_of<D>(from.up),
                    .unit = from.unit,
                    .impact_speed = unless_default(from.impact_speed),
                    .sleep = from.sleep,
                    .threads = from.threads,
                    .on_error = Call::hear};
    def.friction_rule = rule_of(from.friction_rule, def.friction_rule);
    def.bounce_rule = rule_of(from.bounce_rule, def.bounce_rule);
    if (from.run_jobs)
        def.run_jobs = [run = from.run_jobs, context = from.context](int count, Job job) {
            run(
                count, [](int32_t index, void* stage) { (*static_cast<Job*>(stage))(index); }, &job, context);
        };
    if (from.allow_contact)
        def.allow_contact = [allow = from.allow_contact, context = from.context](const BodyContact<D>& contact) {
            const GrazeContact converted = to_c(contact);
            return allow(&converted, context);
        };
    return def;
}

template <int D>
void create(Call& call, const GrazeWorldDef& def, GrazeWorld** out) {
    World<D> world(world_def_of<D>(def));
    if (!call.refused()) *out = new GrazeWorld{std::move(world), def.check_threads};
}

}  // namespace

GrazeWorldDef graze_default_world_def(int32_t dimension) {
    GrazeWorldDef def = default_def;
    def.dimension = dimension;
    return def;
}

void graze_world_def_init(GrazeWorldDef* def, size_t size) {
    init_sized(def, size, default_def);
}

GrazeStatus graze_world_create(const GrazeWorldDef* def, GrazeWorld** world) {
    Call call(__func__);
    GrazeWorldDef whole = default_def;
    if (!call.take_sized(def, whole, "the definition") || !call.given(world, "the place for the world") ||
        !call.known_rule(whole.friction_rule, "the friction rule") ||
        !call.known_rule(whole.bounce_rule, "the bounce rule"))
        return call.status();
    if (whole.dimension == 2)
        create<2>(call, whole, world);
    else if (whole.dimension == 3)
        create<3>(call, whole, world);
    else
        call.refuse(GRAZE_ERROR_DIMENSION, "the dimension must be 2 or 3");
    return call.status();
}

void graze_world_destroy(GrazeWorld* world) {
    delete world;
}

int32_t graze_world_dimension(const GrazeWorld* world) {
    return world ? 2 + static_cast<int32_t>(world->either.index()) : 0;
}

GrazeStatus graze_world_step(GrazeWorld* world, float dt, const GrazeWorldEvent** events, size_t* count) {
    return on_world(__func__, world, [&](Call& call, auto& w) {
        const auto happened = w.step(dt);
        if (call.refused()) return;
        world->events.resize(events ? happened.size() : 0);
        for (std::size_t i = 0; i < world->events.size(); ++i) world->events[i] = to_c(happened[i]);
        call.put(events, world->events.data());
        call.put(count, happened.size());
    });
}

GrazeStatus graze_world_events(const GrazeWorld* world, GrazeWorldEvent* events, size_t capacity, size_t* count) {
    return on_world(__func__, world,
                    [&](Call& call, const auto& w) { call.put_list(events, capacity, count, w.events()); });
}

GrazeStatus graze_world_step_count(const GrazeWorld* world, uint32_t* steps) {
    return on_world(__func__, world, [&](Call& call, const auto& w) { call.put(steps, w.step_count()); });
}

GrazeStatus graze_world_stats(const GrazeWorld* world, GrazeWorldStats* stats) {
    return on_world(__func__, world, [&](Call& call, const auto& w) {
        const WorldStats now = w.stats();
        const StepTimes& t = now.times;
        const auto narrow = [](std::size_t n) { return static_cast<uint32_t>(std::min<std::size_t>(n, UINT32_MAX)); };
        call.put(stats, GrazeWorldStats{
                            narrow(now.bodies),
                            narrow(now.asleep),
                            narrow(now.pairs_tested),
                            narrow((now.memory + 1023) / 1024),
                            {t.plan, t.characters, t.solve, t.pair, t.trace, t.collide, t.report, t.finish, t.total},
                            {}});
    });
}

GrazeStatus graze_world_up(const GrazeWorld* world, GrazeVec* up) {
    return on_world(__func__, world, [&](Call& call, const auto& w) { call.put(up, to_c(w.up())); });
}

GrazeStatus graze_world_unit(const GrazeWorld* world, float* unit) {
    return on_world(__func__, world, [&](Call& call, const auto& w) { call.put(unit, w.unit()); });
}

GrazeStatus graze_world_gravity(const GrazeWorld* world, GrazeVec* gravity) {
    return on_world(__func__, world, [&](Call& call, const auto& w) { call.put(gravity, to_c(w.gravity())); });
}

GrazeStatus graze_world_set_gravity(GrazeWorld* world, GrazeVec gravity) {
    return on_world(__func__, world, [&]<int D>(Call&, World<D>& w) { w.set_gravity(vec_of<D>(gravity)); });
}

GrazeStatus graze_world_shift_origin(GrazeWorld* world, GrazeVec origin) {
    return on_world(__func__, world, [&]<int D>(Call&, World<D>& w) { w.shift_origin(vec_of<D>(origin)); });
}

GrazeStatus graze_world_layer(GrazeWorld* world, const char* name, GrazeLayer* layer) {
    return on_world(__func__, world, [&](Call& call, auto& w) {
        if (call.given(name, "the name")) call.put(layer, to_c(w.layer(name)));
    });
}

GrazeStatus graze_world_layer_name(const GrazeWorld* world, GrazeLayer layer, const char** name, size_t* length) {
    return on_world(__func__, world, [&](Call& call, const auto& w) {
        const std::string_view text = w.name(layer_of(layer));
        call.put(name, text.data());
        call.put(length, text.size());
    });
}

GrazeStatus graze_world_ignore_layers(GrazeWorld* world, GrazeLayer a, GrazeLayer b, bool ignored) {
    return on_world(__func__, world, [&](Call&, auto& w) { w.ignore(layer_of(a), layer_of(b), ignored); });
}

GrazeStatus graze_world_ignore_bodies(GrazeWorld* world, GrazeBody a, GrazeBody b, bool ignored) {
    return on_world(__func__, world, [&](Call& call, auto& w) {
        if (call.knows(w, a) && call.knows(w, b)) w.ignore(body_of(a), body_of(b), ignored);
    });
}

GrazeStatus graze_world_ignores_layers(const GrazeWorld* world, GrazeLayer a, GrazeLayer b, bool* ignored) {
    return on_world(__func__, world,
                    [&](Call& call, const auto& w) { call.put(ignored, w.ignores(layer_of(a), layer_of(b))); });
}

GrazeStatus graze_world_ignores_bodies(const GrazeWorld* world, GrazeBody a, GrazeBody b, bool* ignored) {
    return on_world(__func__, world, [&](Call& call, const auto& w) {
        if (call.knows(w, a) && call.knows(w, b)) call.put(ignored, w.ignores(body_of(a), body_of(b)));
    });
}
