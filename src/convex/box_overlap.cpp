// A box's side is a window, through which the other feature is seen along the normal. In the window's own coordinates
// its four walls are limits on one number each, and the outline is clipped to each in turn (Sutherland and Hodgman).
// Of two boxes the window is always b's, so ids do not depend on whose face gave the normal.
#include <utility>

#include "convex/overlap.hpp"

namespace graze::detail {

namespace {

// A corner of the outline that is being clipped.
struct OutlineCorner {
    DVec3 at;  // its place in the window, and its distance from there along the normal
    std::uint32_t own_name, window_name;
    std::uint32_t line;  // what leads on to the next corner: an edge's name, or the number of a wall
};

class BoxWindow {
public:
    // `direction` leads from the box to the other piece.
    GRAZE_INLINE BoxWindow(const Convex<3>& box, const DVec3& direction, double slack)
        : side_(box, direction), slack_(slack) {
        rows_.axis[2] = side_.normal * (1 / dot(side_.normal, direction));
        for (int i = 0; i < 2; ++i) rows_.axis[i] = side_.along(i) - rows_.axis[2] * dot(side_.along(i), direction);
    }

    GRAZE_INLINE DVec3 see_vector(const DVec3& vector) const { return rows_.to_local(vector); }
    GRAZE_INLINE DVec3 see_point(const DVec3& point) const { return see_vector(point - side_.middle); }
    GRAZE_INLINE DVec3 point_under(const DVec3& at) const {
        return side_.middle + side_.along(0) * at[0] + side_.along(1) * at[1];
    }

    // Walls 0 and 1 are the lower limits of the two coordinates, and 2 and 3 the upper. Returns a bit for each that the
    // point is beyond.
    GRAZE_INLINE unsigned walls_passed(const DVec3& at) const {
        const double u = side_.half(0) + slack_, v = side_.half(1) + slack_;
        return unsigned{at[0] < -u} | unsigned{at[1] < -v} << 1 | unsigned{at[0] > u} << 2 | unsigned{at[1] > v} << 3;
    }

    // Returns the new count. `to` has room for `room` corners.
    GRAZE_INLINE int clip(std::uint32_t wall, const OutlineCorner* from, int count, bool is_loop, OutlineCorner* to,
                          int room) const {
        const int axis = wall & 1;
        const double sign = wall < 2 ? -1 : 1, half = side_.half(axis);
        int kept = 0;
        double excess = from[0].at[axis] * sign - half;
        for (int i = 0; i < count && kept + 2 <= room; ++i) {
            const OutlineCorner &corner = from[i], &next = from[i + 1 == count ? 0 : i + 1];
            const double next_excess = next.at[axis] * sign - half;
            const bool is_in = excess <= slack_;
            if (is_in) to[kept++] = corner;
            if (is_in != (next_excess <= slack_) && (is_loop || i + 1 < count)) {
                if (std::min(excess, next_excess) < -slack_)  // a corner that is on the wall is itself the crossing
                    to[kept++] = crossing(wall, corner, next, excess / (excess - next_excess));
                if (is_in) to[kept - 1].line = wall;
            }
            excess = next_excess;
        }
        return kept;
    }

private:
    GRAZE_INLINE OutlineCorner crossing(std::uint32_t wall, const OutlineCorner& from, const OutlineCorner& to,
                                        double share) const {
        const DVec3 at = from.at + (to.at - from.at) * share;
        const auto bit_of = [&](std::uint32_t w) { return w < 2 ? 0 : side_.bit(w & 1); };
        const std::uint32_t corner = side_.first_name | bit_of(wall);
        if (from.line < 4) return {at, any_side, corner | bit_of(from.line), from.line};
        return {at, from.line, edge_name(corner, corner | side_.bit(1 - (wall & 1))), from.line};
    }

    BoxSide<3> side_;
    double slack_;
    Basis<3> rows_;
};

// Returns the number of corners.
GRAZE_INLINE int see_outline(const Convex<3>& piece, const DVec3& direction, const BoxWindow& window,
                             OutlineCorner* outline) {
    if (piece.core == Core::box) {
        const BoxSide<3> side(piece, direction);
        const DVec3 middle = window.see_point(side.middle);
        const DVec3 u = window.see_vector(side.along(0)) * side.half(0);
        const DVec3 v = window.see_vector(side.along(1)) * side.half(1);
        outline[0] = {middle - u - v, side.name(0), any_side, 0};
        outline[1] = {middle + u - v, side.name(1), any_side, 0};
        outline[2] = {middle + u + v, side.name(2), any_side, 0};
        outline[3] = {middle - u + v, side.name(3), any_side, 0};
        return 4;
    }
    if (piece.core == Core::segment) {
        for (const int i : {0, 1}) outline[i] = {window.see_point(piece.corner(i)), std::uint32_t(i), any_side, 0};
        return 2;
    }
    const Feature<3> feature = feature_of(piece, direction);
    for (int i = 0; i < feature.count; ++i)
        outline[i] = {window.see_point(feature.points[i]), feature.names[i], any_side, 0};
    return feature.count;
}

}  // namespace

void offer_box_overlap(PatchCorners<3>& corners) {
    const bool is_a = corners.b.core != Core::box;  // whose window it is
    const Convex<3>& other = is_a ? corners.b : corners.a;
    const DVec3 direction = is_a ? corners.gap.normal : -corners.gap.normal;
    const BoxWindow window(is_a ? corners.a : corners.b, direction, corners.slack());

    constexpr int room = Feature<3>::capacity + 8;  // each wall adds a corner, or two by rounding
    OutlineCorner buffers[2][room], *outline = buffers[0], *spare = buffers[1];
    int count = see_outline(other, -direction, window, outline), stride = 1;
    unsigned walls = 0;
    for (int i = 0; i < count; ++i) walls |= window.walls_passed(outline[i].at);
    if (walls == 0) {
        stride = stride_of_whole(other, count);
    } else {
        const bool is_loop = count > 2;
        for (int i = 0, last = count - 1; i < count; last = i++)
            outline[last].line = edge_name(outline[last].own_name, outline[i].own_name);
        for (std::uint32_t wall = 0; wall < 4 && count > 0; ++wall) {
            if ((walls >> wall & 1) == 0) continue;
            count = window.clip(wall, outline, count, is_loop, spare, room);
            std::swap(outline, spare);
        }
    }
    for (int i = 0; i < count; i += stride) {
        const OutlineCorner& corner = outline[i];
        const DVec3 under = window.point_under(corner.at);
        corners.offer(
            is_a ? under : under + direction * corner.at[2], corner.at[2],
            is_a ? patch_id(corner.window_name, corner.own_name) : patch_id(corner.own_name, corner.window_name));
    }
}

}  // namespace graze::detail
