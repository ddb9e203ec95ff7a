// A flat drawing in pixels, y down, that can become either SVG or PNG.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "io/view/theme.hpp"
#include "math/bounds.hpp"

namespace graze::io::view {

using namespace graze::detail;

using Contour = std::vector<DVec2>;
using Rect = Bounds<2>;

// Contours that overlap must wind the same way.
struct Area {
    std::vector<Contour> contours;
    Color color;
    std::string tooltip{};
};

// With round ends and corners.
struct Stroke {
    std::vector<Contour> contours;
    Color color;
    double width;
    double dash = 0;  // the length of a dash and its gap
};

struct Text {
    std::string text;
    DVec2 start;  // of the baseline
    double size;  // of an em
    Color color;
};

struct Sketch {
    int width, height;
    std::vector<std::variant<Area, Stroke, Text>> items{};

    // How large lines and text are drawn.
    static double scale_for(int width) { return std::max(width / 1100.0, 0.75); }
    double scale() const { return scale_for(width); }
    Rect frame() const { return {{0, 0}, {1.0 * width, 1.0 * height}}; }

    template <class Item>
    void add(Item item) {
        items.emplace_back(std::move(item));
    }
    // A filled shape with a border.
    void add_badge(Contour outline, Color fill, Color border, double border_width);
};

Contour rounded_rect(const Rect& rect, double radius);
Contour disc(const DVec2& center, double radius);
Contour star(const DVec2& center, double radius);

// Adds a segment, to the last contour if that ends where it begins.
void join(std::vector<Contour>& contours, const DVec2& from, const DVec2& to);

// The part of a polygon where `dot(normal, point) <= offset`.
Contour clip_polygon(const Contour& polygon, const DVec2& normal, double offset);
Contour clip_polygon(Contour polygon, const Rect& rect);

// Valid UTF-8 that XML may hold, with spaces for control characters.
std::string plain_text(std::string_view text);

}  // namespace graze::io::view
