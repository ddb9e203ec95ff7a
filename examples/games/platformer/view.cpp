#include "platformer/view.hpp"

#include <graze/draw.hpp>
#include <string>

#include "shared/text.hpp"
#include "shared/ticks.hpp"

namespace platformer {

using namespace graze;

namespace {

constexpr Color see_through = 0xFF00FF, ink = 0x22203A, gold = 0xFFD84A, clay = 0xD0683F;

/// `depth` counts the pixels from the surface above.
Color terrain_color(std::string_view material, int x, int y, int depth) {
    if (material == "brick") return y % 8 == 7 || (x + y / 8 * 8) % 16 == 15 ? 0x7A3526 : y % 8 == 0 ? 0xEE9160 : clay;
    if (material == "stone") return x % 16 == 15 || y % 16 == 15 ? 0x4D5470 : y % 16 == 0 ? 0xA3ACC6 : 0x7C85A3;
    if (material == "plank") return depth == 0 ? 0xF5CE8B : depth > 3 || x % 16 == 15 ? 0x7D5130 : 0xCD9654;
    if (material == "spikes") return x % 8 < 4 ? 0xF2F5FA : 0x9AA3B8;
    const int grass_depth = 4 + x * 7 % 11 / 4;
    if (depth < grass_depth) return depth < 2 ? 0x9BE05A : 0x54B04A;
    const bool pebble = (x / 3 * 37 + y / 2 * 91 + x / 3 * (y / 2)) % 29 == 0;
    return mix(pebble || depth == grass_depth ? 0x6E452F : 0x96623F, 0x45291F, static_cast<float>(depth) / 150);
}

void draw_backdrop(Canvas& canvas, float scroll) {
    const Vec2 size = canvas.size();
    for (int y = 0; y < canvas.height(); ++y)
        std::fill_n(canvas.row(y), canvas.width(),
                    mix(0x58A6F0, 0xDFF3FA, static_cast<float>(y - y % 8) * 1.25f / size.y));
    for (int cloud = 0; cloud < 8; ++cloud) {
        const Vec2 at{static_cast<float>(cloud * 115 + 40) - std::round(scroll / 8),
                      static_cast<float>(30 + cloud * 23 % 50)};
        for (const Vec2 puff : {Vec2{-13, 3}, Vec2{-4, -2}, Vec2{6, 1}, Vec2{15, 4}})
            canvas.disc(at + puff, 9 - puff.y, 0xF4FAFF);
    }
    const auto hills = [&](float parallax, float top, Color color) {
        for (int column = 0; column < canvas.width(); ++column) {
            const auto x = static_cast<float>(column);
            const float along = x + std::round(scroll * parallax) + top * 9;
            canvas.rectangle({x, top + 22 * std::sin(along / 53) + 9 * std::sin(along / 19)}, {1, size.y}, color);
        }
    };
    hills(0.2f, 140, 0xA6CFE3);
    hills(0.4f, 185, 0x83BDBB);
}

void draw_hero(Canvas& canvas, Vec2 at, const Game& game) {
    const float look = std::round(game.run_speed / 80);
    const bool striding = game.run_speed != 0 && game.tick / 6 % 2 == 0;
    const float stride = striding || !game.world.character(game.hero).grounded ? 1.0f : 0.0f;
    canvas.rectangle(at + Vec2{-5, -7}, {10, 12}, 0xE8434F);
    canvas.rectangle(at + Vec2{-4 + look, -4}, {8, 5}, 0xFFE2C0);
    for (const float side : {-1.0f, 1.0f}) {
        canvas.rectangle(at + Vec2{side * 1.5f - 0.5f + 2 * look, -3}, {1, 2}, ink);
        canvas.rectangle(at + Vec2{side * (2.5f + stride) - 1.5f, 5}, {3, 2}, ink);
    }
}

void draw_beetle(Canvas& canvas, Vec2 at, float heading, int tick) {
    canvas.convex(
        {at + Vec2{-6, 2}, at + Vec2{-5, -2}, at + Vec2{-2, -4}, at + Vec2{2, -4}, at + Vec2{5, -2}, at + Vec2{6, 2}},
        0x7443B5);
    canvas.rectangle(at + Vec2{heading * 3 - 1, -2}, {2, 2}, 0xFFFFFF);
    for (const float leg : {-5.0f, -1.0f, 3.0f})
        canvas.rectangle(at + Vec2{leg + static_cast<float>(tick / 10 % 2), 2}, {1, 2}, ink);
}

void draw_coin(Canvas& canvas, Vec2 at, float spin) {
    const auto lozenge = [&](float w, float h, Color color) {
        canvas.convex({at + Vec2{0, -h}, at + Vec2{w, -h / 2}, at + Vec2{w, h / 2}, at + Vec2{0, h},
                       at + Vec2{-w, h / 2}, at + Vec2{-w, -h / 2}},
                      color);
    };
    const float half_width = 1 + 3 * std::abs(std::cos(spin));
    lozenge(half_width + 1, 6, 0xB97816);
    lozenge(half_width, 4.6f, gold);
}

Canvas blank_terrain(const Game& game) {
    const Vec2 size = game.world.bounds(game.world.find("ground")).max;
    return {pixel_at(size.x), pixel_at(size.y), see_through};
}

}  // namespace

View::View(const Level2& level, const Game& game) : level_(&level), terrain_(blank_terrain(game)) {
    paint_terrain(game, 0, terrain_.size().x);
}

// The collision shapes are the art, so what is seen is exactly what is solid.
void View::paint_terrain(const Game& game, float left, float right) {
    std::vector<Placed2> tile_maps;
    for (const Body body : game.world.bodies())
        if (game.world.name(body).starts_with("ground")) tile_maps.push_back(game.world.placed(body));

    for (int x = std::max(pixel_at(left), 0); x < std::min(pixel_at(right), terrain_.width()); ++x) {
        std::string_view above;
        for (int y = 0, depth = 0; y < terrain_.height(); ++y) {
            std::string_view material;
            for (const Placed2& map : tile_maps)
                if (const auto piece = contains(map, {static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f}))
                    material = level_->material_name(piece->material);
            depth = material == above ? depth + 1 : 0;
            above = material;
            terrain_.row(y)[x] = material.empty() ? see_through : terrain_color(material, x, y, depth);
        }
    }
}

void View::draw_terrain(Canvas& canvas, const Game& game) {
    for (; effects_seen_ < game.effects.size(); ++effects_seen_)
        if (const Effect& effect = game.effects[effects_seen_]; effect.kind == Effect::brick)
            paint_terrain(game, effect.position.x - level_->unit, effect.position.x + level_->unit);

    const int left = pixel_at(camera_.x), top = pixel_at(camera_.y);
    for (int y = 0; y < std::min(canvas.height(), terrain_.height()); ++y)
        for (int x = 0; x < std::min(canvas.width(), terrain_.width()); ++x)
            if (const Color color = terrain_.row(top + y)[left + x]; color != see_through) canvas.row(y)[x] = color;
}

void View::draw_flags(Canvas& canvas, const Game& game) const {
    for (const LevelObject2& object : level_->objects) {
        if (object.type != "goal" && object.type != "checkpoint") continue;
        const Vec2 top = Vec2{object.center().x, object.bounds.min.y} - camera_;
        const bool reached = object.center() == game.respawn;
        const Color color = object.type == "goal" ? gold : reached ? 0x3BD67A : 0xFFFFFF;
        canvas.convex({top, top + Vec2{14, 5 + std::sin(seconds(game.tick) * 5)}, top + Vec2{0, 10}}, color);
        canvas.rectangle(top - Vec2{1, 1}, {2, object.bounds.size().y + 1}, ink);
    }
}

void View::draw(Canvas& canvas, const Game& game, bool outlines) {
    const World2& world = game.world;
    const Vec2 centered = world.position(game.hero) - canvas.size() / 2, most = terrain_.size() - canvas.size();
    for (const int axis : {0, 1}) camera_[axis] = std::round(std::max(std::min(centered[axis], most[axis]), 0.0f));

    draw_backdrop(canvas, camera_.x);
    draw_terrain(canvas, game);
    draw_flags(canvas, game);
    for (const Lift& lift : game.lifts) {
        const Aabb2 bounds = world.bounds(lift.body);
        canvas.rectangle(bounds.min - camera_, bounds.size(), 0x2F4C9E);
        canvas.rectangle(bounds.min - camera_, {bounds.size().x, 2}, 0x8DB8FF);
    }
    for (const Body coin : game.coins)
        draw_coin(canvas, world.position(coin) - camera_, seconds(game.tick) * 3 + world.position(coin).x / 40);
    for (const Beetle& beetle : game.beetles)
        draw_beetle(canvas, world.position(beetle.body) - camera_, beetle.heading, game.tick);
    draw_hero(canvas, world.position(game.hero) - camera_, game);

    constexpr Color effect_colors[] = {gold, clay, 0x7443B5, 0xE8434F};
    for (const Effect& effect : game.effects)
        canvas.burst(effect.position - camera_, 22, seconds(game.tick - effect.tick) * 2, effect_colors[effect.kind]);
    if (outlines)
        graze::draw(world,
                    [&](const Line2& line) { canvas.line(line.from - camera_, line.to - camera_, line.color >> 8); },
                    {.region = Aabb2{camera_, camera_ + canvas.size()}});

    const std::string coins =
        std::to_string(game.coins_taken) + "/" + std::to_string(game.coins_taken + std::ssize(game.coins));
    draw_coin(canvas, {13, 13}, 0);
    write(canvas, {24, 8}, coins, 2);
    if (game.won) write_ending(canvas, "HOME WITH " + coins + " COINS");
}

}  // namespace platformer
