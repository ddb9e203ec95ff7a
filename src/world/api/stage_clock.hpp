// Times the stages of a step, and shows them to the game's profiler.
#pragma once

#include <chrono>

#include "graze/profile.hpp"
#include "world/api/callbacks.hpp"

namespace graze::detail {

class StageClock {
public:
    StageClock(const Profiler& profiler, CallbackGuard& guard, StepTimes& times)
        : profiler_(profiler),
          guard_(guard),
          times_(times),
          is_used_(profiler.times || profiler.begin_zone || profiler.end_zone) {
        times = {};
    }
    ~StageClock() { begin(nullptr, nullptr); }
    StageClock(const StageClock&) = delete;
    StageClock& operator=(const StageClock&) = delete;

    // Ends the stage before.
    void begin(float StepTimes::*stage, const char* name) {
        if (!is_used_) return;
        if (profiler_.times) {
            const Clock::time_point now = Clock::now();
            const float seconds = std::chrono::duration<float>(now - std::exchange(since_, now)).count();
            if (stage_) times_.*stage_ += seconds, times_.total += seconds;
        }
        if (name_ && profiler_.end_zone) guard_.run_anyway([&] { profiler_.end_zone(name_); });
        stage_ = stage, name_ = name;
        if (name_ && profiler_.begin_zone && !guard_.run([&] { profiler_.begin_zone(name_); })) name_ = nullptr;
    }

private:
    using Clock = std::chrono::steady_clock;

    const Profiler& profiler_;
    CallbackGuard& guard_;
    StepTimes& times_;
    bool is_used_;
    float StepTimes::*stage_ = nullptr;
    const char* name_ = nullptr;  // of the open zone
    Clock::time_point since_;
};

}  // namespace graze::detail
