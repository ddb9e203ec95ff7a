// Seeded numbers that no compiler flag can round differently, and a digest of the bits that come back.
#pragma once

#include <bit>
#include <cstring>

#include "graze/graze.hpp"

namespace graze::test {

// Draw into braces or named variables, as compilers differ in the order of a call's arguments.
template <int D>
class Dice {
public:
    explicit Dice(std::uint64_t seed = 0) : state_(seed) {}

    int below(int count) {
        std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
        return static_cast<int>((z ^ (z >> 31)) % static_cast<std::uint64_t>(count));
    }
    // A multiple of 1/256.
    float real(int low, int high) { return static_cast<float>(low * 256 + below((high - low) * 256)) * 0x1p-8f; }
    Vec<D> point(int low, int high) {
        Vec<D> p;
        for (int i = 0; i < D; ++i) p[i] = real(low, high);
        return p;
    }
    Rotation<D> rotation() {
        const float angle = real(-3, 3);
        if constexpr (D == 2)
            return angle;
        else
            return axis_angle(point(-1, 1), angle);
    }
    Turn<D> turn() {
        if constexpr (D == 2)
            return real(-2, 2);
        else
            return point(-2, 2);
    }

    // About 1 across.
    Shape<D> convex_shape() {
        const float size = real(1, 2) * 0.25f;
        switch (below(6)) {
            case 0: return ball(size);
            case 1: return box(point(1, 3) * 0.5f);
            case 2: return capsule(size, 4 * size);
            case 3: return tapered_capsule(size, size * 0.5f, 4 * size);
            case 4:
                if constexpr (D == 3)
                    return tapered_cylinder(size, size * static_cast<float>(below(3)) * 0.5f, 2 * size);
                [[fallthrough]];
            default: {
                std::vector<Vec<D>> points(12);
                for (Vec<D>& p : points) p = point(-2, 2) * size * 0.5f;
                const Shape<D> hull = convex(points, below(2) == 0 ? 0 : 0.125f);
                return below(2) == 0 ? hull : hull.scaled(vec(1, -0.5f, 1));
            }
        }
    }

    static Vec<D> vec(float x, float y, [[maybe_unused]] float z) {
        if constexpr (D == 2)
            return {x, y};
        else
            return {x, y, z};
    }
    static Shape<D> ball(float radius) {
        if constexpr (D == 2)
            return circle(radius);
        else
            return sphere(radius);
    }

private:
    std::uint64_t state_;
};

class Digest {
public:
    template <class... T>
    void operator()(const T&... values) {
        (add(values), ...);
    }

    std::uint64_t value = 0;

private:
    void add(std::uint64_t word) { value = std::rotl((value ^ word) * 0x9e3779b97f4a7c15, 27); }
    void add(float number) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &number, sizeof bits);  // Debian's Emscripten has no std::bit_cast
        add(std::uint64_t{bits});
    }
    void add(Body body) { add(std::uint64_t{body.index} << 32 | body.generation); }
    void add(Piece piece) {
        add(std::uint64_t{piece.part} << 44 ^ std::uint64_t{piece.element} << 16 ^ piece.material);
    }
    template <int D>
    void add(Vec<D> v) {
        for (int i = 0; i < D; ++i) add(v[i]);
    }
    template <int D>
    void add(const WorldEvent<D>& e) {
        (*this)(static_cast<std::uint64_t>(e.kind), e.fraction, e.a, e.b, e.user_a, e.user_b, e.point, e.normal,
                e.speed, e.piece_a, e.piece_b, e.impulse);
    }
    template <int D>
    void add(const BodyContact<D>& c) {
        (*this)(c.a, c.b, c.distance, c.normal, c.point_a, c.point_b, c.piece_a, c.piece_b, c.impulse);
    }
};

}  // namespace graze::test
