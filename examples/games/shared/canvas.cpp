#include "shared/canvas.hpp"

using graze::Vec2;

template <class Coverage>
void Canvas::cover(Vec2 low, Vec2 high, Color color, Coverage coverage) {
    const int left = std::max(pixel_at(low.x), 0), right = std::min(pixel_at(high.x), width_);
    const int top = std::max(pixel_at(low.y), 0), bottom = std::min(pixel_at(high.y), height_);
    for (int y = top; y < bottom; ++y)
        for (int x = left; x < right; ++x) {
            const Vec2 middle{static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f};
            row(y)[x] = mix(row(y)[x], color, coverage(middle));
        }
}

void Canvas::point(Vec2 at, Color color, float opacity) {
    if (at.x < 0 || at.y < 0 || at.x >= size().x || at.y >= size().y) return;
    Color& pixel = row(static_cast<int>(at.y))[static_cast<int>(at.x)];
    pixel = mix(pixel, color, opacity);
}

void Canvas::line(Vec2 from, Vec2 to, Color color, float opacity) {
    const Vec2 along = to - from;
    const int steps = std::max({1, pixel_at(std::abs(along.x) + 0.5f), pixel_at(std::abs(along.y) + 0.5f)});
    for (int i = 0; i <= steps; ++i)
        point(from + along * (static_cast<float>(i) / static_cast<float>(steps)), color, opacity);
}

void Canvas::rectangle(Vec2 corner, Vec2 size, Color color, float opacity) {
    cover(corner, corner + size, color, [&](Vec2) { return opacity; });
}

void Canvas::disc(Vec2 center, float radius, Color color, float opacity) {
    const Vec2 reach{radius + 0.5f, radius + 0.5f};
    cover(center - reach, center + reach, color,
          [&](Vec2 at) { return opacity * std::min(radius + 0.5f - length(at - center), 1.0f); });
}

void Canvas::ring(Vec2 center, float radius, Color color, float opacity) {
    const Vec2 reach{radius + 1, radius + 1};
    cover(center - reach, center + reach, color,
          [&](Vec2 at) { return opacity * (1 - std::abs(length(at - center) - radius)); });
}

void Canvas::convex(graze::List<Vec2> corners, Color color) {
    scan(corners, [&](int y, int first, int end) {
        for (int x = first; x < end; ++x) row(y)[x] = color;
    });
}

void Canvas::burst(Vec2 center, float radius, float age, Color color) {
    if (age >= 1) return;
    constexpr float golden_angle = 2.4f;
    for (int i = 0; i < 12; ++i) {
        const float reach = radius * std::sqrt(age) * (1 - static_cast<float>(i % 3) / 4);
        rectangle(center + graze::rotate(static_cast<float>(i) * golden_angle, {reach, 0}), {2, 2}, color, 2 - 2 * age);
    }
}
