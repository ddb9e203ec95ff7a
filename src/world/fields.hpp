// The records that a world keeps between steps, field by field. The hash and snapshots both go by these lists, so a
// change here is a change of the snapshot format. Each takes a const record to write or hash it, or a mutable one to
// read it. Colliders and the world's settings are not here, as the hash takes less of them than a snapshot does.
#pragma once

namespace graze::detail {

void dynamics_fields(auto& dynamics, auto& visit) {
    visit(dynamics.velocity, dynamics.angular_velocity, dynamics.mass, dynamics.gravity_scale, dynamics.bounce,
          dynamics.friction, dynamics.residue, dynamics.rest_position, dynamics.rest_time, dynamics.footing,
          dynamics.in_large_pile);
}

void handle_fields(auto& body, auto& visit) {
    visit(body.index, body.generation);
}

void piece_fields(auto& piece, auto& visit) {
    visit(piece.part, piece.element, piece.material);
}

void pair_fields(auto& pair, auto& visit) {
    visit(pair.kind, pair.held, pair.crushed);
}

void contact_fields(auto& contact, auto& visit) {
    visit(contact.point_a, contact.normal, contact.distance);
    piece_fields(contact.piece_a, visit);
    piece_fields(contact.piece_b, visit);
    visit(contact.armed, contact.steady, contact.impulse, contact.drag);
}

void target_fields(auto& target, auto& visit) {
    handle_fields(target.body, visit);
    visit(target.pose);
}

void surface_fields(auto& surface, auto& visit) {
    handle_fields(surface.body, visit);
    piece_fields(surface, visit);
    visit(surface.point, surface.normal, surface.velocity);
}

// But for its body, its trail and its pending hits.
void character_fields(auto& character, auto& visit) {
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

void pending_hit_fields(auto& pending, auto& visit) {
    handle_fields(pending.other, visit);
    visit(pending.hit.time, pending.hit.normal, pending.hit.point, pending.hit.speed);
    piece_fields(pending.hit.piece_a, visit);
    piece_fields(pending.hit.piece_b, visit);
}

}  // namespace graze::detail
