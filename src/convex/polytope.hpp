// The polytope of EPA: a simplex round the origin, grown towards the surface of the difference of two cores.
#pragma once

#include "convex/simplex.hpp"

namespace graze::detail {

template <int D>
class Polytope {
public:
    // `size` is about that of the cores.
    Polytope(const Simplex<D>& simplex, double size);

    int nearest_face() const;
    const DVec<D>& normal(int face) const { return normals_[face]; }
    double distance(int face) const { return distances_[face]; }

    // Adds a point that is above `face`, and drops the faces that it is above by more than `tolerance`. False, with
    // the polytope no longer usable, if it is full or rounding has made it concave.
    bool grow(int face, const DifferencePoint<D>& point, double tolerance);

    // The point of the surface that is nearest to the origin's foot on `face`. Several faces may share its plane.
    DifferencePoint<D> foot_on(int face, double tolerance) const;

private:
    static constexpr int max_points = 256;
    static constexpr int max_faces = (D - 1) * max_points;
    static constexpr std::uint64_t face_bits = max_faces - 1;

    // Edge e of face f is number 4f + e. A face's edges run anticlockwise; in 2D they stand for its two ends.
    struct Edge {
        std::uint16_t start, twin;
    };

    void set_plane(int face, const DVec<D>& a, const DVec<D>& b, const DVec<D>& c);
    const DifferencePoint<D>& corner(int face, int i) const { return points_[edges_[4 * face + i].start]; }
    DifferencePoint<D> nearest_on(int face, const DVec<D>& target) const;

    DifferencePoint<D> points_[max_points];
    Edge edges_[4 * max_faces];
    DVec<D> normals_[max_faces];   // unit, outward; shorter if the face has no area
    double distances_[max_faces];  // of each face's plane from the origin
    double ranks_[max_faces];      // the same, with the face's number in the last bits
    double small_area_;            // squared: a face that is larger is no sliver
    int point_count_ = D + 1, face_count_ = D + 1;
};

}  // namespace graze::detail
