// Scratch memory for one chunk of a parallel stage. It is kept from step to step.
#pragma once

#include "base/buffer.hpp"
#include "graze/event.hpp"
#include "world/character.hpp"
#include "world/limits.hpp"
#include "world/pairs.hpp"

namespace graze::detail {

// What tracing one body added to a workspace.
struct Route {
    std::uint32_t item;  // a track, or a character
    std::uint32_t leg_count, hit_count;
    double turn_until;
};

template <int D>
struct PieceContact {
    Convex<D> a, b;
    Gap<D> gap;
    std::size_t face = 0;  // contacts with the same normal share one
};

// A time during which two pieces are nearly touching, and the moment in it when they first really do.
struct Nearness {
    double from, to, touch;
};

template <int D>
struct alignas(64) Workspace {
    std::vector<Route> routes;
    std::vector<Leg<D>> legs;
    std::vector<Hit<D>> hits;
    std::vector<PairKey> keys;
    PairList<D> found;
    std::vector<WorldEvent<D>> events;
    std::vector<std::uint32_t> bodies;

    std::vector<Limit<D>> limits;
    std::vector<PieceContact<D>> piece_contacts;
    std::vector<std::uint32_t> order;
    std::vector<Nearness> nearness;
    CharacterWorkspace<D> character;

    // The game's veto runs only on the thread that steps. A chunk that needs it elsewhere is done again there.
    bool may_ask = true, must_redo = false;

    void clear_results() {
        reuse(routes, legs, hits, keys, found.pairs, found.contacts, events, bodies);
        reuse(limits, piece_contacts, order, nearness);
    }
};

// Shows each route of a stage, in order, with its legs and its hits.
template <int D, class Visit>
void for_each_route(std::span<Workspace<D>> spaces, Visit visit) {
    for (const Workspace<D>& space : spaces) {
        std::span<const Leg<D>> legs = space.legs;
        std::span<const Hit<D>> hits = space.hits;
        for (const Route& route : space.routes) {
            visit(route, legs.first(route.leg_count), hits.first(route.hit_count));
            legs = legs.subspan(route.leg_count);
            hits = hits.subspan(route.hit_count);
        }
    }
}

}  // namespace graze::detail
