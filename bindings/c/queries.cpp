// Questions about placed shapes.
#include "call.hpp"

using namespace graze;
using namespace graze::c;

namespace {

template <class Work>
GrazeStatus on_pair(const char* name, const GrazePlaced* a, const GrazePlaced* b, Work work) {
    return on_placed(name, a, [&]<int D>(Call& call, const Placed<D>& first) {
        Placed<D> second;
        if (call.take(b, second)) work(call, first, second);
    });
}

}  // namespace

GrazeStatus graze_touches(const GrazePlaced* a, const GrazePlaced* b, bool* touches) {
    return on_pair(__func__, a, b, [&](Call& call, const auto& first, const auto& second) {
        const Result<bool> found = graze::touches(first, second);
        if (call.done(found)) call.put(touches, *found);
    });
}

GrazeStatus graze_relation(const GrazePlaced* a, const GrazePlaced* b, GrazeRelation* relation) {
    return on_pair(__func__, a, b, [&](Call& call, const auto& first, const auto& second) {
        const Result<Relation> found = graze::relation(first, second);
        if (call.done(found)) call.put(relation, to_c(*found));
    });
}

GrazeStatus graze_contact(const GrazePlaced* a, const GrazePlaced* b, float max_distance, GrazeContact* contact) {
    return on_pair(__func__, a, b, [&](Call& call, const auto& first, const auto& second) {
        call.answer(graze::contact(first, second, max_distance), contact);
    });
}

GrazeStatus graze_manifold(const GrazePlaced* a, const GrazePlaced* b, float margin, GrazeManifold* manifold) {
    return on_pair(__func__, a, b, [&](Call& call, const auto& first, const auto& second) {
        call.answer(graze::manifold(first, second, margin), manifold);
    });
}

GrazeStatus graze_manifolds(const GrazePlaced* a, const GrazePlaced* b, float margin, GrazeManifold* manifolds,
                            size_t capacity, size_t* count) {
    return on_pair(__func__, a, b, [&]<int D>(Call& call, const Placed<D>& first, const Placed<D>& second) {
        call.list<Manifold<D>>(manifolds, capacity, count,
                               [&](auto& out) { return graze::manifolds(first, second, out, margin); });
    });
}

GrazeStatus graze_contains(const GrazePlaced* shape, GrazeVec point, bool* contains, GrazePiece* piece) {
    return on_placed(__func__, shape, [&]<int D>(Call& call, const Placed<D>& placed) {
        const Result<Piece> found = graze::contains(placed, vec_of<D>(point));
        call.done(found);
        call.put(contains, static_cast<bool>(found)), call.put(piece, to_c(*found));
    });
}

GrazeStatus graze_closest_point(const GrazePlaced* shape, GrazeVec point, GrazeClosestPoint* closest) {
    return on_placed(__func__, shape, [&]<int D>(Call& call, const Placed<D>& placed) {
        call.answer(closest_point(placed, vec_of<D>(point)), closest);
    });
}

GrazeStatus graze_raycast(const GrazeRay* ray, const GrazePlaced* target, GrazeRayHit* hit) {
    return on_placed(__func__, target, [&]<int D>(Call& call, const Placed<D>& placed) {
        if (call.given(ray, "the ray")) call.answer(raycast(ray_of<D>(*ray), placed), hit);
    });
}

GrazeStatus graze_raycast_all(const GrazeRay* ray, const GrazePlaced* target, GrazeRayHit* hits, size_t capacity,
                              size_t* count) {
    return on_placed(__func__, target, [&]<int D>(Call& call, const Placed<D>& placed) {
        if (!call.given(ray, "the ray")) return;
        call.list<RayCrossing<D>>(hits, capacity, count,
                                  [&](auto& out) { return raycast_all(ray_of<D>(*ray), placed, out); });
    });
}

GrazeStatus graze_sweep(const GrazePlaced* a, GrazeVec translation, const GrazePlaced* b, GrazeSweepHit* hit) {
    return on_pair(__func__, a, b, [&]<int D>(Call& call, const Placed<D>& first, const Placed<D>& second) {
        call.answer(sweep(first, vec_of<D>(translation), second), hit);
    });
}

GrazeStatus graze_time_of_impact(const GrazePlaced* a, const GrazeMove* move_a, const GrazePlaced* b,
                                 const GrazeMove* move_b, GrazeSweepHit* hit) {
    return on_pair(__func__, a, b, [&]<int D>(Call& call, const Placed<D>& first, const Placed<D>& second) {
        if (!call.given(move_a, "a move") || !call.given(move_b, "a move")) return;
        call.answer(time_of_impact(first, move_of<D>(*move_a), second, move_of<D>(*move_b)), hit);
    });
}
