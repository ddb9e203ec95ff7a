// A busy world with every kind of shape and body, and seeded edits of every kind. It uses only the public API, and only
// numbers that no compiler flag can round differently, so it stands in for a game built in any way.
#pragma once

#include <bit>
#include <string>

#include "graze/graze.hpp"

namespace graze::test {

class Digest {
public:
    void add(std::uint64_t word) { value = std::rotl((value ^ word) * 0x9e3779b97f4a7c15, 27); }
    void add(float number) { add(std::uint64_t{std::bit_cast<std::uint32_t>(number)}); }
    void add(Body body) { add(std::uint64_t{body.index} << 32 | body.generation); }
    void add(Piece piece) {
        add(std::uint64_t{piece.part} << 44 ^ std::uint64_t{piece.element} << 16 ^ piece.material);
    }
    template <int D>
    void add(Vec<D> v) {
        for (int i = 0; i < D; ++i) add(v[i]);
    }
    template <class... T>
    void operator()(const T&... values) {
        (add(values), ...);
    }

    std::uint64_t value = 0;
};

template <int D>
class Chaos {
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

private:
    void reseed(int tick, int purpose);
    int below(int count);
    // A multiple of 1/256.
    float real(int low, int high);
    Vec<D> point(int low, int high);
    Vec<D> place();
    Rotation<D> rotation();
    Turn<D> turn();
    Shape<D> convex_shape();
    Shape<D> any_shape();
    void build_level();
    void add_body();
    void edit_body(Body body, Digest& digest);
    void edit_world();

    std::uint64_t seed_, state_ = 0;
    std::size_t population_;
};

}  // namespace graze::test
