// The SDL window, its input and the game loop.
#pragma once

#include <SDL_scancode.h>

#include <bitset>
#include <functional>

#include "shared/canvas.hpp"

/// The keyboard and the mouse since the last tick.
struct Controls {
    std::bitset<SDL_NUM_SCANCODES> down{}, pressed{};
    graze::Vec2 mouse_motion{};
    bool clicked = false;

    /// A tap that began and ended between two ticks counts too.
    bool held(SDL_Scancode key) const { return down[key] || pressed[key]; }
    /// -1, 0 or 1.
    float axis(SDL_Scancode negative, SDL_Scancode positive) const {
        return (held(positive) ? 1.0f : 0.0f) - (held(negative) ? 1.0f : 0.0f);
    }
};

struct WindowDef {
    const char* title = "";
    int width = 960, height = 540;
    int zoom = 1;
    bool capture_mouse = false;
    bool blends = false;  ///< Whether frames are drawn between ticks too.
};

/// Calls `tick` at a fixed rate and `draw` for each frame, until Escape or a close. `share` is how much of the time
/// until the next tick has passed. Returns the exit status.
int play(const WindowDef& def, const std::function<void(const Controls&)>& tick,
         const std::function<void(Canvas&, float share)>& draw);
