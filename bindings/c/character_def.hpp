#pragma once

#include "call.hpp"

namespace graze::c {

inline constexpr GrazeCharacterDef default_character_def{sizeof(GrazeCharacterDef),
                                                         GRAZE_DEFAULT,
                                                         CharacterDef3{}.max_slope_degrees,
                                                         GRAZE_DEFAULT,
                                                         GRAZE_DEFAULT,
                                                         {},
                                                         true,
                                                         {}};

template <int D>
bool take_character_def(Call& call, const GrazeCharacterDef* given, CharacterDef<D>& out) {
    GrazeCharacterDef def = default_character_def;
    if (!call.take_sized(given, def, "the character's definition")) return false;
    out = {.step_height = unless_default(def.step_height),
           .max_slope_degrees = def.max_slope_degrees,
           .snap = unless_default(def.snap),
           .strength = unless_default(def.strength),
           .up = vec_of<D>(def.up),
           .keep_ground_velocity = def.keep_ground_velocity};
    return true;
}

}  // namespace graze::c
