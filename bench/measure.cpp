#include "measure.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <fstream>
#include <string>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace bench {
namespace {

double status_bytes(std::string_view field) {
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);)
        if (line.starts_with(field)) return std::stod(line.substr(field.size())) * 1024;
    return 0;
}

void return_freed_memory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

Measurement follow(const Plan& plan, const double& job_seconds) {
    Measurement result;
    result.steps.resize(static_cast<std::size_t>(plan.steps));
    const double input_bytes = status_bytes("RssAnon:");
    const double start = seconds_now();
    const Run run = plan.set_up();
    result.setup_seconds = seconds_now() - start;

    double total = 0, serial = 0, in_game = 0;
    for (int step = -plan.warmup; step < plan.steps; ++step) {
        plan.advance();
        const double jobs_before = job_seconds, game_before = GameTime::seconds, before = seconds_now();
        const Tally tally = run();
        if (step < 0) continue;
        const double seconds = seconds_now() - before;
        total += seconds;
        in_game += GameTime::seconds - game_before;
        serial += seconds - (job_seconds - jobs_before);
        result.steps[static_cast<std::size_t>(step)] = seconds / static_cast<double>(plan.queries);
        result.tally.count += tally.count;
        result.tally.sum += tally.sum;
    }
    result.serial_share = (serial - in_game) / (total - in_game);

    const double peak = status_bytes("VmHWM:") - status_bytes("RssFile:");
    return_freed_memory();
    result.held_bytes = std::max(status_bytes("RssAnon:") - input_bytes, 0.0);
    result.peak_bytes = std::max(peak - input_bytes, result.held_bytes);

    // Last, so that what the checks allocate is not taken for the engine's.
    if (plan.check) result.tally = plan.check();
    if (plan.outcome) {
        result.outcome = plan.outcome();
        result.tally = {result.outcome.escapes,
                        result.outcome.mean_height * static_cast<double>(result.outcome.inside)};
    }
    return result;
}

}  // namespace

double seconds_now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::optional<Measurement> measure(const Plan& plan, const double& job_seconds) {
    int ends[2];
    if (pipe(ends) != 0) return {};
    std::fflush(nullptr);
    return_freed_memory();
    const pid_t child = fork();
    if (child == 0) {
        const Measurement result = follow(plan, job_seconds);
        std::FILE* const out = fdopen(ends[1], "wb");
        std::fwrite(static_cast<const Figures*>(&result), sizeof(Figures), 1, out);
        std::fwrite(result.steps.data(), sizeof(double), result.steps.size(), out);
        _exit(std::fclose(out));
    }
    close(ends[1]);
    Measurement result;
    result.steps.resize(static_cast<std::size_t>(plan.steps));
    std::FILE* const in = fdopen(ends[0], "rb");
    const bool arrived =
        std::fread(static_cast<Figures*>(&result), sizeof(Figures), 1, in) == 1 &&
        std::fread(result.steps.data(), sizeof(double), result.steps.size(), in) == result.steps.size();
    std::fclose(in);
    if (child > 0) waitpid(child, nullptr, 0);
    return arrived ? std::optional(result) : std::nullopt;
}

int run_in_own_process(const std::function<int()>& work) {
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child == 0) {
        const int code = work();
        std::fflush(nullptr);
        _exit(code);
    }
    int status = 0;
    if (child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status)) return WEXITSTATUS(status);
    std::fputs("graze-bench: a process could not start, or died while making inputs\n", stderr);
    return 1;
}

}  // namespace bench
