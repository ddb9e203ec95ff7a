#include "shared/window.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <cstdio>
#include <cstdlib>

#include "shared/ticks.hpp"

namespace {

/// False once the player quits.
bool read_events(Controls& controls) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        switch (event.type) {
            case SDL_QUIT: return false;
            case SDL_KEYDOWN:
                controls.down[event.key.keysym.scancode] = true;
                if (event.key.repeat == 0) controls.pressed[event.key.keysym.scancode] = true;
                break;
            case SDL_KEYUP: controls.down[event.key.keysym.scancode] = false; break;
            case SDL_MOUSEBUTTONDOWN: controls.clicked = true; break;
            case SDL_MOUSEMOTION:
                controls.mouse_motion += {static_cast<float>(event.motion.xrel), static_cast<float>(event.motion.yrel)};
                break;
            default: break;
        }
    }
    return !controls.pressed[SDL_SCANCODE_ESCAPE];
}

int fail() {
    std::fprintf(stderr, "Cannot open a window: %s\n", SDL_GetError());
    SDL_Quit();
    return EXIT_FAILURE;
}

}  // namespace

int play(const WindowDef& def, const std::function<void(const Controls&)>& tick,
         const std::function<void(Canvas&, float share)>& draw) {
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail();
    SDL_Window* window = SDL_CreateWindow(def.title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          def.width * def.zoom, def.height * def.zoom, SDL_WINDOW_RESIZABLE);
    if (!window) return fail();
    SDL_Renderer* renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!renderer) return fail();
    SDL_Texture* texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, def.width, def.height);
    if (!texture) return fail();
    SDL_RenderSetLogicalSize(renderer, def.width, def.height);
    if (def.capture_mouse) SDL_SetRelativeMouseMode(SDL_TRUE);

    Canvas canvas(def.width, def.height);
    Controls controls;
    for (Uint64 ticks_done = 0; read_events(controls);) {
        const Uint64 milliticks = SDL_GetTicks64() * ticks_per_second, ticks_due = milliticks / 1000;
        if (ticks_due == ticks_done) {
            SDL_Delay(1);
            if (!def.blends) continue;
        }
        // A slow machine slows the game down, rather than fall ever further behind.
        for (Uint64 ticks = std::min<Uint64>(ticks_due - ticks_done, 5); ticks > 0; --ticks) {
            tick(controls);
            controls = {.down = controls.down};
        }
        ticks_done = ticks_due;

        draw(canvas, static_cast<float>(milliticks % 1000) / 1000);
        SDL_UpdateTexture(texture, nullptr, canvas.row(0), def.width * static_cast<int>(sizeof(Color)));
        SDL_RenderClear(renderer);
        SDL_RenderCopy(renderer, texture, nullptr, nullptr);
        SDL_RenderPresent(renderer);
    }
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return EXIT_SUCCESS;
}
