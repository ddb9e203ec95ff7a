#include "bake.hpp"

#include <fmt/core.h>

#include <iostream>

#include "graze/bake.hpp"
#include "graze/io/files.hpp"
#include "io/scene/script.hpp"
#include "io/text/words.hpp"
#include "terminal.hpp"

namespace graze::cli {
namespace {

struct Baker {
    const std::string& source;
    const std::filesystem::path& output;

    template <int D>
    ExitStatus operator()(const Level<D>& level) const {
        std::vector<std::byte> bytes;
        if (const Result<> baked = graze::bake(level, bytes); !baked) return fail(source + ": " + baked.error());
        if (const auto written = io::write_file(output, bytes); !written) return fail(written.error());
        std::cout << fmt::format("Wrote {}: {}, {}, {} bytes\n", printable(io::to_text(output)),
                                 io::counted(level.bodies.size(), "body", "bodies"),
                                 io::counted(level.objects.size(), "object"), bytes.size());
        return finish(success);
    }

    // The bodies that it starts with, as a level.
    template <int D>
    ExitStatus operator()(const io::Scene<D>& scene) const {
        const io::Script<D>& script = script_of(scene);
        Level<D> level = scene.level;
        level.up = scene.world.up, level.unit = scene.world.unit;
        for (std::size_t i = level.bodies.size(); i < script.first_bodies; ++i) {
            const io::SceneBody<D>& body = script.bodies[i];
            LevelBody<D>& baked = level.bodies.emplace_back();
            // The number that stands for a name would clash with those of a scene that takes the level.
            baked.name = body.name.starts_with('#') ? '#' + body.name : body.name;
            baked.layer = body.def.layer == Layer{} ? "" : script.layers[body.def.layer.index];
            baked.def = body.def;
            baked.def.user = 0;
        }
        return (*this)(level);
    }

    template <int D>
    ExitStatus operator()(const World<D>& /*snapshot*/) const {
        return fail(source + ": a snapshot cannot be baked, only a level or a scene");
    }
};

}  // namespace

ExitStatus bake(const BakeArguments& arguments) {
    const auto output = output_path(arguments.input, arguments.output, ".graze");
    if (!output) return fail(output.error());
    const auto input = open_input(arguments.input);
    if (!input) return fail(input.error());
    return std::visit(Baker{arguments.input.file, *output}, *input);
}

}  // namespace graze::cli
