// The members of those answers that both a query and a scene's script can give.
#pragma once

#include "graze/query.hpp"
#include "io/text/output.hpp"

namespace graze::io {

template <int D>
void add_members(Output& json, const RayHit<D>& hit) {
    json.update({{"distance", hit.distance}, {"point", hit.point}, {"normal", hit.normal}, {"inside", hit.inside}});
    add_piece(json, hit);
}

template <int D>
void add_members(Output& json, const SweepHit<D>& hit) {
    json.update({{"fraction", hit.fraction}, {"point", hit.point}, {"normal", hit.normal}, {"inside", hit.inside}});
    if (hit.inside) json["depth"] = hit.depth;
    add_piece(json, hit.moving_piece, "_a");
    add_piece(json, hit, "_b");
}

template <int D>
void add_members(Output& json, const Contact<D>& contact) {
    json.update({{"distance", contact.distance},
                 {"normal", contact.normal},
                 {"point_a", contact.point_a},
                 {"point_b", contact.point_b}});
    add_piece(json, contact.piece_a, "_a");
    add_piece(json, contact.piece_b, "_b");
}

}  // namespace graze::io
