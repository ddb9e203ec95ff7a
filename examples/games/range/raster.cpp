#include "range/raster.hpp"

#include <glm/geometric.hpp>

#include "shared/ticks.hpp"

namespace range {

void Raster::begin(Canvas& canvas, glm::vec3 eye, glm::quat orientation) {
    canvas_ = &canvas;
    eye_ = eye;
    to_world_ = glm::mat3_cast(orientation);
    focal_length_ = canvas.size().y * 1.05f;
    faces_.clear();
    samples_.assign(static_cast<std::size_t>(canvas.width()) * static_cast<std::size_t>(canvas.height()), {});
}

glm::vec3 Raster::view_ray(int x, int y) const {
    const graze::Vec2 pixel{static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f};
    const graze::Vec2 off_center = (pixel - canvas_->size() / 2) / focal_length_;
    return {off_center.x, -off_center.y, -1};
}

graze::Vec2 Raster::to_canvas(glm::vec3 in_view) const {
    return canvas_->size() * 0.5f + graze::Vec2{-in_view.x, in_view.y} * (focal_length_ / in_view.z);
}

graze::Vec2 Raster::project(glm::vec3 point) const {
    return to_canvas((point - eye_) * to_world_);
}

void Raster::triangle(const std::array<glm::vec3, 3>& corners, Color color, float joints_per_metre) {
    const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const float offset = glm::dot(normal, corners[0] - eye_);
    if (offset >= 0) return;  // it faces away

    constexpr float near_z = -0.05f;
    std::array<graze::Vec2, 4> outline;
    std::size_t count = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const glm::vec3 a = (corners[i] - eye_) * to_world_, b = (corners[(i + 1) % 3] - eye_) * to_world_;
        if (a.z < near_z) outline[count++] = to_canvas(a);
        if ((a.z < near_z) != (b.z < near_z))
            outline[count++] = to_canvas(a + (b - a) * ((near_z - a.z) / (b.z - a.z)));
    }

    const auto face = static_cast<std::uint32_t>(faces_.size());
    faces_.push_back({glm::normalize(normal), color, joints_per_metre});
    const glm::vec3 plane = normal * to_world_ / offset;
    const float step = plane.x / focal_length_;
    canvas_->scan({outline.data(), count}, [&](int y, int first, int end) {
        Sample* samples = samples_.data() + y * canvas_->width();
        const float at_left = glm::dot(plane, view_ray(0, y));
        for (int x = first; x < end; ++x)
            if (const float nearness = at_left + step * static_cast<float>(x); nearness > samples[x].nearness)
                samples[x] = {nearness, face};
    });
}

void Raster::box(glm::vec3 center, glm::vec3 size, glm::quat rotation, Color color) {
    const glm::mat3 axes = glm::mat3_cast(rotation);
    const auto half = [&](int axis) { return axes[axis % 3] * (size[axis % 3] / 2); };
    for (int axis = 0; axis < 3; ++axis)
        for (const float side : {-1.0f, 1.0f}) {
            const glm::vec3 middle = center + half(axis) * side, u = half(axis + 1) * side, v = half(axis + 2);
            triangle({middle - u - v, middle + u - v, middle + u + v}, color);
            triangle({middle - u - v, middle + u + v, middle - u + v}, color);
        }
}

void Raster::ball(glm::vec3 center, float radius, Color color) {
    constexpr int sides = 12;
    const auto at = [&](int meridian, int parallel) {
        const float around = static_cast<float>(meridian) * full_turn / sides,
                    down = static_cast<float>(parallel) * full_turn / sides;
        return center +
               radius * glm::vec3{std::sin(down) * std::cos(around), std::cos(down), std::sin(down) * std::sin(around)};
    };
    for (int m = 0; m < sides; ++m)
        for (int p = 1; p < sides / 2; ++p) {
            triangle({at(m, p), at(m, p - 1), at(m + 1, p)}, color);
            triangle({at(m, p), at(m + 1, p), at(m + 1, p + 1)}, color);
        }
}

}  // namespace range
