#include "bullets/view.hpp"

#include <string>

#include "shared/text.hpp"
#include "shared/ticks.hpp"

namespace bullets {

using namespace graze;

namespace {

constexpr Color night = 0x0B0D1E, gold = 0xFFD84A, white = 0xFFFFFF, mint = 0x6CFFC4;
constexpr Color style_colors[] = {0xFF4F9A, 0x3FB8FF, 0xFF9A3C, 0x9D7BFF, 0x37D6C0, 0xB5DE4A, 0xFF6A55, white};
constexpr float panel_width = 260, margin = 14;

void draw_star(Canvas& canvas, Vec2 at, float radius, float spin) {
    for (int tip = 0; tip < 5; ++tip) {
        const Vec2 out = rotate(spin + static_cast<float>(tip) * full_turn / 5, {radius, 0});
        const Vec2 side = Vec2{-out.y, out.x} * 0.35f;
        canvas.convex({at + out, at + side, at - side}, gold);
    }
}

void draw_bullets(Canvas& canvas, const Game& game, Vec2 camera) {
    for (const Bullet& bullet : game.bullets) {
        const Vec2 at = game.world.position(bullet.body) - camera;
        if (at.x < 0 || at.y < 0 || at.x > canvas.size().x - panel_width || at.y > canvas.size().y) continue;
        canvas.disc(at, bullet_radius, style_colors[bullet.style]);
        if (bullet.style == needle_style) canvas.line(at, at - game.world.velocity(bullet.body) * 0.03f, white);
    }
}

void draw_ship(Canvas& canvas, const Game& game, Vec2 camera) {
    const Vec2 at = game.world.position(game.ship) - camera;
    bool grazing = false;
    for (const Body near_miss : game.world.inside(game.ship)) {
        if (!game.world.contains(near_miss) || near_miss == game.star) continue;
        canvas.disc(game.world.position(near_miss) - camera, bullet_radius + 0.5f, white);
        grazing = true;
    }
    canvas.disc(at, ring_radius, mint, grazing ? 0.25f : 0.08f);
    canvas.ring(at, ring_radius, mint);
    canvas.convex({at + Vec2{0, -11}, at + Vec2{8, 7}, at + Vec2{-8, 7}}, 0x3E6BE0);
    canvas.disc(at, core_radius + 0.5f, white);

    const Vec2 to_star = normalized(game.world.position(game.star) - camera - at), side{-to_star.y, to_star.x};
    const Vec2 base = at + to_star * (ring_radius + 5);
    canvas.convex({base + to_star * 9, base + side * 4, base - side * 4}, gold);
}

void draw_field(Canvas& canvas, const Game& game, Vec2 camera) {
    for (int y = 0; y < canvas.height(); ++y) std::fill_n(canvas.row(y), canvas.width(), night);
    for (int post = 0; post < 720; ++post)
        canvas.disc(rotate(static_cast<float>(post) * full_turn / 720, {arena_radius + 8, 0}) - camera, 3, 0x4D5470);
    draw_bullets(canvas, game, camera);
    for (int turret = 0; turret < turret_count; ++turret) {
        canvas.disc(turret_position(turret) - camera, 16, style_colors[turret]);
        canvas.disc(turret_position(turret) - camera, 9, night);
    }
    if (const auto& aim = game.needle_aim)
        canvas.line(aim->origin - camera, aim->origin + aim->direction * (2 * arena_radius) - camera, 0xFF3030);
    if (const float age = seconds(game.tick - game.last_blast.tick) * 2; age < 1)
        canvas.disc(game.last_blast.center - camera, game.last_blast.radius, white, (1 - age) * 0.4f);
    draw_star(canvas, game.world.position(game.star) - camera, star_radius, seconds(game.tick));
    draw_ship(canvas, game, camera);
}

void draw_map(Canvas& canvas, const Game& game, Vec2 middle) {
    constexpr float reach = arena_radius + 450, scale = (panel_width / 2 - 4) / reach;
    for (const Bullet& bullet : game.bullets)
        if (const Vec2 at = game.world.position(bullet.body); dot(at, at) < reach * reach)
            canvas.point(middle + at * scale, style_colors[bullet.style], 0.35f);
    canvas.ring(middle, arena_radius * scale, 0x4D5470);
    draw_star(canvas, middle + game.world.position(game.star) * scale, 5, 0);
    canvas.ring(middle + game.world.position(game.ship) * scale, 4, white);
}

void draw_panel(Canvas& canvas, const Game& game) {
    const float left = canvas.size().x - panel_width;
    canvas.rectangle({left, 0}, {panel_width, canvas.size().y}, 0x151935);
    draw_map(canvas, game, {left + panel_width / 2, canvas.size().y - panel_width / 2});

    Vec2 at{left + margin, margin + 6};
    const auto figure = [&](const char* label, const std::string& value, Color color) {
        write(canvas, at + Vec2{0, 5}, label, 2, 0x9AA3C8);
        write(canvas, at + Vec2{110, 0}, value, 3, color);
        at.y += 42;
    };
    figure("BULLETS", std::to_string(game.bullets.size()), white);
    figure("GRAZES", std::to_string(game.grazes), mint);
    figure("STARS", std::to_string(game.stars) + "/" + std::to_string(stars_to_win), gold);
    figure("LIVES", std::to_string(game.lives), style_colors[0]);
    figure("BOMB", "", white);
    const Vec2 gauge = at + Vec2{110, -42};
    canvas.rectangle(gauge, {120, 15}, night);
    canvas.rectangle(gauge, {120 * static_cast<float>(game.charge) / grazes_for_bomb, 15},
                     game.charge == grazes_for_bomb ? gold : mint);
}

}  // namespace

void draw(Canvas& canvas, const Game& game) {
    draw_field(canvas, game, game.world.position(game.ship) - (canvas.size() - Vec2{panel_width, 0}) * 0.5f);
    draw_panel(canvas, game);
    if (game.over())
        write_ending(canvas,
                     (game.lives > 0 ? "CLEAR WITH " : "SHOT DOWN AFTER ") + std::to_string(game.grazes) + " GRAZES");
}

}  // namespace bullets
