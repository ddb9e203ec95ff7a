// The shapes that 2D editors draw, in pixels, under any flip, turn and stretch.
#pragma once

#include <vector>

#include "io/level/draft.hpp"
#include "io/text/json.hpp"
#include "math/bounds.hpp"

namespace graze::io {

using detail::Bounds;

Affine<2> moved_by(const DVec2& offset);
/// Exact for right angles.
Affine<2> turned_by(double degrees, const DVec2& origin);

struct Figure {
    enum class Kind : std::uint8_t { box, ellipse, capsule, polygon, polyline };

    Kind kind = Kind::box;
    DVec2 size{};                 ///< A box, an ellipse or a capsule spans from the frame's origin to here.
    std::vector<DVec2> points{};  ///< Of a polygon or a polyline.
    Affine<2> frame = Affine<2>::identity();
    const Json* source = nullptr;  ///< Takes the blame if it makes no shape.

    Figure within(const Affine<2>& outer) const;
    bool is_round() const { return kind == Kind::ellipse || kind == Kind::capsule; }
    /// Its corners, outside its frame. What is round gets enough to stay within a quarter of a pixel.
    std::vector<DVec2> outline() const;
    Bounds<2> bounds() const;
    /// The simplest shape that it is, measured from `origin` and then scaled. It is invalid if a polygon crosses
    /// itself.
    Placed2 shape(const DVec2& origin, double scale) const;
};

/// Moves a figure's corners to `outline`, unless that makes it cross itself. An upright box stays a box.
void move_corners(Figure& figure, const std::vector<DVec2>& outline);

}  // namespace graze::io
