// The polytope of EPA: a simplex round the origin, grown towards the surface of the difference of two cores.
#pragma once

#include "convex/simplex.hpp"

namespace graze::detail {

template <int D>
class Polytope {
public:
    struct Face {
        DVec<D> normal;              // unit, outward
        std::uint16_t point[D];      // anticlockwise
        std::uint16_t neighbour[D];  // in 3D, across the edge that starts at each point
    };

    explicit Polytope(const Simplex<D>& simplex);

    int nearest_face() const;
    const DVec<D>& normal(int face) const { return faces_[face].normal; }
    double distance(int face) const { return distances_[face]; }

    // Adds a point that is above `face`, and drops the faces that it is above by more than `tolerance`. False, with
    // the polytope no longer usable, if it is full or rounding has made it concave.
    bool grow(int face, const DifferencePoint<D>& point, double tolerance);

    // The point of the surface that is nearest to the origin's foot on `face`. Several faces may share its plane.
    DifferencePoint<D> foot_on(int face, double tolerance) const;

private:
    static constexpr int max_points = 256;
    static constexpr int max_faces = (D - 1) * max_points;

    bool set_face(int face, const Face& corners);
    DifferencePoint<D> nearest_on(int face, const DVec<D>& target) const;

    DifferencePoint<D> points_[max_points];
    Face faces_[max_faces];
    double distances_[max_faces];  // of each face's plane from the origin
    int point_count_ = D + 1, face_count_ = D + 1;
};

}  // namespace graze::detail
