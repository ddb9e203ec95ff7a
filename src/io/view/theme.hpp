// The colours of a picture.
#pragma once

#include <cstdint>

namespace graze::io::view {

// In sRGB. A default one paints nothing.
struct Color {
    std::uint32_t rgb = 0;
    float opacity = 0;

    constexpr Color faded(float share) const { return {rgb, opacity * share}; }
    constexpr int channel(int i) const { return static_cast<int>(rgb >> (16 - 8 * i) & 0xff); }
    constexpr Color towards(Color other, float share) const {
        std::uint32_t mixed = 0;
        for (int i = 0; i < 3; ++i)
            mixed = mixed << 8 | static_cast<std::uint32_t>(channel(i) + (other.channel(i) - channel(i)) * share);
        return {mixed, opacity};
    }
};

namespace theme {

inline constexpr Color paper{0xf7f6f2, 1}, white{0xffffff, 1}, ink{0x232a35, 1}, faint_ink{0x68717e, 1};
inline constexpr Color character{0x2f7de1, 1}, kinematic{0x9560d8, 1}, dynamic{0xf08a24, 1}, trigger{0x14a58a, 1};
inline constexpr Color one_way{0xd8b43a, 1}, contact{0x232a35, 1}, impact{0xe0342f, 1}, ray{0xd6246e, 1};
inline constexpr Color bounds{0xc75bb0, 0.8f}, cut{0x4a5463, 1}, undecided{0xd0487e, 1};

// Static geometry by material id: pale, so that what moves stands out.
constexpr Color fixed(std::uint32_t material) {
    constexpr std::uint32_t tints[] = {0xc9ced6, 0xddd9d0, 0xc3cad4, 0xe3cfa9, 0xb9cfc3, 0xd9ab9b, 0xb3bcd6, 0xcdd1b0};
    return {tints[material % 8], 1};
}

}  // namespace theme
}  // namespace graze::io::view
