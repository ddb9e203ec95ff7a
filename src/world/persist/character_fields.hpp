// What store/fields.hpp is to bodies and pairs.
#pragma once

#include "world/store/fields.hpp"

namespace graze::detail {

void surface_fields(auto& surface, auto& visit) {
    handle_fields(surface.body, visit);
    piece_fields(surface, visit);
    visit(surface.point, surface.normal, surface.velocity);
}

// What every version has of a character, but for its body, its trail and its pending hits.
void walker_fields(auto& character, auto& visit) {
    auto& settings = character.settings;
    visit(settings.up, settings.step_height, settings.snap, settings.min_ground_up, settings.strength,
          settings.keep_ground_velocity, character.walk, character.by_hand, character.ground_velocity);
    auto& stance = character.stance;
    visit(stance.position, stance.velocity, stance.pace, stance.ground_normal, stance.footing, stance.grounded,
          stance.placed, stance.dropping);
    auto& last = character.last;
    visit(last.position, last.velocity, last.grounded, last.landed, last.crushed, last.stepped);
    for (auto* surface : {&last.ground, &last.wall, &last.ceiling}) surface_fields(*surface, visit);
}

void character_fields(auto& character, auto& visit) {
    walker_fields(character, visit);
    visit(character.settings.braking, character.settings.corner_correction, character.settings.floating);
    visit(character.stance.drift, character.borne_velocity, character.push_velocity, character.walked,
          character.driven_walk, character.giving_way);
    handle_fields(character.crusher, visit);
    handle_fields(character.load, visit);
    for (auto* surface : {&character.last.beside, &character.last.steep, &character.last.pushed})
        surface_fields(*surface, visit);
    visit(character.last.turned, character.squeeze);
    visit(character.patience.stuck, character.patience.meek, character.patience.stepping_back);
}

void pending_hit_fields(auto& pending, auto& visit) {
    handle_fields(pending.other, visit);
    visit(pending.hit.time, pending.hit.normal, pending.hit.point, pending.hit.speed);
    piece_fields(pending.hit.piece_a, visit);
    piece_fields(pending.hit.piece_b, visit);
}

}  // namespace graze::detail
