// Pixels in memory, and flat shapes to paint on them.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graze/math.hpp>
#include <graze/shape.hpp>
#include <vector>

/// 0xRRGGBB.
using Color = std::uint32_t;

/// `a` at a share of 0, and `b` at 1.
inline Color mix(Color a, Color b, float share) {
    const auto of_b = static_cast<Color>(static_cast<int>(std::clamp(share, 0.0f, 1.0f) * 256));
    const auto channels = [&](Color mask) { return (((a & mask) * (256 - of_b) + (b & mask) * of_b) >> 8) & mask; };
    return channels(0xFF00FF) | channels(0x00FF00);
}

/// The first pixel whose middle is at or after a coordinate.
inline int pixel_at(float coordinate) {
    return static_cast<int>(std::ceil(std::clamp(coordinate, -1e6f, 1e6f) - 0.5f));
}

/// y runs down. Whatever falls outside is clipped.
class Canvas {
public:
    Canvas(int width, int height, Color color = 0)
        : width_(width), height_(height), pixels_(static_cast<std::size_t>(width * height), color) {}

    int width() const { return width_; }
    int height() const { return height_; }
    graze::Vec2 size() const { return {static_cast<float>(width_), static_cast<float>(height_)}; }
    Color* row(int y) { return pixels_.data() + y * width_; }
    const Color* row(int y) const { return pixels_.data() + y * width_; }

    void point(graze::Vec2 at, Color color, float opacity = 1);
    void line(graze::Vec2 from, graze::Vec2 to, Color color, float opacity = 1);
    void rectangle(graze::Vec2 corner, graze::Vec2 size, Color color, float opacity = 1);
    void disc(graze::Vec2 center, float radius, Color color, float opacity = 1);
    void ring(graze::Vec2 center, float radius, Color color, float opacity = 1);
    void convex(graze::List<graze::Vec2> corners, Color color);
    /// Sparks that fly apart and fade as `age` goes from 0 to 1.
    void burst(graze::Vec2 center, float radius, float age, Color color);

    /// Calls `visit(y, first_x, end_x)` for each row of pixels in a convex polygon.
    template <class Visit>
    void scan(graze::List<graze::Vec2> corners, Visit visit) const {
        float top = graze::unlimited, bottom = -graze::unlimited;
        for (const graze::Vec2 corner : corners) {
            top = std::min(top, corner.y);
            bottom = std::max(bottom, corner.y);
        }
        for (int y = std::max(pixel_at(top), 0); y < std::min(pixel_at(bottom), height_); ++y) {
            const float middle = static_cast<float>(y) + 0.5f;
            float left = graze::unlimited, right = -graze::unlimited;
            for (std::size_t i = 0; i < corners.size(); ++i) {
                graze::Vec2 upper = corners[i], lower = corners[(i + 1) % corners.size()];
                if (lower.y < upper.y) std::swap(upper, lower);  // so that neighbours round a shared edge alike
                if (middle < upper.y || middle >= lower.y) continue;
                const float x = upper.x + (lower.x - upper.x) * (middle - upper.y) / (lower.y - upper.y);
                left = std::min(left, x);
                right = std::max(right, x);
            }
            visit(y, std::max(pixel_at(left), 0), std::min(pixel_at(right), width_));
        }
    }

private:
    template <class Coverage>
    void cover(graze::Vec2 low, graze::Vec2 high, Color color, Coverage coverage);

    int width_, height_;
    std::vector<Color> pixels_;
};
