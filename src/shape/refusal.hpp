// Invalid shapes, and the checks that several constructors share.
#pragma once

#include "base/text.hpp"
#include "shape/geometry.hpp"

namespace graze::detail {

// The most points, triangles or cells in one shape.
inline constexpr std::size_t most_elements = std::size_t{1} << 28;

// Why a shape cannot be made; empty if it can. It converts to the invalid shape that carries the message.
class Refusal {
public:
    Refusal() = default;
    // Joins text and whole numbers.
    template <class... Words>
    explicit Refusal(const char* first, const Words&... words) : message_(text_of(first, words...)) {}

    explicit operator bool() const { return !message_.empty(); }
    operator Shape2() const { return shape_of<2>(data()); }
    operator Shape3() const { return shape_of<3>(data()); }

private:
    ShapeData data() const;

    String message_;
};

// `what` starts the message, as in "sphere: the radius".
Refusal check_size(const char* what, float size);
Refusal check_materials(const char* shape, std::size_t given, std::size_t needed, const char* elements);
// Of `count` cells or heights in rows of `columns`, with at least `least` each way.
Refusal check_grid(const char* shape, int columns, std::size_t count, int least, Vec2 cell_size);

template <int D>
Refusal check_points(const char* shape, const char* noun, List<Vec<D>> points, std::size_t least) {
    if (points.size() < least)
        return Refusal(shape, ": too few points: ", points.size(), " given, at least ", least, " needed");
    if (points.size() > most_elements) return Refusal(shape, ": more than ", most_elements, " points");
    for (std::size_t i = 0; i < points.size(); ++i)
        if (!is_finite(points[i])) return Refusal(shape, ": ", noun, " ", i, " is not finite");
    return {};
}

}  // namespace graze::detail
