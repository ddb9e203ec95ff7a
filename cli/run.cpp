#include "run.hpp"

#include <fmt/core.h>

#include <iostream>

#include "io/scene/report.hpp"
#include "io/text/files.hpp"
#include "io/text/text.hpp"
#include "progress.hpp"
#include "summary.hpp"
#include "terminal.hpp"

namespace graze::cli {
namespace {

template <int D>
void print_json(io::Performer<D>& performer, bool trace) {
    const int steps = performer.scene().steps;
    Progress progress(steps, !is_terminal(stdout));  // on one screen, the lines would tear the bar
    std::string lines;
    while (performer.steps_done() < steps && std::cout) {
        performer.step();
        write_events(performer, lines);
        if (trace) write_state(performer, lines);
        std::cout << lines;
        lines.clear();
        progress.show(performer.steps_done());
    }
    write_end(performer, lines);
    std::cout << lines;
}

template <int D>
std::string summarise(io::Performer<D>& performer, std::string_view title) {
    Summary<D> summary(performer);
    Progress progress(performer.scene().steps, true);
    while (performer.steps_done() < performer.scene().steps) {
        const auto start = std::chrono::steady_clock::now();
        performer.step();
        summary.record_step(std::chrono::steady_clock::now() - start);
        progress.show(performer.steps_done());
    }
    return summary.text(title);
}

template <int D>
io::Outcome resume(io::Performer<D>& performer, const std::string& file) {
    const auto snapshot = io::read_file(io::to_path(file));
    if (!snapshot) return io::Failure{snapshot.error()};
    if (const auto resumed = performer.resume(*snapshot); !resumed) return io::Failure{file + ": " + resumed.error()};
    if (performer.steps_done() <= performer.scene().steps) return {};
    return io::Failure{fmt::format("{}: the snapshot is at step {}, and the run ends at step {}: raise --steps", file,
                                   performer.steps_done(), performer.scene().steps)};
}

template <int D>
ExitStatus run_scene(io::Scene<D>& scene, const RunOptions& options) {
    scene.steps = options.steps.value_or(scene.steps);
    scene.world.threads = options.threads;
    io::Performer<D> performer(scene);
    if (const auto resumed = options.resume ? resume(performer, *options.resume) : io::Outcome(); !resumed)
        return fail(resumed.error());
    if (options.json || options.trace || (!options.summary && !is_terminal(stdout)))
        print_json(performer, options.trace);
    else
        std::cout << summarise(performer, options.scene == standard_input ? standard_input_name : options.scene);
    // A run whose output was lost has stopped early.
    if (finish(success) != success) return failure;
    const auto saved =
        options.save ? io::write_file(io::to_path(*options.save), performer.world().snapshot()) : io::Outcome();
    return saved ? success : fail(saved.error());
}

}  // namespace

ExitStatus run(const RunOptions& options) {
    auto scene = options.scene == standard_input ? io::read_scene(std::cin, standard_input_name)
                                                 : io::read_scene(io::to_path(options.scene));
    if (!scene) return fail(scene.error());
    if (options.save) {
        std::error_code unknown;
        if (std::filesystem::equivalent(io::to_path(options.scene), io::to_path(*options.save), unknown))
            return fail(*options.save + ": --save names the scene itself");
        if (const auto writable = io::check_writable(io::to_path(*options.save)); !writable)
            return fail(writable.error());
    }
    return std::visit([&](auto& of_one_dimension) { return run_scene(of_one_dimension, options); }, *scene);
}

}  // namespace graze::cli
