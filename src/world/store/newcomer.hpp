// Bodies that are ready to be added: all of that work which needs no world.
#pragma once

#include "tree/box_tree.hpp"
#include "world/store/inertia.hpp"

namespace graze::detail {

template <int D>
struct Newcomer {
    Collider<D> collider;  // its set is the one that it will be in
    Dynamics<D> dynamics;
    Label label;
};

// The definition is sound.
template <int D>
Newcomer<D> newcomer_of(const BodyDef<D>& def) {
    const Set set = def.motion == Motion::fixed ? Set::fixed : Set::moving;
    Newcomer<D> made{
        {def.shape, def.position, def.rotation, def.layer.index, def.motion, def.enabled ? set : Set::absent},
        dynamics_of(def),
        {def.user, name_of(def.name)}};
    made.collider.put(flag::trigger, def.trigger);
    made.collider.put(flag::one_way, def.one_way);
    made.collider.put(flag::vetoes, def.vetoes);
    made.collider.put(flag::immovable, def.motion == Motion::character && def.character.immovable);
    if (def.motion == Motion::dynamic) spread_mass(def.shape, made.dynamics);
    return made;
}

// What a BodyChunk holds.
template <int D>
struct PreparedBodies : Counted {
    struct Walker {
        std::uint32_t place;
        CharacterDef<D> def;
        Vec<D> walk;
    };

    String fault;
    Array<Newcomer<D>> bodies;
    Array<Walker> characters;
    Layers layers;     // that they and their parts use
    BoxTree<D> fixed;  // of places in `bodies`
};

}  // namespace graze::detail
