// A progress bar on standard error, if that is a terminal. It shows only on long runs, and leaves no trace.
#pragma once

#include <chrono>
#include <cstddef>

namespace graze::cli {

class Progress {
public:
    Progress(int steps, bool wanted);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void show(int steps_done);

private:
    int steps_;
    bool enabled_;
    std::chrono::steady_clock::time_point start_, next_draw_;
    std::size_t columns_drawn_ = 0;
};

}  // namespace graze::cli
