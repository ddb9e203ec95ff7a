// The platformer in a window.
#include <cstdio>
#include <cstdlib>

#include "platformer/view.hpp"
#include "shared/window.hpp"

int main() {
    using namespace platformer;
    const auto level = load_level();
    if (!level) {
        std::fprintf(stderr, "%s\n", level.error().c_str());
        return EXIT_FAILURE;
    }
    Game game(*level);
    View view(*level, game);
    bool outlines = false;

    const auto tick = [&](const Controls& controls) {
        if (controls.pressed[SDL_SCANCODE_TAB]) outlines = !outlines;
        if (controls.pressed[SDL_SCANCODE_R]) {
            game = Game(*level);
            view = View(*level, game);
        }
        game.advance({.run = controls.axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT),
                      .jump = controls.held(SDL_SCANCODE_SPACE) || controls.held(SDL_SCANCODE_UP),
                      .drop = controls.held(SDL_SCANCODE_DOWN)});
    };
    return play({.title = "graze platformer", .width = 480, .height = 272, .zoom = 2}, tick,
                [&](Canvas& canvas, float /*share*/) { view.draw(canvas, game, outlines); });
}
