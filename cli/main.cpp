// Reads the arguments. The only file that includes CLI11, which is slow to compile.
#include <CLI/CLI.hpp>
#include <iostream>
#include <limits>

#include "commands.hpp"
#include "graze/version.hpp"

using namespace graze::cli;

namespace {

constexpr int max_threads = 1024;

ExitStatus dispatch(int argc, char** argv) {
    CLI::App app("Collision for games, in 2D and 3D: runs scenes and answers geometric queries.", "graze");
    app.set_version_flag("--version", std::string("graze ") + graze::version() + " (" + graze::instruction_set() + ")",
                         "Print the version and the instruction set in use, and exit");
    app.require_subcommand(0, 1);
    app.footer(
        "Exit status: 0 if all went well, 1 if a query was refused, 2 for a bad scene, file or argument.\n"
        "GRAZE_SIMD=scalar, sse2, avx2 or neon picks the instruction set; all give the same results.\n"
        "The formats are in docs/command.md.");

    RunOptions options;
    CLI::App& run_command = *app.add_subcommand("run", "Run a scene and report what happens");
    run_command.add_option("SCENE", options.scene, "A scene in JSON, or - for standard input")
        ->required()
        ->type_name("");
    run_command.add_option("--steps", options.steps, "Run this many steps, in place of the scene's own number")
        ->type_name("N")
        ->check(CLI::Range(0, std::numeric_limits<int>::max()).description(""));
    run_command.add_option("--threads", options.threads, "Step on this many threads (default: one for each core)")
        ->type_name("N")
        ->check(CLI::Range(0, max_threads).description(""));
    run_command.add_option("--save", options.save, "Write a snapshot of the world at the end")->type_name("FILE");
    run_command.add_option("--resume", options.resume, "Go on from a snapshot of this scene; its steps count as run")
        ->type_name("FILE");
    run_command.add_flag("--trace", options.trace, "Print JSON lines, with the state after each step");
    run_command.add_flag("--json", options.json, "Print JSON lines (default off a terminal)");
    run_command.add_flag("--summary", options.summary, "Print a readable summary (default on a terminal)");

    std::string queries;
    CLI::App& query_command = *app.add_subcommand("query", "Answer questions about shapes, one JSON object a line");
    query_command.add_option("FILE", queries, "The queries, or - for standard input")->required()->type_name("");

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return finish(success);
    } catch (const CLI::ParseError& error) {
        return fail(std::string(error.what()) + " (see graze --help)");
    }
    if (options.summary && (options.trace || options.json))
        return fail("--summary goes with neither --trace nor --json");
    if (run_command) return run(options);
    if (query_command) return query(queries);
    std::cerr << app.help();
    return failure;
}

}  // namespace

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    try {
        return dispatch(argc, argv);
    } catch (const std::bad_alloc&) {
        return fail("out of memory");
    } catch (const std::exception& error) {
        return fail(error.what());
    }
}
