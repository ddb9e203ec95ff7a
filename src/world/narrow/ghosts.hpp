// Ghost contacts: those with the rims of flush neighbours.
#pragma once

#include "base/min_max.hpp"
#include "convex/gap.hpp"
#include "math/skin.hpp"

namespace graze::detail {

// A contact as one of its two bodies meets it.
template <int D>
struct Facing {
    DVec<D> normal;  // towards that body
    DVec<D> point;   // on the other
    double distance;
    bool lasting;  // the body met the same normal a step ago, which a rim's never is while the body moves
};

template <int D>
Facing<D> facing_of(const Gap<D>& gap, bool met_by_a, bool lasting) {
    if (met_by_a) return {-gap.normal, gap.point_b(), gap.distance, lasting};
    return {gap.normal, gap.point_a, gap.distance, lasting};
}

// Whether `edge` is only the rim of something flush with `face`, which a body that keeps clear of `face` cannot hit. It
// takes no knowledge of how pieces are joined, so it holds across T-junctions, unwelded vertices and separate bodies.
// In an overlap the distances cannot tell, and `clears` must say whether a lift would end the contact at `edge`. To be
// wrong is harmless: tracing still finds whatever is really in the way.
template <int D, class Clears>
bool is_ghost(const Facing<D>& edge, const Facing<D>& face, const Skin& skin, Clears clears) {
    const double alike = dot(edge.normal, face.normal), height = dot(edge.point - face.point, face.normal);
    if (alike > cosines::same_normal || height > skin.gap || height < min_of(face.distance, 0.0) - skin.end())
        return false;
    if (alike > -0.1 && face.distance > -skin.noise()) {
        if (edge.lasting != face.lasting && face.distance > 0) return face.lasting && height <= skin.margin();
        const double further = edge.distance - face.distance;
        if (further > 0 && height <= further / 4) return true;
    }
    return edge.distance < skin.least() && face.distance < edge.distance + skin.noise() &&
           clears(face.normal * (skin.gap - face.distance), 0.95 * skin.gap);
}

}  // namespace graze::detail
