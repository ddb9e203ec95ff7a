// The rounded box that stands in for a probe's piece when triangles are sifted.
#pragma once

#include "convex/core.hpp"
#include "shape/placement.hpp"
#include "shape/probe.hpp"
#include "tree/rounded_box.hpp"

namespace graze::detail {

// It holds the piece and the margin, in the placement's own coordinates.
GRAZE_INLINE RoundedBox envelope_of(const Probe<3>& probe, const Placement& place) {
    const Convex<3>& piece = *probe.piece;
    const auto& axes = piece.frame.basis.axis;
    DVec3 center = piece.frame.origin;
    RoundedBox body;
    body.arm_count = piece.core == Core::segment ? 1 : 3;
    if (piece.core == Core::point) body.arm_count = 0;
    if (piece.core == Core::segment) {
        center = (axes[0] + axes[1]) * 0.5;
        body.arms[0] = (axes[1] - axes[0]) * 0.5;
    } else if (piece.core == Core::triangle) {  // half of a parallelogram
        center = (axes[1] + axes[2]) * 0.5;
        body.arms[0] = (axes[1] - axes[0]) * 0.5, body.arms[1] = (axes[2] - axes[0]) * 0.5, body.arms[2] = {};
    } else if (piece.core != Core::point) {
        DVec3 half = piece.size;
        if (piece.core == Core::cylinder) half[2] = half[0];
        if (is_tapered(piece.core)) {
            half[0] = half[2] = taper_of(piece.core, piece.size).widest();
            if (piece.core == Core::drop) half[1] += half[0];
        }
        if (piece.core == Core::hull) {
            center = piece.frame.to_world(multiply(piece.hull->bounds.center(), piece.size));
            half = multiply(piece.hull->bounds.half(), piece.size);
        }
        for (int i = 0; i < 3; ++i) body.arms[i] = axes[i] * half[i];
    }
    double size = piece.radius + largest_component(center) + largest_component(place.origin());
    for (int i = 0; i < body.arm_count; ++i) {
        size += largest_component(body.arms[i]);
        body.arms[i] = place.vector_to_local(body.arms[i]);
    }
    body.center = place.point_to_local(center);
    body.radius = place.length_to_local(piece.radius + probe.margin + 0x1p-40 * size);
    return body;
}

}  // namespace graze::detail
