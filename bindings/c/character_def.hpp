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
                                                         {},
                                                         GRAZE_DEFAULT,
                                                         0,
                                                         GRAZE_FLOATING_DEFAULT,
                                                         false,
                                                         {}};

template <int D>
bool take_character_def(Call& call, const GrazeCharacterDef* given, CharacterDef<D>& out) {
    GrazeCharacterDef def = default_character_def;
    if (!call.take_sized(given, def, "the character's definition")) return false;
    if (def.floating < GRAZE_FLOATING_DEFAULT || def.floating > GRAZE_FLOATING_ALWAYS)
        return call.refuse(GRAZE_ERROR_VALUE, "floating is none of the GRAZE_FLOATING values");
    out = {.step_height = unless_default(def.step_height),
           .max_slope_degrees = def.max_slope_degrees,
           .snap = unless_default(def.snap),
           .strength = unless_default(def.strength),
           .up = vec_of<D>(def.up),
           .keep_ground_velocity = def.keep_ground_velocity,
           .braking = unless_default(def.braking),
           .corner_correction = def.corner_correction,
           .immovable = def.immovable};
    if (def.floating != GRAZE_FLOATING_DEFAULT) out.floating = def.floating == GRAZE_FLOATING_ALWAYS;
    return true;
}

}  // namespace graze::c
