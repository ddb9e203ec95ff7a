#include "draw/pen.hpp"

#include "shape/tessellate.hpp"

namespace graze::detail {

template <int D>
bool clip_segment(const Bounds<D>& box, DVec<D>& from, DVec<D>& to) {
    const auto cut = [](DVec<D>& outside, const DVec<D>& inside, int axis, double face) {
        outside = inside + (outside - inside) * ((face - inside[axis]) / (outside[axis] - inside[axis]));
        outside[axis] = face;
    };
    for (int axis = 0; axis < D; ++axis) {
        DVec<D>& low = from[axis] < to[axis] ? from : to;
        DVec<D>& high = from[axis] < to[axis] ? to : from;
        if (high[axis] < box.min[axis] || low[axis] > box.max[axis]) return false;
        if (low[axis] < box.min[axis]) cut(low, high, axis, box.min[axis]);
        if (high[axis] > box.max[axis]) cut(high, low, axis, box.max[axis]);
    }
    return true;
}

template <int D>
Pen<D>::Pen(const LineSink<D>& sink, const DrawOptions<D>& options, double unit)
    : region(options.region ? widen(*options.region) : Bounds<D>::everything()),
      segments(options.segments),
      mark_size(options.mark_size ? widen(*options.mark_size) : 0.25 * unit),
      plane_size(options.plane_size ? widen(*options.plane_size) : 40 * unit),
      seams(options.seams),
      sink_(&sink) {}

template <int D>
Pen<D> Pen<D>::for_one_way() const {
    Pen copy = *this;
    if (style_.kind == LineKind::solid) copy.set_style(LineKind::one_way, line_color::one_way);
    return copy;
}

template <int D>
void Pen<D>::line(DVec<D> from, DVec<D> to) const {
    if (clip_segment(region, from, to)) (*sink_)({narrow(from), narrow(to), style_.color, style_.kind, style_.body});
}

template <int D>
void Pen<D>::seam(const DVec<D>& from, const DVec<D>& to) const {
    if (!seams) return;
    Pen faint = *this;
    faint.set_style(LineKind::seam, (style_.color & ~0xffU) | (style_.color & 0xffU) / 3);
    faint.line(from, to);
}

template <int D>
void Pen<D>::arc(const DVec<D>& center, const DVec<D>& first, const DVec<D>& second, double angle) const {
    std::optional<DVec<D>> last;
    for_each_arc_point<D>(center, first, second, angle, segments, [&](const DVec<D>& point) {
        if (last) line(*last, point);
        last = point;
    });
}

template <int D>
void Pen<D>::box(const Frame<D>& frame, const DVec<D>& half) const {
    const auto corner = [&](int bits) {
        return frame.to_world(per_axis<D>([&](int i) { return (bits >> i & 1) != 0 ? half[i] : -half[i]; }));
    };
    for (int bits = 0; bits < 1 << D; ++bits)
        for (int axis = 0; axis < D; ++axis)
            if ((bits >> axis & 1) == 0) line(corner(bits), corner(bits | 1 << axis));
}

#define GRAZE_INSTANTIATE(D)                                          \
    template bool clip_segment(const Bounds<D>&, DVec<D>&, DVec<D>&); \
    template class Pen<D>;
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
