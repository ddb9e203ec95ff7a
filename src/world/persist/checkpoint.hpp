// A world's state, saved in memory. Movers and their pairs are copied; all that rests is shared between saves.
#pragma once

#include "world/characters/character.hpp"

namespace graze::detail {

template <int D>
struct SavedWorld : Counted {
    Settings<D> settings;
    LayerRules layers;
    typename Bodies<D>::Saved bodies;
    typename PairStore<D>::Saved pairs;
    Characters<D> characters;

    void save(Store<D>& store, const Characters<D>& present) {
        settings = store.settings;
        layers = store.layers;
        store.bodies.save(bodies);
        store.pairs.save(pairs);
        characters = present;
    }

    void restore(Store<D>& store, Characters<D>& present) const {
        store.settings = settings;
        store.layers = layers;
        store.bodies.restore(bodies);
        store.pairs.restore(pairs);
        present = characters;
    }
};

}  // namespace graze::detail
