// Memory, profiling, the bodies that moved, and streaming.
#include "body_def.hpp"
#include "graze/memory.hpp"

using namespace graze;
using namespace graze::c;

namespace {

template <int D>
void create_chunk(Call& call, const GrazeBodyDef* defs, std::size_t count, GrazeBodyChunk** out) {
    std::vector<BodyDef<D>> converted(count);
    // The caller's struct may be of another release, and so of another size.
    const auto* bytes = reinterpret_cast<const unsigned char*>(defs);
    for (std::size_t i = 0; i < count; ++i) {
        take_body_def(call, reinterpret_cast<const GrazeBodyDef*>(bytes + i * defs->size), converted[i]);
        if (!call.refused()) continue;
        const std::string cause = without_name(graze_error());
        return call.reword(("body " + std::to_string(i) + ": ").c_str(), cause.c_str());
    }
    const BodyChunk<D> chunk(converted);
    if (chunk)
        *out = new GrazeBodyChunk{chunk};
    else
        call.refuse(GRAZE_ERROR_VALUE, chunk.error());
}

Callback<void(const char*)> zone_of(GrazeZone* zone, void* context) {
    if (!zone) return {};
    return [zone, context](const char* name) { zone(name, context); };
}

}  // namespace

GrazeStatus graze_set_allocator(GrazeAllocate* allocate, GrazeFree* release, void* context) {
    Call call(__func__);
    Allocator allocator;
    if (allocate)
        allocator.allocate = [=](size_t bytes, size_t alignment) { return allocate(bytes, alignment, context); };
    if (release)
        allocator.free = [=](void* block, size_t bytes, size_t alignment) {
            release(block, bytes, alignment, context);
        };
    if (const Result<> set = set_allocator(allocator); !set) call.refuse(GRAZE_ERROR_VALUE, without_name(set.error()));
    return call.status();
}

size_t graze_memory_in_use() {
    return memory_in_use();
}

GrazeStatus graze_world_set_profiler(GrazeWorld* world, bool times, GrazeZone* begin_zone, GrazeZone* end_zone,
                                     void* context) {
    return on_world(__func__, world, [&](Call&, auto& w) {
        w.set_profiler({times, zone_of(begin_zone, context), zone_of(end_zone, context)});
    });
}

GrazeStatus graze_world_moved(const GrazeWorld* world, GrazeMovedBody* moved, size_t capacity, size_t* count) {
    return on_world(__func__, world,
                    [&](Call& call, const auto& w) { call.put_list(moved, capacity, count, w.moved()); });
}

GrazeStatus graze_chunk_create(int32_t dimension, const GrazeBodyDef* defs, size_t count, GrazeBodyChunk** chunk) {
    Call call(__func__);
    if (!call.given(defs, count, "the array of definitions") || !call.given(chunk, "the place for the chunk"))
        return call.status();
    if (dimension == 2)
        create_chunk<2>(call, defs, count, chunk);
    else if (dimension == 3)
        create_chunk<3>(call, defs, count, chunk);
    else
        call.refuse(GRAZE_ERROR_DIMENSION, "the dimension must be 2 or 3");
    return call.status();
}

void graze_chunk_destroy(GrazeBodyChunk* chunk) {
    delete chunk;
}

GrazeStatus graze_world_add_chunk(GrazeWorld* world, const GrazeBodyChunk* chunk, GrazeBody* bodies) {
    return on_world(__func__, world, [&]<int D>(Call& call, World<D>& w) {
        if (!call.given(chunk, "the chunk")) return;
        const auto* same = std::get_if<BodyChunk<D>>(&chunk->either);
        Scratch<Body> added;
        if (!same)
            call.refuse(GRAZE_ERROR_DIMENSION, "the chunk is of the other dimension");
        else if (w.add_chunk(*same, added.items) && bodies)
            std::transform(added.items.begin(), added.items.end(), bodies, [](Body body) { return to_c(body); });
    });
}

GrazeStatus graze_world_remove_bodies(GrazeWorld* world, const GrazeBody* bodies, size_t count) {
    return on_bodies(__func__, world, bodies, count, [](Call&, auto& w, List<Body> list) { w.remove_bodies(list); });
}

GrazeStatus graze_world_reserve(GrazeWorld* world, size_t bodies) {
    return on_world(__func__, world, [&](Call&, auto& w) { w.reserve(bodies); });
}
