#include "io/view/sketch.hpp"

#include <utf8.h>

#include "draw/pen.hpp"

namespace graze::io::view {

void Sketch::add_badge(Contour outline, Color fill, Color border, double border_width) {
    add(Area{{outline}, fill});
    outline.push_back(outline.front());
    add(Stroke{{std::move(outline)}, border, border_width});
}

Contour rounded_rect(const Rect& rect, double radius) {
    Contour outline;
    const Rect core = rect.grown(-radius);
    DVec2 arm{radius, 0};
    for (const DVec2& corner : {core.max, DVec2{core.min[0], core.max[1]}, core.min, DVec2{core.max[0], core.min[1]}}) {
        for_each_arc_point<2>(corner, arm, cross(1.0, arm), pi / 2, 24, [&](const DVec2& p) { outline.push_back(p); });
        arm = cross(1.0, arm);
    }
    return outline;
}

Contour disc(const DVec2& center, double radius) {
    Contour outline;
    for_each_arc_point<2>(center, {radius, 0}, {0, radius}, 2 * pi, 20, [&](const DVec2& p) { outline.push_back(p); });
    return outline;
}

Contour star(const DVec2& center, double radius) {
    constexpr int corners = 16;
    Contour outline;
    for (int i = 0; i < corners; ++i)
        outline.push_back(center + basis_of_turn(2 * pi * i / corners).axis[0] * (i % 2 == 0 ? radius : radius * 0.5));
    return outline;
}

void join(std::vector<Contour>& contours, const DVec2& from, const DVec2& to) {
    if (contours.empty() || length_squared(contours.back().back() - from) > 1e-4) contours.push_back({from});
    Contour& contour = contours.back();
    // A path has a point for every step, and most of them lie on a straight line.
    if (contour.size() >= 2) {
        const DVec2 before = from - contour[contour.size() - 2], after = to - from;
        if (dot(before, after) >= 0 && std::abs(cross(before, after)) <= 1e-3 * length(after)) contour.pop_back();
    }
    contour.push_back(to);
}

Contour clip_polygon(const Contour& polygon, const DVec2& normal, double offset) {
    Contour kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const DVec2 &from = polygon[i], &to = polygon[(i + 1) % polygon.size()];
        const double first = dot(normal, from) - offset, second = dot(normal, to) - offset;
        if (first <= 0) kept.push_back(from);
        if ((first <= 0) == (second <= 0)) continue;
        const DVec2 crossing = from + (to - from) * (first / (first - second));
        kept.push_back(flatten(crossing, normal) + normal * offset);  // exactly on the line, however long the edge
    }
    return kept;
}

Contour clip_polygon(Contour polygon, const Rect& rect) {
    if (std::all_of(polygon.begin(), polygon.end(), [&](const DVec2& p) { return rect.contains({p, p}); }))
        return polygon;
    for (int axis = 0; axis < 2; ++axis) {
        polygon = clip_polygon(polygon, unit_axis<2>(axis), rect.max[axis]);
        polygon = clip_polygon(polygon, -unit_axis<2>(axis), -rect.min[axis]);
    }
    return polygon;
}

std::string plain_text(std::string_view text) {
    std::string valid, plain;
    const std::string ended = std::string(text) + "    ";  // utfcpp throws at a sequence that the end cuts short
    utf8::replace_invalid(ended.begin(), ended.end(), std::back_inserter(valid));
    for (auto next = valid.begin(); next != valid.end();) {
        const std::uint32_t code = utf8::unchecked::next(next);
        const bool is_control = code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0xfdd0 && code < 0xfdf0) ||
                                (code & 0xfffe) == 0xfffe;
        utf8::unchecked::append(is_control ? ' ' : code, std::back_inserter(plain));
    }
    return plain.erase(plain.find_last_not_of(' ') + 1);
}

}  // namespace graze::io::view
