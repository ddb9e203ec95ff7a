// A busy world with every kind of shape and body, and seeded edits of every kind. It uses only the public API, and only
// numbers that no compiler flag can round differently, so it stands in for a game built in any way.
#pragma once

#include <string>

#include "dice.hpp"

namespace graze::test {

template <int D>
class Chaos : Dice<D> {
public:
    // The level is 32 units wide, with its floor at about y = 1.
    Chaos(std::uint64_t seed, int bodies, int threads = 1);

    // Edits, steps and asks. What it does depends only on the seed, the tick and the world, and all that it learns goes
    // into the digest that it returns.
    std::uint64_t play(int tick) {
        const std::uint64_t edited = edit(tick);
        return edited * 31 + step(tick);
    }
    std::uint64_t edit(int tick);
    std::uint64_t step(int tick);
    // Every kind of query, with seeded arguments.
    std::uint64_t ask(const WorldView<D>& view, int tick);

    World<D> world;
    Layer players;
    void (*inspect)(const World<D>&) = [](const World<D>&) {};  // called after the edits, and after the step

private:
    using Dice<D>::below, Dice<D>::real, Dice<D>::point, Dice<D>::rotation, Dice<D>::turn, Dice<D>::convex_shape,
        Dice<D>::vec;

    void reseed(int tick, int purpose);
    Vec<D> place();
    Shape<D> any_shape();
    Shape<D> skeleton();
    void build_level();
    void add_body();
    void edit_response(Body body);
    void edit_parts(Body body);
    void load_body(Body body);
    void edit_body(Body body, Digest& digest);
    void edit_world();

    std::uint64_t seed_;
    std::size_t population_;
};

}  // namespace graze::test
