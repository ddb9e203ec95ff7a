// The bullet-hell in a window.
#include "bullets/view.hpp"
#include "shared/window.hpp"

int main() {
    bullets::Game game;
    const auto tick = [&](const Controls& controls) {
        if (controls.pressed[SDL_SCANCODE_R]) game = bullets::Game();
        game.advance({.steer = {controls.axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT),
                                controls.axis(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN)},
                      .slow = controls.held(SDL_SCANCODE_LSHIFT),
                      .bomb = controls.held(SDL_SCANCODE_SPACE)});
    };
    return play({.title = "graze bullets"}, tick,
                [&](Canvas& canvas, float /*share*/) { bullets::draw(canvas, game); });
}
