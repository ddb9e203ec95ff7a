// Reads the arguments. The only file that includes CLI11, which is slow to compile.
#include <CLI/CLI.hpp>
#include <iostream>
#include <limits>

#include "bake.hpp"
#include "graze/version.hpp"
#include "inspect.hpp"
#include "query.hpp"
#include "run.hpp"
#include "view.hpp"

using namespace graze::cli;

namespace {

constexpr int max_threads = 1024;

// Each use of the option gives one value, so that it cannot swallow the file's name.
CLI::Option* add_list(CLI::App& command, const char* name, std::vector<std::string>& values, const char* type,
                      const char* help) {
    return command.add_option(name, values, help)->type_name(type)->allow_extra_args(false);
}

void add_input(CLI::App& command, InputOptions& input, const char* help) {
    command.add_option("FILE", input.file, help)->required()->type_name("");
    graze::io::LevelOptions& level = input.level;
    const std::vector<CLI::Option*> options = {
        add_list(command, "--solid", level.solid, "SELECTOR", "What is solid"),
        add_list(command, "--trigger", level.trigger, "SELECTOR", "What is a trigger"),
        add_list(command, "--one-way", level.one_way, "SELECTOR", "What is one-way"),
        add_list(command, "--dynamic", level.dynamic, "SELECTOR", "What is dynamic"),
        add_list(command, "--kinematic", level.kinematic, "SELECTOR", "What is kinematic"),
        add_list(command, "--filled", level.filled, "SELECTOR", "Which closed meshes have an inside"),
        add_list(command, "--ignore", level.ignore, "SELECTOR", "What is left out"),
        add_list(command, "--layer", input.layer_rules, "NAME:SELECTOR", "What is on a collision layer"),
        command.add_option("--level", level.level, "One level of an LDtk project or a Tiled world")->type_name("NAME"),
        command.add_option("--project", input.project, "The Tiled project, if not the nearest one")->type_name("FILE"),
        command.add_option("--scale", level.scale, "Multiply every length")->type_name("FACTOR"),
        command.add_option("--weld", level.weld, "Join tiles' corners that are this close")->type_name("PIXELS")};
    for (CLI::Option* option : options)
        option->group("Options for a level file (see docs/levels.md)")->each([&input](const std::string&) {
            input.has_level_options = true;
        });
}

CLI::App& add_view(CLI::App& app, ViewArguments& view) {
    CLI::App& command = *app.add_subcommand("view", "Draw a scene, a level or a snapshot");
    const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
        return command.add_option(name, value, help)->type_name(type);
    };
    add("-o,--output", view.output, "PICTURE", "A .png, or for 2D a .svg (default: the file's name with .png)");
    add("--step", view.step, "N", "Draw a scene after this step (default: its last)")
        ->check(CLI::Range(0, std::numeric_limits<int>::max()).description(""));
    add("--size", view.size, "W[xH]", "In pixels (default: 1600 wide, and as high as suits)");
    add("--title", view.title, "TEXT", "In place of the file's name");
    add_list(command, "--with", view.with, "PARTS", "Add seams or bounds");
    add_list(command, "--without", view.without, "PARTS",
             "Leave out triggers, paths, ghosts, contacts, impacts, rays, labels, grid or caption");
    add_list(command, "--hide", view.hide, "BODY", "Leave out this body");
    add_list(command, "--only", view.layers, "LAYER", "Draw only the bodies on this layer");
    add_list(command, "--focus", view.focus, "BODY", "Frame this body and its path");
    add("--region", view.region, "MIN,MAX", "Frame this box, given as 4 or 6 numbers");
    command.add_flag("--whole", view.whole, "Frame all of a level, however little of it matters");
    add("--zoom", view.zoom, "FACTOR", "Move in from the chosen frame, or below 1 out");
    add("--font", view.font, "FILE", "A TrueType or OpenType font for a PNG");
    add("--threads", view.threads, "N", "Default: one for each core")
        ->check(CLI::Range(0, max_threads).description(""));
    for (CLI::Option* option :
         {add("--cut", view.cut, "HEIGHT", "Cut the level away above a height; or none, or auto (default)"),
          add("--yaw", view.camera.yaw_degrees, "DEGREES", "Turn the camera round the scene"),
          add("--pitch", view.camera.pitch_degrees, "DEGREES", "Raise it above the horizon; 90 looks straight down"),
          add("--fov", view.camera.fov_degrees, "DEGREES", "The field of view; 0 has no perspective"),
          add("--eye", view.eye, "X,Y,Z", "Put the camera here"),
          add("--target", view.target, "X,Y,Z", "What the eye looks at"),
          add("--samples", view.samples, "N", "Rays along each side of a pixel, 1 to 4 (default: 2)")})
        option->group("Options for 3D");
    view.input.level.allow_undecided = true;
    add_input(command, view.input, "A scene, a level or a snapshot, or - for a scene on standard input");
    return command;
}

CLI::App& add_inspect(CLI::App& app, InspectArguments& inspect) {
    CLI::App& command = *app.add_subcommand("inspect", "Say what a file holds, and warn of holes and an odd scale");
    command.add_flag("--all", inspect.all, "List every body, object and warning");
    command.add_flag("--json", inspect.json, "Print everything as JSON lines");
    command.add_flag("--strict", inspect.strict, "Exit with 1 if there is a warning, or anything undecided");
    inspect.input.level.allow_undecided = true;
    add_input(command, inspect.input, "A scene, a level or a snapshot, or - for a scene on standard input");
    return command;
}

CLI::App& add_bake(CLI::App& app, BakeArguments& bake) {
    CLI::App& command = *app.add_subcommand("bake", "Write a level to a file that the core alone loads quickly");
    command.add_option("-o,--output", bake.output, "Default: the file's name with .graze")->type_name("BAKED");
    add_input(command, bake.input, "A level, or a scene for the bodies that it starts with");
    return command;
}

ExitStatus dispatch(int argc, char** argv) {
    CLI::App app("Collision for games, in 2D and 3D: runs scenes, answers queries, and draws, checks and bakes levels.",
                 "graze");
    app.set_version_flag("--version", std::string("graze ") + graze::version() + " (" + graze::instruction_set() + ")",
                         "Print the version and the instruction set in use, and exit");
    app.require_subcommand(0, 1);
    app.footer(
        "Exit status: 0 if all went well, 1 if a query was refused or inspect --strict warned, 2 for a bad file or "
        "argument.\n"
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

    ViewArguments view_arguments;
    const CLI::App& view_command = add_view(app, view_arguments);
    InspectArguments inspect_arguments;
    const CLI::App& inspect_command = add_inspect(app, inspect_arguments);
    BakeArguments bake_arguments;
    const CLI::App& bake_command = add_bake(app, bake_arguments);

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
    if (view_command) return view(view_arguments);
    if (inspect_command) return inspect(inspect_arguments);
    if (bake_command) return bake(bake_arguments);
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
