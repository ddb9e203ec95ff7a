// Whether a place on one piece is on the surface of what the pieces make up together. Only their geometry is asked, so
// it holds across T-junctions, unwelded vertices and separate bodies.
#pragma once

#include "base/function_ref.hpp"
#include "convex/convex.hpp"

namespace graze::detail {

// Offers at least the pieces within a distance of a point, in any order. The visitor returns false to stop, and then so
// does this.
template <int D>
using PiecesNear = FunctionRef<bool(const DVec<D>&, double, FunctionRef<bool(const Convex<D>&)>)>;

// The flat faces of a piece; a sheet has two. Their normals are unit and outward, or zero if they have no area.
template <int D>
int face_count_of(const Convex<D>& piece);
template <int D>
DVec<D> face_normal_of(const Convex<D>& piece, int face);

// One piece among its neighbours. Steps and cracks up to `tolerance` count as flush. No answer depends on the order in
// which the neighbours come.
template <int D>
struct Cover {
    const Convex<D>& piece;
    PiecesNear<D> pieces_near;
    double tolerance;

    // Whether a neighbour lies right in front of the piece at `point`, as seen from `eye`.
    bool hides_point(const DVec<D>& point, const DVec<D>& outward, const DVec<D>& eye) const;

    // The same for a face, which must be hidden both near `point` and near the eye: the foot of a wall may be in the
    // floor.
    bool hides_face(const DVec<D>& outward, const DVec<D>& point, const DVec<D>& eye) const;

    // Whether a neighbour leads on from `point` further along `outward`. If so, the point is on no edge or corner of
    // the whole that faces that way.
    bool leads_on(const DVec<D>& point, const DVec<D>& outward) const;

    // Whether a neighbour at `point` stands more than `height` above the piece's face.
    bool overtops(const DVec<D>& point, const DVec<D>& outward, double height) const;

    // Whether a neighbour is within `reach` of the point, and the tolerance.
    bool has_neighbour_at(const DVec<D>& point, double reach = 0) const;
};

}  // namespace graze::detail
