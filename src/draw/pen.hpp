// What all drawing goes through: it cuts lines to the region and hands them to the game.
#pragma once

#include "base/function_ref.hpp"
#include "graze/draw.hpp"
#include "math/bounds.hpp"

namespace graze::detail {

// Cuts a segment to a box. False if nothing is left of it.
template <int D>
bool clip_segment(const Bounds<D>& box, DVec<D>& from, DVec<D>& to);

template <int D>
class Pen {
public:
    Pen(const LineSink<D>& sink, const DrawOptions<D>& options, double unit);

    // Of the lines from now on.
    void set_style(LineKind kind, std::uint32_t color) { style_.kind = kind, style_.color = color; }
    void set_body(Body body) { style_.body = body; }
    // The pen for the one-way tiles of a solid body.
    Pen for_one_way() const;

    void line(DVec<D> from, DVec<D> to) const;
    void seam(const DVec<D>& from, const DVec<D>& to) const;
    void arc(const DVec<D>& center, const DVec<D>& first, const DVec<D>& second, double angle) const;
    void box(const Frame<D>& frame, const DVec<D>& half) const;

    Bounds<D> region;
    int segments;
    double mark_size, plane_size;
    bool seams;

private:
    const LineSink<D>* sink_;
    Line<D> style_;
};

// As 0xRRGGBBAA, to be seen on dark and on light ground.
namespace line_color {
inline constexpr std::uint32_t fixed = 0x9aa5b1ff, kinematic = 0xb07cf0ff, dynamic = 0xf59e3bff, asleep = 0x9c7b55ff,
                               character = 0x3b9cf5ff, disabled = 0x80808060, one_way = 0xd9c13cff,
                               empty_trigger = 0x2aa889ff, full_trigger = 0x3df07aff, bounds = 0xe06cc4a0,
                               contact = 0xf0453cff, velocity = 0x35d0e0ff;
}

}  // namespace graze::detail
