// What is in a picture, taken from a world and its trails. Both dimensions share the code that frames it and marks it,
// with 2D in the plane z = 0.
#pragma once

#include "graze/io/view.hpp"
#include "io/view/sketch.hpp"

namespace graze::io::view {

template <int D>
DVec3 lift(const DVec<D>& v) {
    return {v[0], v[1], D == 3 ? v[D - 1] : 0};
}
template <int D>
DVec3 lift(const Vec<D>& v) {
    return lift(widen(v));
}

// In the order in which they are painted.
enum class Role : std::uint8_t { fixed, one_way, undecided, trigger, ghost, kinematic, dynamic, character };

// A body, as it is or as it was.
struct Figure {
    Body body;
    std::string name;
    Role role;
    Color color;
    bool moves;
    bool endless;  // it holds a plane, and `bounds` is only its origin
    Bounds<3> bounds;

    bool is_glass() const { return role == Role::undecided || role == Role::trigger || role == Role::ghost; }
    double size() const { return 2 * largest_component(bounds.half()); }
};

struct Track {
    struct Point {
        DVec3 at;
        bool teleported;
    };
    Body body;
    Role role;
    Color color;
    double size;  // of its body
    std::vector<Point> points;
};

struct Beam {
    DVec3 from, direction;
    double length;
    bool hits;
};

struct Spot {
    DVec3 point, normal;
    std::string text;
};

struct Subject {
    int dimension;
    DVec3 up;
    double unit;
    std::vector<Figure> figures;  // in order of role
    std::vector<Track> tracks;
    std::vector<Beam> beams;
    std::vector<Spot> contacts, impacts, landmarks;
};

template <int D>
struct ShapedSubject : Subject {
    std::vector<Placed<D>> shapes;  // of the figures
};

template <int D>
ShapedSubject<D> gather(const World<D>& world, const ViewOptions<D>& options, const Trails<D>& trails);

Color color_of(Role role);

// The eight corners of a box.
void add_corners(const Bounds<3>& box, std::vector<DVec3>& points);

}  // namespace graze::io::view
