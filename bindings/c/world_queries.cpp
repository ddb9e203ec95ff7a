// Queries of a world, as it is or as it was.
#include "call.hpp"

using namespace graze;
using namespace graze::c;

namespace {

constexpr GrazeFilter default_filter{
    sizeof(GrazeFilter), false, false, 0, GRAZE_ALL_LAYERS, nullptr, 0, nullptr, nullptr, false, false, {}};

// Runs `work(call, view, filter)` at the moment that the filter names.
template <class Work>
GrazeStatus ask(const char* name, const GrazeWorld* handle, const GrazeFilter* given, Work work) {
    return on_world(name, handle, [&](Call& call, const auto& world) {
        if (!given) return work(call, world, Filter{});
        GrazeFilter from = default_filter;
        if (!call.take_sized(given, from, "the filter") ||
            !call.given(from.ignore, from.ignore_count, "the array to ignore"))
            return;
        const Scratch<Body> ignored(from.ignore_count, [&](std::size_t i) { return body_of(from.ignore[i]); });
        Filter filter{Layers(from.layers), from.triggers, ignored.items, {}, from.skip_back_faces, from.skip_inside};
        if (from.accept) filter.accept = [&](Body body) { return from.accept(to_c(body), from.context); };
        if (from.rewind) return work(call, world.at(from.tick), filter);
        work(call, world, filter);
    });
}

}  // namespace

GrazeFilter graze_default_filter() {
    return default_filter;
}

void graze_filter_init(GrazeFilter* filter, size_t size) {
    init_sized(filter, size, default_filter);
}

namespace {

template <class Answer, class Out, class Ask>
void answer_each(Call& call, const char* noun, std::size_t count, Out* out, Ask ask_all) {
    Scratch<Result<OnBody<Answer>>> found;
    found.items.resize(count);
    if (ask_all(found.items)) {
        for (std::size_t i = 0; i < count; ++i) out[i] = found.items[i] ? to_c(*found.items[i]) : Out{};
        return;
    }
    for (std::size_t i = 0; i < count; ++i)
        if (const char* cause = found.items[i].error())
            return call.reword((noun + std::to_string(i) + ": ").c_str(), cause);
}

template <int D>
bool take_each(Call& call, const GrazePlaced* shapes, std::size_t count, std::vector<Placed<D>>& taken) {
    if (!call.given(shapes, count, "the array of shapes")) return false;
    taken.resize(count);
    for (std::size_t i = 0; i < count; ++i)
        if (!call.take(shapes + i, taken[i])) return false;
    return true;
}

}  // namespace

GrazeStatus graze_world_raycast(const GrazeWorld* world, const GrazeRay* ray, const GrazeFilter* filter,
                                GrazeRayHit* hit) {
    return ask(__func__, world, filter, [&]<int D>(Call& call, const WorldView<D>& view, const Filter& only) {
        if (call.given(ray, "the ray")) call.answer(view.raycast(ray_of<D>(*ray), only), hit);
    });
}

GrazeStatus graze_world_raycast_batch(const GrazeWorld* world, const GrazeRay* rays, size_t count,
                                      const GrazeFilter* filter, GrazeRayHit* hits) {
    return ask(__func__, world, filter, [&]<int D>(Call& call, const WorldView<D>& view, const Filter& only) {
        if (!call.given(rays, count, "the array of rays") || !call.given(hits, count, "the array of hits")) return;
        const Scratch<Ray<D>> list(count, [&](std::size_t i) { return ray_of<D>(rays[i]); });
        answer_each<RayHit<D>>(call, "ray ", count, hits,
                               [&](auto& found) { return view.raycast_batch(list.items, found, only); });
    });
}

GrazeStatus graze_world_raycast_any(const GrazeWorld* world, const GrazeRay* ray, const GrazeFilter* filter,
                                    bool* hits) {
    return ask(__func__, world, filter, [&]<int D>(Call& call, const WorldView<D>& view, const Filter& only) {
        if (call.given(ray, "the ray")) call.put(hits, view.raycast_any(ray_of<D>(*ray), only));
    });
}

GrazeStatus graze_world_raycast_all(const GrazeWorld* world, const GrazeRay* ray, const GrazeFilter* filter,
                                    GrazeRayHit* hits, size_t capacity, size_t* count) {
    return ask(__func__, world, filter, [&]<int D>(Call& call, const WorldView<D>& view, const Filter& only) {
        if (!call.given(ray, "the ray")) return;
        call.list<OnBody<RayCrossing<D>>>(hits, capacity, count,
                                          [&](auto& out) { return view.raycast_all(ray_of<D>(*ray), out, only); });
    });
}

GrazeStatus graze_world_sweep(const GrazeWorld* world, const GrazePlaced* shape, GrazeVec translation,
                              const GrazeFilter* filter, GrazeSweepHit* hit) {
    return ask(__func__, world, filter, [&]<int D>(Call& call, const WorldView<D>& view, const Filter& only) {
        Placed<D> placed;
        if (call.take(shape, placed)) call.answer(view.sweep(placed, vec_of<D>(translation), only), hit);
    });
}

GrazeStatus graze_world_sweep_batch(const GrazeWorld* world, const GrazePlaced* shapes, const GrazeVec* translations,
                                    size_t count, const GrazeFilter* filter, GrazeSweepHit* hits) {
    return ask(__func__, world, filter, [&]<int D>(Call& call, const WorldView<D>& view, const Filter& only) {
        Scratch<Placed<D>> placed;
        if (!take_each(call, shapes, count, placed.items) ||
            !call.given(translations, count, "the array of translations") ||
            !call.given(hits, count, "the array of hits"))
            return;
        const Scratch<Vec<D>> moves(count, [&](std::size_t i) { return vec_of<D>(translations[i]); });
        answer_each<SweepHit<D>>(call, "sweep ", count, hits,
                                 [&](auto& found) { return view.sweep_batch(placed.items, moves.items, found, only); });
    });
}

