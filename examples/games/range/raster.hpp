// A small renderer with a depth buffer, so that the game needs no graphics library.
#pragma once

#include <array>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>
#include <vector>

#include "shared/canvas.hpp"

namespace range {

/// The nearest face is found for each pixel first, so that each is shaded only once.
class Raster {
public:
    struct Face {
        glm::vec3 normal;  ///< Towards the eye.
        Color color;
        float joints_per_metre;  ///< The lines between boards or blocks.
    };

    void begin(Canvas& canvas, glm::vec3 eye, glm::quat orientation);
    void triangle(const std::array<glm::vec3, 3>& corners, Color color, float joints_per_metre = 0);
    void box(glm::vec3 center, glm::vec3 size, glm::quat rotation, Color color);
    void ball(glm::vec3 center, float radius, Color color);
    /// Where a point is on the canvas. It must be in front of the eye.
    graze::Vec2 project(glm::vec3 point) const;

    /// Fills the canvas from `surface(face, point, depth)` and `sky(direction)`.
    template <class Surface, class Sky>
    void shade(Surface surface, Sky sky) {
        const glm::vec3 step = to_world_[0] / focal_length_;
        for (int y = 0; y < canvas_->height(); ++y) {
            const Sample* samples = samples_.data() + y * canvas_->width();
            glm::vec3 ray = to_world_ * view_ray(0, y);
            for (int x = 0; x < canvas_->width(); ++x, ray += step) {
                const auto [nearness, face] = samples[x];
                canvas_->row(y)[x] =
                    nearness > 0 ? surface(faces_[face], eye_ + ray * (1 / nearness), 1 / nearness) : sky(ray);
            }
        }
    }

private:
    struct Sample {
        float nearness = 0;  ///< One over the depth, which is linear across a face's pixels.
        std::uint32_t face = 0;
    };

    glm::vec3 view_ray(int x, int y) const;
    graze::Vec2 to_canvas(glm::vec3 in_view) const;

    Canvas* canvas_ = nullptr;
    glm::vec3 eye_{};
    glm::mat3 to_world_{1};
    float focal_length_ = 1;
    std::vector<Face> faces_;
    std::vector<Sample> samples_;
};

}  // namespace range
