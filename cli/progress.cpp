#include "progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iostream>

#include "terminal.hpp"

namespace graze::cli {

using namespace std::chrono_literals;

Progress::Progress(int steps, bool wanted)
    : steps_(steps),
      enabled_(wanted && is_terminal(stderr)),
      start_(std::chrono::steady_clock::now()),
      next_draw_(start_ + 500ms) {}

Progress::~Progress() {
    if (columns_drawn_ > 0) std::cerr << '\r' << std::string(columns_drawn_, ' ') << '\r';
}

void Progress::show(int steps_done) {
    if (!enabled_) return;
    const auto now = std::chrono::steady_clock::now();
    if (now < next_draw_) return;
    next_draw_ = now + 100ms;

    constexpr int width = 30;
    const double share = static_cast<double>(steps_done) / steps_;
    const double seconds_left = std::chrono::duration<double>(now - start_).count() * (1 - share) / share;
    const std::string bar =
        fmt::format("[{:<{}}] step {} of {}, {:.0f} s left", std::string(static_cast<std::size_t>(share * width), '#'),
                    width, steps_done, steps_, std::ceil(seconds_left));
    columns_drawn_ = std::max(columns_drawn_, bar.size());
    std::cerr << fmt::format("\r{:<{}}", bar, columns_drawn_);
}

}  // namespace graze::cli
