// Draws the shooting range.
#pragma once

#include <graze/io/model.hpp>

#include "range/game.hpp"
#include "range/raster.hpp"

namespace range {

class View {
public:
    View(graze::io::Model scenery, const Game& game);
    /// `share` is as for Poses::at.
    void draw(Canvas& canvas, const Game& game, float share);

private:
    void trace_shadows(const Game& game, const graze::Aabb3& box);
    bool in_sunlight(glm::vec3 point) const;
    Color lit(const Raster::Face& face, glm::vec3 point, float depth) const;
    void draw_scenery();
    void draw_target(const Game& game, const Target& target, float share);
    void draw_yard(const Game& game, float share);
    void draw_gun(const Game& game, glm::vec3 eye);
    void draw_bat(const Game& game, glm::vec3 eye, float share);

    graze::io::Model scenery_;
    std::vector<float> shadow_heights_;
    bool yard_was_loaded_ = false;
    std::vector<graze::Face3> faces_;
    Raster raster_;
};

}  // namespace range
