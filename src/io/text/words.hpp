// The words that scenes and messages use.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "graze/event.hpp"

namespace graze::io {

/// "1 step", "2 steps". `many` is for a plural that is not made with an s.
inline std::string counted(std::uint64_t count, std::string_view one, std::string_view many = {}) {
    const std::string text = std::to_string(count) + ' ';
    return count == 1     ? text + std::string(one)
           : many.empty() ? text + std::string(one) + 's'
                          : text + std::string(many);
}

inline const char* name_of(Event kind) {
    switch (kind) {
        case Event::trigger_enter: return "trigger_enter";
        case Event::trigger_exit: return "trigger_exit";
        case Event::collision_enter: return "collision_enter";
        case Event::collision_exit: return "collision_exit";
        case Event::impact: return "impact";
        case Event::crushed: return "crushed";
    }
    return "unknown";
}

inline const char* name_of(Relation relation) {
    return relation == Relation::separate ? "separate" : relation == Relation::touching ? "touching" : "overlapping";
}

inline const char* name_of(Motion motion) {
    constexpr const char* names[] = {"static", "kinematic", "dynamic", "character"};
    return names[static_cast<int>(motion)];
}

inline const char* name_of(ShapeKind kind, int dimension) {
    constexpr const char* names[] = {
        "invalid", "sphere",  "box",   "capsule", "cylinder", "tapered_capsule", "tapered_cylinder", "convex",
        "plane",   "polygon", "chain", "tiles",   "mesh",     "heightfield",     "compound"};
    return kind == ShapeKind::ball && dimension == 2 ? "circle" : names[static_cast<int>(kind)];
}

}  // namespace graze::io
