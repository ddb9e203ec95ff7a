#include "commands.hpp"

#include <fmt/core.h>

#include <iostream>

#include "graze/io.hpp"
#include "progress.hpp"
#include "summary.hpp"
#include "terminal.hpp"

namespace graze::cli {
namespace {

constexpr const char* standard_input_name = "standard input";

template <int D>
void print_json(io::Playback<D>& playback, bool trace) {
    const int steps = playback.scene().steps;
    Progress progress(steps, !is_terminal(stdout));  // on one screen, the lines would tear the bar
    std::string lines;
    while (playback.steps_done() < steps && std::cout) {
        playback.step();
        write_events(playback, lines);
        if (trace) write_state(playback, lines);
        std::cout << lines;
        lines.clear();
        progress.show(playback.steps_done());
    }
    write_end(playback, lines);
    std::cout << lines;
}

template <int D>
std::string summarise(io::Playback<D>& playback, std::string_view title) {
    Summary<D> summary(playback);
    Progress progress(playback.scene().steps, true);
    while (playback.steps_done() < playback.scene().steps) {
        const auto start = std::chrono::steady_clock::now();
        playback.step();
        summary.record_step(std::chrono::steady_clock::now() - start);
        progress.show(playback.steps_done());
    }
    return summary.text(title);
}

template <int D>
io::Outcome resume(io::Playback<D>& playback, const std::string& file) {
    const auto snapshot = io::read_file(file);
    if (!snapshot) return io::Failure{snapshot.error()};
    if (const auto resumed = playback.resume(*snapshot); !resumed) return io::Failure{file + ": " + resumed.error()};
    if (playback.steps_done() <= playback.scene().steps) return {};
    return io::Failure{fmt::format("{}: the snapshot is at step {}, and the run ends at step {}: raise --steps", file,
                                   playback.steps_done(), playback.scene().steps)};
}

template <int D>
ExitStatus run_scene(io::Scene<D>& scene, const RunOptions& options) {
    scene.steps = options.steps.value_or(scene.steps);
    scene.world.threads = options.threads;
    io::Playback<D> playback(scene);
    if (const auto resumed = options.resume ? resume(playback, *options.resume) : io::Outcome(); !resumed)
        return fail(resumed.error());
    if (options.json || options.trace || (!options.summary && !is_terminal(stdout)))
        print_json(playback, options.trace);
    else
        std::cout << summarise(playback, options.scene == standard_input ? standard_input_name : options.scene);
    // A run whose output was lost has stopped early.
    if (finish(success) != success) return failure;
    const auto saved = options.save ? io::write_file(*options.save, playback.world().snapshot()) : io::Outcome();
    return saved ? success : fail(saved.error());
}

}  // namespace

ExitStatus run(const RunOptions& options) {
    auto scene =
        options.scene == standard_input ? io::read_scene(std::cin, standard_input_name) : io::read_scene(options.scene);
    if (!scene) return fail(scene.error());
    if (options.save) {
        std::error_code unknown;
        if (std::filesystem::equivalent(options.scene, *options.save, unknown))
            return fail(*options.save + ": --save names the scene itself");
        if (const auto writable = io::check_writable(*options.save); !writable) return fail(writable.error());
    }
    return std::visit([&](auto& of_one_dimension) { return run_scene(of_one_dimension, options); }, *scene);
}

ExitStatus query(const std::string& file) {
    const auto refused = file == standard_input ? io::answer_queries(std::cin, std::cout, standard_input_name)
                                                : io::answer_queries(file, std::cout);
    if (!refused) return fail(refused.error());
    return finish(*refused == 0 ? success : some_queries_refused);
}

ExitStatus fail(const std::string& message) {
    std::cerr << "graze: " << printable(message) << '\n';
    return failure;
}

ExitStatus finish(ExitStatus status) {
    return std::cout.flush() ? status : fail("cannot write to standard output");
}

}  // namespace graze::cli
