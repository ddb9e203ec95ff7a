#include "io/view/framing.hpp"

#include "io/view/camera.hpp"
#include "shape/pieces.hpp"

namespace graze::io::view {
namespace {

using Points = std::vector<DVec3>;

// A level more than this many times as large as its largest mover would shrink that to a dot.
constexpr double widest_view = 60;

double size_of(const Points& points) {
    return points.empty() ? 0 : 2 * length(bounds_around(points).half());
}

// The corners of its pieces, which frame a slanted or sparse level far better than its bounds do.
template <int D>
void add_outline(const Placed<D>& placed, const Figure& figure, const DVec3& up, double cut, Points& points) {
    constexpr std::uint64_t most_pieces = 1 << 20;
    Points corners;
    const auto keep_corners = [&] {
        if (std::any_of(corners.begin(), corners.end(), [&](const DVec3& p) { return dot(p, up) <= cut; }))
            for (const DVec3& p : corners) points.push_back(p - up * std::max(dot(p, up) - cut, 0.0));
        corners.clear();
    };
    if (piece_count(placed.shape) > most_pieces) {
        add_corners(figure.bounds, corners);
        return keep_corners();
    }
    const Frame<D> frame = frame_of<D>(placed.position, placed.rotation);
    for_each_piece(placed.shape, frame, Bounds<D>::everything(), [&](const Convex<D>& piece) {
        if (piece.core == Core::half_space) return true;
        const Bounds<D> box = bounds_of(piece);
        if (piece.core == Core::triangle)
            for (int i = 0; i < D; ++i) corners.push_back(lift(piece.corner(i)));
        else if (D == 2)
            corners = {lift(box.min), lift(box.max)};
        else
            add_corners({lift(box.min), lift(box.max)}, corners);
        keep_corners();
        return true;
    });
}

// What moves, and where it has been, as far as `wanted` says.
template <class Wanted>
Points action_of(const Subject& subject, const Wanted& wanted) {
    Points points;
    for (const Figure& figure : subject.figures)
        if (wanted(figure.body, figure.moves, figure.bounds.center())) add_corners(figure.bounds, points);
    for (const Track& track : subject.tracks)
        for (const Track::Point& point : track.points) {
            if (!wanted(track.body, true, point.at)) continue;
            points.push_back(point.at + subject.up * (track.size / 2));
            points.push_back(point.at - subject.up * (subject.dimension == 2 ? track.size / 2 : 0));
        }
    return points;
}

// Adds room round the points, until they span at least `least`. In 3D the room is level with them.
void pad(const Subject& subject, double least, const Bounds<3>& limits, Points& points) {
    const Bounds<3> box = bounds_around(points);
    const DVec3 room = subject.dimension == 2 ? DVec3{1, 0.5, 0} : splat<3>(1) - absolute(subject.up);
    const DVec3 half = highest(box.half(), room * (least / 2));
    add_corners({highest(box.center() - half, limits.min), lowest(box.center() + half, limits.max)}, points);
}

template <int D>
Points outline_of_level(const ShapedSubject<D>& subject, double cut) {
    Points points;
    for (std::size_t i = 0; i < subject.figures.size(); ++i)
        if (!subject.figures[i].moves) add_outline(subject.shapes[i], subject.figures[i], subject.up, cut, points);
    return points;
}

template <int D>
Points choose_points(const ShapedSubject<D>& subject, double cut, bool whole) {
    const Points level = outline_of_level(subject, cut);
    Points anchors;
    double mover_size = 0;
    bool endless = false;
    for (const Figure& figure : subject.figures) {
        endless |= figure.endless;
        if (figure.moves) mover_size = std::max(mover_size, figure.size());
    }
    for (const Track& track : subject.tracks) anchors.push_back(track.points.front().at);
    // In a model, a named point is as likely to be a distant lamp.
    if (D == 2)
        for (const Spot& landmark : subject.landmarks) anchors.push_back(landmark.point);
    for (const Spot& impact : subject.impacts) anchors.push_back(impact.point);
    for (const Beam& beam : subject.beams) {
        anchors.push_back(beam.from);
        if (beam.hits) anchors.push_back(beam.from + beam.direction * beam.length);
    }

    // A body that falls out of the level, or flies off, is let go.
    Bounds<3> reach = Bounds<3>::everything();
    if (!level.empty() || !anchors.empty()) {
        reach = bounds_around(level).joined(bounds_around(anchors));
        const bool open = endless || level.empty();
        reach = reach.grown(std::max(0.4 * length(reach.half()), (open ? widest_view : 3) * mover_size));
    }
    Points points = action_of(subject, [&](Body, bool moves, const DVec3& at) {
        return moves && reach.contains({at, at});
    });
    const bool has_action = !points.empty();
    points.insert(points.end(), anchors.begin(), anchors.end());

    if (!whole && has_action && size_of(level) > std::max(widest_view * mover_size, 3 * size_of(points))) {
        const Bounds<3> limits = bounds_around(level).joined(bounds_around(points));
        pad(subject, std::max(1.2 * size_of(points), widest_view / 4 * mover_size), limits, points);
        return points;
    }
    points.insert(points.end(), level.begin(), level.end());

    // The ground under it all belongs in the picture, if it is near.
    const DVec3 middle = bounds_around(points).center();
    const double size = size_of(points);
    for (std::size_t i = 0; i < subject.figures.size(); ++i) {
        if (!subject.figures[i].endless) continue;
        const auto near_by =
            closest_point(subject.shapes[i], narrow(per_axis<D>([&](int axis) { return middle[axis]; })));
        if (near_by && (size == 0 || std::abs(near_by->distance) < 3 * size)) points.push_back(lift(near_by->point));
    }
    if (has_action && size < 5 * mover_size) pad(subject, 5 * mover_size, Bounds<3>::everything(), points);
    return points;
}

}  // namespace

std::optional<Bounds<3>> heart_of(const ShapedSubject<3>& subject) {
    constexpr std::size_t enough_points = 6000;
    const Points points = outline_of_level(subject, infinity);
    if (points.size() < enough_points) return {};
    const Bounds<3> all = bounds_around(points);
    Bounds<3> heart{};
    std::vector<double> along(points.size());
    for (int axis = 0; axis < 3; ++axis) {
        std::transform(points.begin(), points.end(), along.begin(), [&](const DVec3& point) { return point[axis]; });
        std::sort(along.begin(), along.end());
        // The shortest stretch that holds two thirds of them.
        const std::size_t span = 2 * along.size() / 3;
        std::size_t best = 0;
        for (std::size_t i = 1; i + span < along.size(); ++i)
            if (along[i + span] - along[i] < along[best + span] - along[best]) best = i;
        heart.min[axis] = along[best], heart.max[axis] = along[best + span];
    }
    heart = Bounds<3>::around(heart.center(), heart.half() * 1.8);
    heart = {highest(heart.min, all.min), lowest(heart.max, all.max)};

    // A statue is fine detail too, but one cannot walk about in it.
    const double size = length(heart.half()), share = size / length(all.half());
    if (share > 0.4 || share < 0.03 || size < 10 * subject.unit) return {};
    return heart;
}

template <int D>
std::vector<DVec3> points_to_frame(const ShapedSubject<D>& subject, const ViewOptions<D>& options, double cut) {
    Points points;
    if (options.region) {
        add_corners({lift(options.region->min), lift(options.region->max)}, points);
    } else if (const std::vector<Body>& focus = options.focus; !focus.empty()) {
        const auto is_focus = [&](Body body) { return std::find(focus.begin(), focus.end(), body) != focus.end(); };
        points = action_of(subject, [&](Body body, bool, const DVec3&) { return is_focus(body); });
        double mover_size = 0;
        for (const Figure& figure : subject.figures)
            if (figure.moves && is_focus(figure.body)) mover_size = std::max(mover_size, figure.size());
        if (!points.empty()) pad(subject, 5 * mover_size, Bounds<3>::everything(), points);
    }
    if (points.empty()) points = choose_points(subject, cut, options.whole);
    if (points.empty()) points.push_back({});
    // Floats show nothing of a much smaller view.
    const double least = 1e-5 * largest_component(points.front());
    if (size_of(points) <= least) pad(subject, std::max(10 * subject.unit, least), Bounds<3>::everything(), points);
    return points;
}
template std::vector<DVec3> points_to_frame(const ShapedSubject<2>&, const ViewOptions<2>&, double);
template std::vector<DVec3> points_to_frame(const ShapedSubject<3>&, const ViewOptions<3>&, double);

}  // namespace graze::io::view
