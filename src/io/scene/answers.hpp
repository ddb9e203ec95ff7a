// The members of those answers that both a query and a scene's script can give.
#pragma once

#include "graze/query.hpp"
#include "io/text/json_writer.hpp"

namespace graze::io {

template <int D>
void write_sweep_hit(const SweepHit<D>& hit, JsonWriter& out) {
    out.member("fraction", hit.fraction).member("point", hit.point).member("normal", hit.normal);
    out.member("inside", hit.inside);
    if (hit.inside) out.member("depth", hit.depth);
    out.piece(hit.moving_piece, "_a").piece(hit, "_b");
}

template <int D>
void write_contact(const Contact<D>& contact, JsonWriter& out) {
    out.member("distance", contact.distance).member("normal", contact.normal);
    out.member("point_a", contact.point_a).member("point_b", contact.point_b);
    out.piece(contact.piece_a, "_a").piece(contact.piece_b, "_b");
}

}  // namespace graze::io
