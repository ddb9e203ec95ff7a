// Draws the platformer.
#pragma once

#include "platformer/game.hpp"
#include "shared/canvas.hpp"

namespace platformer {

class View {
public:
    View(const graze::Level2& level, const Game& game);
    /// `outlines` adds graze's debug lines.
    void draw(Canvas& canvas, const Game& game, bool outlines);

private:
    void paint_terrain(const Game& game, float left, float right);
    void draw_terrain(Canvas& canvas, const Game& game);
    void draw_flags(Canvas& canvas, const Game& game) const;

    const graze::Level2* level_;
    Canvas terrain_;
    std::size_t effects_seen_ = 0;
    graze::Vec2 camera_;
};

}  // namespace platformer
