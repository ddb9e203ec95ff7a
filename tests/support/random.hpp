// Seeded inputs that do not depend on the standard library.
#pragma once

#include <cstdint>
#include <cstdlib>

#include "math/frame.hpp"

namespace graze::test {

// SplitMix64. Draw into named variables or braces: the order of a call's arguments is unspecified.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
        return z ^ (z >> 31);
    }
    int below(int count) { return static_cast<int>(next() % static_cast<std::uint64_t>(count)); }
    float real(double low, double high) {
        return static_cast<float>(low + (high - low) * (static_cast<double>(next() >> 11) * 0x1p-53));
    }
    bool chance(double probability) { return real(0, 1) < probability; }

    template <int D>
    Vec<D> point(double low, double high) {
        Vec<D> p;
        for (int i = 0; i < D; ++i) p[i] = real(low, high);
        return p;
    }
    template <int D>
    Vec<D> direction() {
        for (;;) {
            const auto p = detail::widen(point<D>(-1, 1));
            const double size = length(p);
            if (size > 0.1 && size <= 1) return narrow(p / size);
        }
    }
    template <int D>
    Rotation<D> rotation() {
        const float angle = real(-detail::pi, detail::pi);
        if constexpr (D == 2)
            return angle;
        else
            return axis_angle(direction<3>(), angle);
    }

private:
    std::uint64_t state_;
};

// How many cases a property runs: `usual`, times GRAZE_SOAK if that is set.
inline int case_count(int usual) {
    const char* factor = std::getenv("GRAZE_SOAK");
    return factor ? static_cast<int>(usual * std::strtod(factor, nullptr)) : usual;
}

// The same for a property that also judges its cases as a whole, and so cannot do with fewer.
inline int sample_size(int usual) {
    return case_count(usual) > usual ? case_count(usual) : usual;
}

// With GRAZE_CASE=n a property runs only that case. Otherwise this is null.
inline const char* only_case() {
    static const char* const number = std::getenv("GRAZE_CASE");
    return number;
}

inline bool is_skipped(int number) {
    return only_case() && std::strtol(only_case(), nullptr, 10) != number;
}

}  // namespace graze::test
