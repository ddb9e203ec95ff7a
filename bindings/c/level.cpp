// Baked levels.
#include "call.hpp"
#include "graze/bake.hpp"

using namespace graze;
using namespace graze::c;

struct GrazeLevel {
    AnyLevel either{};
};

namespace {

static_assert(GRAZE_NO_OBJECT == no_object);

GrazeText text_of(const std::string& text) {
    return {text.c_str(), text.size()};
}

GrazeProperty property_of(const Property& from) {
    GrazeProperty out{.name = text_of(from.name),
                      .text = {"", 0},
                      .number = 0,
                      .point = {},
                      .kind = GRAZE_PROPERTY_FLAG,
                      .flag = false,
                      .reserved = {}};
    if (const auto* flag = std::get_if<bool>(&from.value)) out.flag = *flag;
    if (const auto* number = std::get_if<double>(&from.value)) out.kind = GRAZE_PROPERTY_NUMBER, out.number = *number;
    if (const auto* text = std::get_if<std::string>(&from.value))
        out.kind = GRAZE_PROPERTY_TEXT, out.text = text_of(*text);
    if (const auto* point = std::get_if<Vec2>(&from.value)) out.kind = GRAZE_PROPERTY_POINT, out.point = to_c(*point);
    return out;
}

template <int D>
GrazeLevelObject object_to_c(const LevelObject<D>& o) {
    return {text_of(o.name), text_of(o.type),
            text_of(o.id),   o.parent,
            o.is_layer,      to_c(Pose<D>{o.position, o.rotation}),
            to_c(o.bounds),  {}};
}

template <int D>
const LevelObject<D>* numbered(Call& call, const Level<D>& level, std::uint32_t object) {
    if (object < level.objects.size()) return &level.objects[object];
    call.refuse(GRAZE_ERROR_VALUE, "the level has no object of that number");
    return nullptr;
}

template <int D>
void answer_with_number(Call& call, const Level<D>& level, const LevelObject<D>* found, std::uint32_t* out) {
    call.answer(found != nullptr);
    call.put(out, found ? static_cast<std::uint32_t>(found - level.objects.data()) : 0u);
}

// Runs `work(call, level)` in the level's dimension.
template <class Work>
GrazeStatus on_level(const char* name, const GrazeLevel* handle, Work work) {
    Call call(name);
    if (call.given(handle, "the level")) in_its_dimension(*handle, [&](const auto& level) { work(call, level); });
    return call.status();
}

template <int D>
const Level<D>* level_for(Call& call, const GrazeLevel* handle) {
    if (!call.given(handle, "the level")) return nullptr;
    const auto* level = std::get_if<Level<D>>(&handle->either);
    if (!level) call.refuse(GRAZE_ERROR_DIMENSION, "the level is of the other dimension");
    return level;
}

}  // namespace

GrazeStatus graze_level_load(const void* bytes, size_t size, GrazeLevel** level) {
    Call call(__func__);
    if (!call.given(bytes, size, "the baked level") || !call.given(level, "the place for the level"))
        return call.status();
    AnyLevel loaded;
    if (const Result<> done = load_baked(bytes_of(bytes, size), loaded))
        *level = new GrazeLevel{std::move(loaded)};
    else
        call.refuse(GRAZE_ERROR_LEVEL, done.error());
    return call.status();
}

void graze_level_destroy(GrazeLevel* level) {
    delete level;
}

GrazeStatus graze_level_info(const GrazeLevel* level, GrazeLevelInfo* info) {
    return on_level(__func__, level, [&]<int D>(Call& call, const Level<D>& l) {
        call.put(info, GrazeLevelInfo{D, to_c(l.up), l.unit, static_cast<uint32_t>(l.bodies.size()), {}});
    });
}

GrazeStatus graze_level_add_to(const GrazeLevel* level, GrazeWorld* world, GrazeVec offset, const char* prefix,
                               GrazeBody* bodies) {
    return on_world(__func__, world, [&]<int D>(Call& call, World<D>& w) {
        const Level<D>* l = level_for<D>(call, level);
        std::vector<Body> added;
        if (l && call.done(l->add_to(w, added, {vec_of<D>(offset), prefix ? prefix : ""})) && bodies)
            std::transform(added.begin(), added.end(), bodies, [](Body body) { return to_c(body); });
    });
}

GrazeStatus graze_level_objects(const GrazeLevel* level, GrazeLevelObject* objects, size_t capacity, size_t* count) {
    return on_level(__func__, level, [&]<int D>(Call& call, const Level<D>& l) {
        call.put_list(objects, capacity, count, l.objects, object_to_c<D>);
    });
}

GrazeStatus graze_level_points(const GrazeLevel* level, uint32_t object, GrazeVec* points, size_t capacity,
                               size_t* count) {
    return on_level(__func__, level, [&](Call& call, const auto& l) {
        if (const auto* found = numbered(call, l, object)) call.put_list(points, capacity, count, found->points);
    });
}

GrazeStatus graze_level_properties(const GrazeLevel* level, uint32_t object, GrazeProperty* properties, size_t capacity,
                                   size_t* count) {
    return on_level(__func__, level, [&](Call& call, const auto& l) {
        if (object == no_object)
            call.put_list(properties, capacity, count, l.properties.all, property_of);
        else if (const auto* found = numbered(call, l, object))
            call.put_list(properties, capacity, count, found->properties.all, property_of);
    });
}

GrazeStatus graze_level_find(const GrazeLevel* level, const char* name, uint32_t* object) {
    return on_level(__func__, level, [&](Call& call, const auto& l) {
        if (call.given(name, "the name")) answer_with_number(call, l, l.find(name), object);
    });
}

GrazeStatus graze_level_material_names(const GrazeLevel* level, GrazeText* names, size_t capacity, size_t* count) {
    return on_level(__func__, level, [&](Call& call, const auto& l) {
        call.put_list(names, capacity, count, l.material_names, text_of);
    });
}

GrazeStatus graze_level_body_of(const GrazeLevel* level, uint32_t object, const GrazeWorld* world, const char* prefix,
                                GrazeBody* body) {
    return on_world(__func__, world, [&]<int D>(Call& call, const World<D>& w) {
        const Level<D>* l = level_for<D>(call, level);
        const LevelObject<D>* made_of = l ? numbered(call, *l, object) : nullptr;
        if (!made_of) return;
        const Body found = l->body_of(*made_of, w, prefix ? prefix : "");
        call.answer(static_cast<bool>(found));
        call.put(body, to_c(found));
    });
}

GrazeStatus graze_level_object_of(const GrazeLevel* level, GrazeBody body, const GrazeWorld* world, const char* prefix,
                                  uint32_t* object) {
    return on_world(__func__, world, [&]<int D>(Call& call, const World<D>& w) {
        if (const Level<D>* l = level_for<D>(call, level))
            answer_with_number(call, *l, l->object_of(body_of(body), w, prefix ? prefix : ""), object);
    });
}
