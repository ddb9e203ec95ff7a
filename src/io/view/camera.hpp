// From the world to pixels and back.
#pragma once

#include "io/view/sketch.hpp"

namespace graze::io::view {

struct Camera {
    DVec3 eye{}, right{}, down{}, forward{};
    bool perspective = false;
    double focal = 1;  // pixels for a unit of length; in perspective, at a depth of 1
    DVec2 center{};    // the pixel that is straight ahead
    double range = 1;  // the depth of the subject
    int width = 0, height = 0;

    // Of a point in front of the eye.
    DVec2 project(const DVec3& point) const;
    // The length that one pixel spans at a point.
    double pixel_at(const DVec3& point) const { return divisor(point) / focal; }
    // The unit direction from a point to the eye.
    DVec3 towards_eye(const DVec3& point) const { return perspective ? normalize_or(eye - point, -forward) : -forward; }
    void ray_through(const DVec2& pixel, DVec3& origin, DVec3& direction) const;

    // Cuts a segment to what is in the picture, or just outside. False if nothing is left of it.
    bool clip(DVec3& from, DVec3& to) const;
    bool has_in_view(DVec3 point) const;
    // Around what is in front of the eye of a box.
    Rect project(const Bounds<3>& box) const;

private:
    double divisor(const DVec3& point) const { return perspective ? dot(point - eye, forward) : 1; }
};

// Turns the camera to look along `forward`.
void aim(Camera& camera, const DVec3& forward, const DVec3& up);

// The room that a picture leaves round its subject, in pixels.
struct Margins {
    double side, top, bottom;
};

// Places a camera that is already aimed so that it shows all the points. If its height is 0, that is chosen too.
void fit(Camera& camera, const std::vector<DVec3>& points, double fov_degrees, const Margins& margins, double zoom);

// The smallest of 1, 2 and 5 times a power of ten that is at least `length`.
double round_length(double length);

inline Bounds<3> bounds_around(const std::vector<DVec3>& points) {
    Bounds<3> box = Bounds<3>::empty();
    for (const DVec3& point : points) box = box.joined(point);
    return box;
}

}  // namespace graze::io::view
