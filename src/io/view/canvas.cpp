#include "io/view/canvas.hpp"

#include "draw/pen.hpp"

namespace graze::io::view {
namespace {

// How much of each pixel one item covers, within the box around the item.
class Coverage {
public:
    Coverage(const std::vector<Contour>& contours, double margin, const Canvas& canvas) {
        Rect box = Rect::empty();
        for (const Contour& contour : contours)
            for (const DVec2& point : contour) box = box.joined(point);
        const auto within = [](double value, int end) { return static_cast<int>(std::clamp(value, 0.0, 1.0 * end)); };
        left_ = within(box.min[0] - margin, canvas.width), top_ = within(box.min[1] - margin, canvas.height);
        columns_ = std::max(within(box.max[0] + margin + 1, canvas.width) - left_, 0);
        rows_ = std::max(within(box.max[1] + margin + 1, canvas.height) - top_, 0);
        cells_.resize(static_cast<std::size_t>(columns_ + 2) * rows_);
    }

    // Each edge adds the signed area to its right, as differences that are then summed along the row. That is exact,
    // and leaves no seam between pieces that share an edge.
    void fill(const Contour& polygon) {
        const Contour clipped = clip_polygon(polygon, box());
        for (std::size_t i = 0; i < clipped.size(); ++i)
            add_edge(clipped[i] - box().min, clipped[(i + 1) % clipped.size()] - box().min);
    }
    void finish_fill() {
        for (int y = 0; y < rows_; ++y) {
            float sum = 0;
            for (int x = 0; x < columns_; ++x) at(x, y) = std::abs(sum += at(x, y));
        }
    }

    void stroke(DVec2 from, DVec2 to, double radius) {
        constexpr double longest_piece = 12;  // keeps the box around a slanted line small
        if (!clip_segment(box().grown(radius + 1), from, to)) return;
        const int pieces = 1 + static_cast<int>(length(to - from) / longest_piece);
        const DVec2 start = from - box().min, step = (to - from) / pieces;
        for (int i = 0; i < pieces; ++i) stroke_piece(start + step * i, step, radius);
    }

    void blend(Color color, Canvas& canvas) {
        for (int y = 0; y < rows_; ++y)
            for (int x = 0; x < columns_; ++x) {
                const float share = std::min(at(x, y), 1.0f) * color.opacity;
                if (share < 0.002f) continue;
                std::uint8_t* pixel = canvas.pixel(left_ + x, top_ + y);
                for (int i = 0; i < 3; ++i)
                    pixel[i] = static_cast<std::uint8_t>(std::lrint(pixel[i] + (color.channel(i) - pixel[i]) * share));
            }
    }

private:
    Rect box() const { return {{1.0 * left_, 1.0 * top_}, {1.0 * (left_ + columns_), 1.0 * (top_ + rows_)}}; }
    float& at(int x, int y) { return cells_[static_cast<std::size_t>(y) * (columns_ + 2) + x]; }

    void add_edge(DVec2 from, DVec2 to) {
        const double sign = from[1] < to[1] ? 1 : -1;
        if (sign < 0) std::swap(from, to);
        const auto x_at = [&](double y) {
            return std::clamp(from[0] + (to[0] - from[0]) * ((y - from[1]) / (to[1] - from[1])), 0.0, 1.0 * columns_);
        };
        for (int y = std::max(static_cast<int>(from[1]), 0); y < rows_ && y < to[1] && from[1] < to[1]; ++y) {
            const double top = std::max(from[1], 1.0 * y), bottom = std::min(to[1], y + 1.0);
            const double low = std::min(x_at(top), x_at(bottom)), high = std::max(x_at(top), x_at(bottom));
            for (int x = static_cast<int>(low); x <= static_cast<int>(high); ++x) {
                const double begin = std::max(low, 1.0 * x), end = std::min(high, x + 1.0);
                const double rise = sign * (bottom - top) * (high > low ? (end - begin) / (high - low) : 1);
                const double middle = (begin + end) / 2 - x;
                at(x, y) += static_cast<float>(rise * (1 - middle));
                at(x + 1, y) += static_cast<float>(rise * middle);
            }
        }
    }

    void stroke_piece(const DVec2& from, const DVec2& along, double radius) {
        const Rect reach = Rect{from, from}.joined(from + along).grown(radius + 1);
        const double squared = std::max(length_squared(along), 1e-12);
        for (int y = std::max(static_cast<int>(reach.min[1]), 0); y < rows_ && y < reach.max[1]; ++y)
            for (int x = std::max(static_cast<int>(reach.min[0]), 0); x < columns_ && x < reach.max[0]; ++x) {
                const DVec2 offset = DVec2{x + 0.5, y + 0.5} - from;
                const double distance = length(offset - along * std::clamp(dot(offset, along) / squared, 0.0, 1.0));
                at(x, y) = std::max(at(x, y), static_cast<float>(std::min(radius + 0.5 - distance, 2 * radius)));
            }
    }

    int left_, top_, columns_, rows_;
    std::vector<float> cells_;
};

void paint(const Area& area, Canvas& canvas) {
    Coverage coverage(area.contours, 0, canvas);
    for (const Contour& contour : area.contours) coverage.fill(contour);
    coverage.finish_fill();
    coverage.blend(area.color, canvas);
}

void stroke_dashes(const Contour& contour, const Stroke& stroke, Coverage& coverage) {
    double phase = 0;  // how far into a dash the segment starts
    for (std::size_t i = 1; i < contour.size(); ++i) {
        const double span = length(contour[i] - contour[i - 1]);
        const DVec2 direction = normalize_or(contour[i] - contour[i - 1], {});
        for (int dash = 0; dash * stroke.dash - phase < span; ++dash) {
            const double begin = dash * stroke.dash - phase, end = std::min(begin + stroke.dash / 2, span);
            if (end > 0)
                coverage.stroke(contour[i - 1] + direction * std::max(begin, 0.0), contour[i - 1] + direction * end,
                                stroke.width / 2);
        }
        phase = std::fmod(phase + span, stroke.dash);
    }
}

void paint(const Stroke& stroke, Canvas& canvas) {
    Coverage coverage(stroke.contours, stroke.width / 2 + 1, canvas);
    for (const Contour& contour : stroke.contours) {
        if (stroke.dash > 0)
            stroke_dashes(contour, stroke, coverage);
        else
            for (std::size_t i = 1; i < contour.size(); ++i)
                coverage.stroke(contour[i - 1], contour[i], stroke.width / 2);
    }
    coverage.blend(stroke.color, canvas);
}

}  // namespace

void paint(const Sketch& sketch, const Font& font, Canvas& canvas) {
    for (const auto& item : sketch.items) {
        if (const auto* area = std::get_if<Area>(&item)) paint(*area, canvas);
        if (const auto* stroke = std::get_if<Stroke>(&item)) paint(*stroke, canvas);
        if (const auto* text = std::get_if<Text>(&item)) paint(font.outlines(*text), canvas);
    }
}

}  // namespace graze::io::view
