#include "io/view/camera.hpp"

#include "convex/core.hpp"
#include "io/view/subject.hpp"

namespace graze::io::view {

DVec2 Camera::project(const DVec3& point) const {
    return center + DVec2{dot(point - eye, right), dot(point - eye, down)} * (focal / divisor(point));
}

void Camera::ray_through(const DVec2& pixel, DVec3& origin, DVec3& direction) const {
    const DVec3 aside = (right * (pixel[0] - center[0]) + down * (pixel[1] - center[1])) / focal;
    origin = perspective ? eye : eye + aside;
    direction = perspective ? normalize_or(forward + aside, forward) : forward;
}

bool Camera::clip(DVec3& from, DVec3& to) const {
    constexpr double margin = 16;
    // `room` is linear in the point, and negative outside.
    const auto cut = [&](const auto& room) {
        const double first = room(from), second = room(to);
        if (first < 0 && second < 0) return false;
        if (first < 0) from = to + (from - to) * (second / (second - first));
        if (second < 0) to = from + (to - from) * (first / (first - second));
        return true;
    };
    const auto cut_at_side = [&](const DVec3& outward, double pixels) {
        return cut([&](const DVec3& p) { return (pixels + margin) * divisor(p) - dot(p - eye, outward) * focal; });
    };
    const auto cut_all = [&] {
        return (!perspective || cut([&](const DVec3& p) { return divisor(p) - 1e-4 * range; })) &&
               cut_at_side(-right, center[0]) && cut_at_side(right, width - center[0]) &&
               cut_at_side(-down, center[1]) && cut_at_side(down, height - center[1]);
    };
    if (!cut_all()) return false;
    // Rounding may leave anything of a segment whose ends are both very far away.
    const Rect near_by = Rect{{0, 0}, {1.0 * width, 1.0 * height}}.grown(2 * margin);
    return std::isfinite(length(project(from)) + length(project(to))) &&
           near_by.contains({project(from), project(from)}) && near_by.contains({project(to), project(to)});
}

bool Camera::has_in_view(DVec3 point) const {
    DVec3 same = point;
    return clip(point, same);
}

Rect Camera::project(const Bounds<3>& box) const {
    std::vector<DVec3> corners;
    add_corners(box, corners);
    Rect rect = Rect::empty();
    for (const DVec3& corner : corners)
        if (divisor(corner) > 0) rect = rect.joined(project(corner));
    return rect;
}

void aim(Camera& camera, const DVec3& forward, const DVec3& up) {
    camera.forward = forward;
    camera.right = normalize_or(cross(forward, up), perpendicular(forward));
    camera.down = cross(forward, camera.right);
}

void fit(Camera& camera, const std::vector<DVec3>& points, double fov_degrees, const Margins& margins, double zoom) {
    const Bounds<3> box = bounds_around(points);
    const double radius = length(box.half());
    camera.perspective = fov_degrees > 0;
    camera.range = camera.perspective ? radius * std::max(0.6 / std::tan(fov_degrees * pi / 360), 1.1) : 4 * radius;
    camera.eye = box.center() - camera.forward * camera.range;
    camera.focal = 1, camera.center = {};

    Rect seen = Rect::empty();
    for (const DVec3& point : points) seen = seen.joined(camera.project(point));
    const DVec2 size = highest(seen.half() * 2.0, splat<2>(1e-3 * radius / (camera.perspective ? camera.range : 1)));
    const double across = camera.width - 2 * margins.side, bands = margins.top + margins.bottom;
    if (camera.height == 0) {
        const double wanted = std::clamp(across * size[1] / size[0] + bands, 0.3 * camera.width, 0.75 * camera.width);
        camera.height = std::max(2 * static_cast<int>(wanted / 2), 64);
    }
    const double upright = std::max(camera.height - bands, camera.height / 2.0);
    camera.focal = zoom * std::min(across / size[0], upright / size[1]);
    camera.center =
        DVec2{camera.width / 2.0, (camera.height + margins.top - margins.bottom) / 2} - seen.center() * camera.focal;
}

double round_length(double length) {
    const double power = std::pow(10.0, std::floor(std::log10(length)));
    for (const double factor : {1, 2, 5})
        if (factor * power >= length) return factor * power;
    return 10 * power;
}

}  // namespace graze::io::view
