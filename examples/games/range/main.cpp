// The shooting range in a window.
#include <cstdio>
#include <cstdlib>

#include "range/heap.hpp"
#include "range/status.hpp"
#include "range/view.hpp"
#include "shared/window.hpp"

int main() {
    using namespace range;
    give_graze_the_heap();
    const auto level = load_level();
    const auto scenery = graze::io::read_model(level_file);
    if (!level || !scenery) {
        std::fprintf(stderr, "%s\n", (level ? scenery.error() : level.error()).c_str());
        return EXIT_FAILURE;
    }
    Game game(*level);
    View view(*scenery, game);
    bool shows_costs = false;

    const auto tick = [&](const Controls& controls) {
        if (controls.pressed[SDL_SCANCODE_R]) {
            game = Game(*level);
            view = View(*scenery, game);
        }
        if (controls.pressed[SDL_SCANCODE_TAB]) shows_costs = !shows_costs;
        const glm::vec2 mouse = controls.mouse_motion;
        const glm::vec2 arrows{controls.axis(SDL_SCANCODE_RIGHT, SDL_SCANCODE_LEFT),
                               controls.axis(SDL_SCANCODE_DOWN, SDL_SCANCODE_UP)};
        game.advance(
            {.walk = {controls.axis(SDL_SCANCODE_A, SDL_SCANCODE_D), controls.axis(SDL_SCANCODE_S, SDL_SCANCODE_W)},
             .turn = arrows * 0.015f - mouse * 0.002f,
             .jump = controls.held(SDL_SCANCODE_SPACE),
             .fire = controls.clicked || controls.held(SDL_SCANCODE_F),
             .swing = controls.held(SDL_SCANCODE_E)});
    };
    const auto draw = [&](Canvas& canvas, float share) {
        view.draw(canvas, game, share);
        draw_status(canvas, game);
        if (shows_costs) draw_costs(canvas, game);
    };
    return play({.title = "graze range", .capture_mouse = true, .blends = true}, tick, draw);
}
