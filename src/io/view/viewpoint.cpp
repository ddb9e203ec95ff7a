#include "io/view/viewpoint.hpp"

#include "shape/pieces.hpp"

namespace graze::io::view {
namespace {

// The free heights at one place.
struct Room {
    double floor, ceiling;
};

// The highest height that is in nearly as many rooms as any is.
double height_in_most(const std::vector<Room>& rooms, double enough) {
    std::vector<std::pair<double, int>> changes;
    for (const Room& room : rooms) {
        const double headroom = room.ceiling - room.floor;
        changes.emplace_back(room.floor, 1);
        changes.emplace_back(std::isfinite(headroom) ? room.ceiling - 0.1 * headroom : infinity, -1);
    }
    std::sort(changes.begin(), changes.end());
    int count = 0, most = 0;
    for (const auto& [height, change] : changes) most = std::max(most, count += change);
    double best = infinity;
    for (const auto& [height, change] : changes) {
        if (count >= enough * most) best = height;
        count += change;
    }
    return best;
}

// Up to a few hundred places where something happens, with the size of what it happens to.
std::vector<std::pair<DVec3, double>> places_of_action(const Subject& subject) {
    constexpr std::size_t per_track = 24, most = 400;
    std::vector<std::pair<DVec3, double>> places;
    for (auto figure = subject.figures.rbegin(); figure != subject.figures.rend(); ++figure)
        if (figure->moves && !figure->is_glass() && places.size() < most / 2)
            places.insert(places.end(), per_track / 3, {figure->bounds.center(), figure->size()});
    for (const Track& track : subject.tracks)
        for (std::size_t i = 0; i < per_track && places.size() < most; ++i)
            places.emplace_back(track.points[i * track.points.size() / per_track].at, track.size);
    return places;
}

double cut_above_action(const Subject& subject, const Stage& stage,
                        const std::vector<std::pair<DVec3, double>>& places) {
    std::vector<Room> rooms;
    std::size_t covered = 0;
    double top = -infinity;
    for (const auto& [place, size] : places) {
        const auto roof = stage.first_hit(place, subject.up, infinity, Stage::level);
        const double height = dot(place, subject.up);
        covered += roof && !roof->inside;
        rooms.push_back({height, roof && !roof->inside ? height + roof->distance : infinity});
        top = std::max(top, height + 1.2 * size);
    }
    return 3 * covered > places.size() ? std::min(height_in_most(rooms, 1), top) : infinity;
}

// A triangle is a ceiling if its winding makes it face down.
bool is_ceiling(const ShapedSubject<3>& subject, const OnBody<RayCrossing<3>>& crossing) {
    const Placed3& placed = subject.shapes[crossing.user];
    const DVec3 point = widen(crossing.point), scale = size_of<3>(ShapeAccess::data(placed.shape));
    const double slack = 1e-5 * (largest_component(point) + crossing.distance);
    bool faces_down = false;
    const auto judge = [&](const Convex<3>& piece) {
        if (piece.core != Core::triangle || piece.piece != static_cast<const Piece&>(crossing)) return true;
        const DVec3 normal = cross(piece.corner(1) - piece.corner(0), piece.corner(2) - piece.corner(0));
        faces_down = dot(normal, subject.up) * scale[0] * scale[1] * scale[2] < 0;
        return false;
    };
    for_each_piece(placed.shape, frame_of<3>(placed.position, placed.rotation),
                   Bounds<3>::around(point, splat<3>(slack)), judge);
    return faces_down;
}

// Sounds the level from above on a grid, for floors that have a ceiling over them.
double cut_through_rooms(const ShapedSubject<3>& subject, const Stage& stage) {
    constexpr int side = 64;
    Bounds<3> box = Bounds<3>::empty();
    for (const Figure& figure : subject.figures)
        if (!figure.moves && !figure.endless && !figure.is_glass()) box = box.joined(figure.bounds);
    if (box.min[0] > box.max[0]) return infinity;
    const auto [right, front] = ground_axes(subject.up);
    const auto across = [&](const DVec3& axis, int i) {
        return axis * (dot(absolute(axis), box.half()) * ((2 * i + 1.0) / side - 1));
    };
    const double radius = length(box.half());

    std::vector<Room> rooms;
    Stage::Crossings crossings;
    int sounded = 0, covered = 0;
    for (int cell = 0; cell < side * side; ++cell) {
        const DVec3 start =
            box.center() + across(right, cell % side) + across(front, cell / side) + subject.up * radius;
        stage.cross(start, -subject.up, 2 * radius, Stage::level | Stage::planes, crossings);
        const std::size_t before = rooms.size();
        double ceiling = infinity;
        for (const auto& crossing : crossings) {
            const double height = dot(start, subject.up) - crossing.distance;
            const bool is_solid = crossing.exit_distance > crossing.distance;
            if (!is_solid && is_ceiling(subject, crossing)) {
                ceiling = height;
                continue;
            }
            if (std::isfinite(ceiling) && ceiling - height > 0.005 * radius) rooms.push_back({height, ceiling});
            ceiling = is_solid ? dot(start, subject.up) - crossing.exit_distance : infinity;
        }
        sounded += !crossings.empty();
        covered += rooms.size() > before;
    }
    return 2 * covered > sounded ? height_in_most(rooms, 0.9) : infinity;
}

}  // namespace

std::pair<DVec3, DVec3> ground_axes(const DVec3& up) {
    const DVec3 right = normalize_or(flatten(unit_axis<3>(std::abs(up[0]) < 0.9 ? 0 : 1), up), {});
    return {right, cross(right, up)};
}

double choose_cut(const ShapedSubject<3>& subject, const Stage& stage) {
    const auto places = places_of_action(subject);
    return places.empty() ? cut_through_rooms(subject, stage) : cut_above_action(subject, stage, places);
}

void choose_direction(const Subject& subject, const Stage& stage, const std::vector<DVec3>& points,
                      const ViewCamera& wishes, Camera& camera) {
    const auto [right, front] = ground_axes(subject.up);
    const auto level_direction = [axes = std::pair(right, front)](double yaw) {
        return axes.first * std::sin(yaw * pi / 180) + axes.second * std::cos(yaw * pi / 180);
    };
    const auto towards_camera = [&](double yaw, double pitch) {
        return level_direction(yaw) * std::cos(pitch * pi / 180) + subject.up * std::sin(pitch * pi / 180);
    };
    Rect ground = Rect::empty();
    for (const DVec3& point : points) ground = ground.joined(DVec2{dot(point, right), dot(point, front)});
    const double long_side = ground.half()[1] > 1.2 * ground.half()[0] ? 90 : 0;
    const double usual_pitch = std::isfinite(stage.cut) ? 50 : 35;

    // In order of preference: each must show clearly more than the best before it.
    const auto places = places_of_action(subject);
    double best_yaw = 0, best_pitch = 0, best_score = -infinity;
    for (const double steeper : {0, 20})
        for (const double turn : {24, -24, 204, 156, 66, -66, 114, 246}) {
            const double yaw = wishes.yaw_degrees ? *wishes.yaw_degrees : long_side + turn;
            const double pitch = wishes.pitch_degrees ? *wishes.pitch_degrees : usual_pitch + steeper;
            double score = 0;
            for (const auto& [place, size] : places)
                score += !stage.is_blocked(place, towards_camera(yaw, pitch), infinity, Stage::level | Stage::planes);
            if (score > best_score + 0.1 * static_cast<double>(places.size()))
                best_yaw = yaw, best_pitch = pitch, best_score = score;
        }
    aim(camera, -towards_camera(best_yaw, best_pitch), towards_camera(best_yaw, best_pitch + 90));
}

}  // namespace graze::io::view