GrazeStatus graze_world_time_of_impact(const GrazeWorld* world, const GrazePlaced* shape, const GrazeMove* move,
                                       const GrazeFilter* filter, GrazeSweepHit* hit) {
    return ask(__func__, world, filter, [&]<int D>(Call& call, const WorldView<D>& view, const Filter& only) {
        Placed<D> placed;
        if (call.take(shape, placed) && call.given(move, "the move"))
            call.answer(view.time_of_impact(placed, move_of<D>(*move), only), hit);
    });
}

GrazeStatus graze_world_sweep_all(const GrazeWorld* world, const GrazePlaced* shape, const GrazeMove* move,
                                  const GrazeFilter* filter, GrazeSweepHit* hits, size_t capacity, size_t* count) {
    return ask(__func__, world, filter, [&]<int D>(Call& call, const WorldView<D>& view, const Filter& only) {
        Placed<D> placed;
        if (!call.take(shape, placed) || !call.given(move, "the move")) return;
        call.list<OnBody<SweepHit<D>>>(hits, capacity, count,
                                       [&](auto& out) { return view.sweep_all(placed, move_of<D>(*move), out, only); });
    });
}

GrazeStatus graze_world_overlap_contacts(const GrazeWorld* world, const GrazePlaced* shape, float margin,
                                         const GrazeFilter* filter, GrazeContact* contacts, size_t capacity,
                                         size_t* count) {
    return ask(__func__, world, filter, [&]<int D>(Call& call, const WorldView<D>& view, const Filter& only) {
        Placed<D> placed;
        if (!call.take(shape, placed)) return;
        call.list<OnBody<Contact<D>>>(contacts, capacity, count,
                                      [&](auto& out) { return view.overlap_contacts(placed, margin, out, only); });
    });
}

GrazeStatus graze_world_triangles(const GrazeWorld* world, GrazeAabb box, int32_t segments, const GrazeFilter* filter,
                                  GrazeFace* faces, size_t capacity, size_t* count) {
    return ask(__func__, world, filter, [&]<int D>(Call& call, const WorldView<D>& view, const Filter& only) {
        call.list<OnBody<Face<D>>>(faces, capacity, count,
                                   [&](auto& out) { return view.triangles(aabb_of<D>(box), out, only, segments); });
    });
}

GrazeStatus graze_world_overlap(const GrazeWorld* world, const GrazePlaced* shape, const GrazeFilter* filter,
                                GrazeBody* bodies, size_t capacity, size_t* count) {
    return ask(__func__, world, filter, [&]<int D>(Call& call, const WorldView<D>& view, const Filter& only) {
        Placed<D> placed;
        if (!call.take(shape, placed)) return;
        call.list<Body>(bodies, capacity, count, [&](auto& out) { return view.overlap(placed, out, only); });
    });
}

GrazeStatus graze_world_overlap_box(const GrazeWorld* world, GrazeAabb box, const GrazeFilter* filter,
                                    GrazeBody* bodies, size_t capacity, size_t* count) {
    return ask(__func__, world, filter, [&]<int D>(Call& call, const WorldView<D>& view, const Filter& only) {
        call.list<Body>(bodies, capacity, count,
                        [&](auto& out) { return view.overlap_box(aabb_of<D>(box), out, only); });
    });
}

GrazeStatus graze_world_overlap_point(const GrazeWorld* world, GrazeVec point, const GrazeFilter* filter,
                                      GrazeBody* bodies, size_t capacity, size_t* count) {
    return ask(__func__, world, filter, [&]<int D>(Call& call, const WorldView<D>& view, const Filter& only) {
        call.list<Body>(bodies, capacity, count,
                        [&](auto& out) { return view.overlap_point(vec_of<D>(point), out, only); });
    });
}

GrazeStatus graze_world_overlap_batch(const GrazeWorld* world, const GrazePlaced* shapes, size_t count,
                                      const GrazeFilter* filter, GrazeBody* bodies, size_t capacity, size_t* ends) {
    return ask(__func__, world, filter, [&]<int D>(Call& call, const WorldView<D>& view, const Filter& only) {
        Scratch<Placed<D>> placed;
        if (!take_each(call, shapes, count, placed.items) || !call.given(ends, count, "the array of ends")) return;
        std::vector<std::vector<Body>> lists(count);
        call.list<Body>(bodies, capacity, nullptr, [&](std::vector<Body>& all) {
            const Result<> done = view.overlap_batch(placed.items, lists, only);
            for (std::size_t i = 0; done && i < count; ++i) {
                all.insert(all.end(), lists[i].begin(), lists[i].end());
                ends[i] = all.size();
            }
            return done;
        });
    });
}

GrazeStatus graze_world_nearest(const GrazeWorld* world, const GrazePlaced* shape, float max_distance,
                                const GrazeFilter* filter, GrazeContact* contact) {
    return ask(__func__, world, filter, [&]<int D>(Call& call, const WorldView<D>& view, const Filter& only) {
        Placed<D> placed;
        if (call.take(shape, placed)) call.answer(view.nearest(placed, max_distance, only), contact);
    });
}

GrazeStatus graze_world_closest_point(const GrazeWorld* world, GrazeVec point, float max_distance,
                                      const GrazeFilter* filter, GrazeClosestPoint* closest) {
    return ask(__func__, world, filter, [&]<int D>(Call& call, const WorldView<D>& view, const Filter& only) {
        call.answer(view.closest_point(vec_of<D>(point), max_distance, only), closest);
    });
}
