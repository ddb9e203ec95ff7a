#include "view.hpp"

#include <fmt/core.h>

#include <cmath>
#include <iostream>
#include <locale>
#include <sstream>
#include <stdexcept>

#include "graze/io/files.hpp"
#include "io/scene/script.hpp"
#include "io/text/text.hpp"
#include "io/text/words.hpp"
#include "io/view/options.hpp"
#include "progress.hpp"
#include "rulings.hpp"
#include "terminal.hpp"

namespace graze::cli {
namespace {

template <class... Words>
[[noreturn]] void refuse(fmt::format_string<Words...> message, Words&&... words) {
    throw std::runtime_error(fmt::format(message, std::forward<Words>(words)...));
}

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> items;
    std::istringstream in(text + separator);
    for (std::string item; std::getline(in, item, separator);) items.push_back(item);
    return items;
}

// Empty unless every item is a number.
template <class Number>
std::vector<Number> numbers_in(const std::string& text, char separator = ',') {
    std::vector<Number> numbers;
    for (const std::string& item : split(text, separator)) {
        std::istringstream in(item);
        in.imbue(std::locale::classic());
        char more = 0;
        if (!(in >> numbers.emplace_back()) || in >> more) return {};
    }
    return numbers;
}

std::optional<Vec3> point_in(const char* option, const std::string& text) {
    if (text.empty()) return {};
    const auto numbers = numbers_in<float>(text);
    if (numbers.size() != 3) refuse("{}: expected X,Y,Z, but found \"{}\"", option, text);
    return Vec3{numbers[0], numbers[1], numbers[2]};
}

template <int D>
Aabb<D> region_in(const std::string& text) {
    const auto numbers = numbers_in<float>(text);
    if (numbers.size() != 2 * D)
        refuse("--region: expected two corners, as {0},{0}, but found \"{1}\"", D == 2 ? "X,Y" : "X,Y,Z", text);
    Aabb<D> region;
    for (int i = 0; i < D; ++i) std::tie(region.min[i], region.max[i]) = std::minmax(numbers[i], numbers[D + i]);
    return region;
}

std::optional<float> cut_in(const std::string& text) {
    if (text.empty() || text == "auto") return {};
    if (text == "none") return unlimited;
    const auto numbers = numbers_in<float>(text);
    if (numbers.size() != 1) refuse("--cut: expected a height, \"auto\" or \"none\", but found \"{}\"", text);
    return numbers[0];
}

void set_parts(io::ViewParts& show, const char* option, const std::vector<std::string>& lists, bool value) {
    using Parts = io::ViewParts;
    constexpr std::pair<std::string_view, bool Parts::*> parts[] = {
        {"triggers", &Parts::triggers}, {"paths", &Parts::paths},     {"ghosts", &Parts::ghosts},
        {"contacts", &Parts::contacts}, {"impacts", &Parts::impacts}, {"rays", &Parts::rays},
        {"labels", &Parts::labels},     {"grid", &Parts::grid},       {"caption", &Parts::caption},
        {"seams", &Parts::seams},       {"bounds", &Parts::bounds}};
    for (const std::string& list : lists)
        for (const std::string& name : split(list, ',')) {
            std::string known;
            bool found = false;
            for (const auto& [part, member] : parts) {
                if (part == name) show.*member = value, found = true;
                known += fmt::format("{}{}", known.empty() ? "" : ", ", part);
            }
            if (!found) refuse("{}: unknown part \"{}\"; the parts are {}", option, name, known);
        }
}

// They are checked here too, before a long scene is run.
template <int D>
io::ViewOptions<D> options_from(const ViewArguments& arguments) {
    io::ViewOptions<D> options;
    if (!arguments.size.empty()) {
        const auto size = numbers_in<int>(arguments.size, 'x');
        if (size.empty() || size.size() > 2)
            refuse("--size: expected WIDTH or WIDTHxHEIGHT, but found \"{}\"", arguments.size);
        options.width = size[0], options.height = size.size() == 2 ? size[1] : 0;
    }
    const std::string& file = arguments.input.file;
    options.title = arguments.title.value_or(file == standard_input ? "" : io::to_text(io::to_path(file).filename()));
    set_parts(options.show, "--with", arguments.with, true);
    set_parts(options.show, "--without", arguments.without, false);
    if (!arguments.region.empty()) options.region = region_in<D>(arguments.region);
    options.whole = arguments.whole;
    options.zoom = arguments.zoom;
    options.camera = arguments.camera;
    options.camera.eye = point_in("--eye", arguments.eye);
    options.camera.target = point_in("--target", arguments.target);
    options.camera.cut = cut_in(arguments.cut);
    options.samples = arguments.samples;
    options.threads = arguments.threads;
    options.font = io::to_path(arguments.font);
    io::view::check_options(options);
    return options;
}

template <int D>
std::vector<Body> bodies_named(const char* option, const std::vector<std::string>& names, const World<D>& world,
                               const io::Trails<D>& trails) {
    std::vector<Body> bodies;
    for (const std::string& name : names) {
        const std::size_t before = bodies.size();
        if (const Body body = world.find(name)) bodies.push_back(body);
        for (const auto& path : trails.paths)
            if (path.name == name) bodies.push_back(path.body);
        if (bodies.size() == before) refuse("{}: no body is named \"{}\"", option, name);
    }
    return bodies;
}

template <int D>
Layers layers_named(const std::vector<std::string>& names, const World<D>& world,
                    const std::vector<std::string>& declared) {
    Layers layers = names.empty() ? all_layers : Layers{};
    for (const std::string& name : names) {
        Layers found;
        for (std::size_t i = 0; i < declared.size(); ++i)
            if (declared[i] == name) found = Layer{static_cast<std::uint8_t>(i)};
        for (const Body body : world.bodies())
            if (world.name(world.layer(body)) == name) found = world.layer(body);
        if (found == Layers{}) refuse("--only: no layer is named \"{}\"", name);
        layers = layers | found;
    }
    return layers;
}

// The named things of a level that are neither bodies nor holders of other things.
template <int D>
std::vector<io::Landmark<D>> landmarks_of(const Level<D>& level) {
    std::vector<bool> is_plain(level.objects.size(), true);
    for (const LevelBody<D>& body : level.bodies)
        if (body.object < is_plain.size()) is_plain[body.object] = false;
    for (const LevelObject<D>& object : level.objects)
        if (object.parent < is_plain.size()) is_plain[object.parent] = false;
    std::vector<io::Landmark<D>> landmarks;
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        const LevelObject<D>& object = level.objects[i];
        const std::string& name = object.name.empty() ? object.type : object.name;
        if (is_plain[i] && !object.is_layer && !name.empty()) landmarks.push_back({name, object.center()});
    }
    return landmarks;
}

struct DescribeLevel {
    template <int D>
    std::string operator()(const Level<D>& level) const {
        return describe_rulings(level.rulings, level.left_out, false);
    }
    template <int D>
    std::string operator()(const io::Scene<D>& scene) const {
        return (*this)(scene.level);
    }
    template <int D>
    std::string operator()(const World<D>& /*snapshot*/) const {
        return {};
    }
};

class Viewer {
public:
    Viewer(const ViewArguments& arguments, bool svg) : arguments_(arguments), svg_(svg) {}

    template <int D>
    io::Loaded<std::vector<std::byte>> operator()(io::Scene<D>& scene) const {
        io::ViewOptions<D> options = prepare<D>(true);
        const int steps = arguments_.step.value_or(scene.steps);
        scene.world.threads = arguments_.threads;
        io::Playback<D> playback(scene);
        io::Trails<D> trails;
        trails.record(playback);
        Progress progress(steps, true);
        while (playback.steps_done() < steps) {
            playback.step();
            trails.record(playback);
            progress.show(playback.steps_done());
        }
        options.subtitle = fmt::format("step {}, {:.2f} s", steps, steps * static_cast<double>(scene.dt));
        options.landmarks = landmarks_of(scene.level);
        return draw(playback.world(), options, trails, script_of(scene).layers);
    }

    template <int D>
    io::Loaded<std::vector<std::byte>> operator()(const Level<D>& level) const {
        io::ViewOptions<D> options = prepare<D>(false);
        const auto world = world_of(level);
        if (!world) return io::Failure{world.error()};
        options.subtitle = io::counted(world->body_count(), "body", "bodies");
        options.landmarks = landmarks_of(level);
        return draw(*world, options, {}, {"default"});
    }

    template <int D>
    io::Loaded<std::vector<std::byte>> operator()(const World<D>& snapshot) const {
        io::ViewOptions<D> options = prepare<D>(false);
        options.subtitle = fmt::format("step {}", snapshot.step_count());
        return draw(snapshot, options, {}, {"default"});
    }

private:
    template <int D>
    io::ViewOptions<D> prepare(bool has_steps) const {
        if (svg_ && D == 3) refuse("{}: only 2D can be drawn as SVG; write a PNG", arguments_.input.file);
        if (arguments_.step && !has_steps) refuse("{}: only a scene has steps", arguments_.input.file);
        return options_from<D>(arguments_);
    }

    template <int D>
    io::Loaded<std::vector<std::byte>> draw(const World<D>& world, io::ViewOptions<D>& options,
                                            const io::Trails<D>& trails, const std::vector<std::string>& layers) const {
        options.focus = bodies_named("--focus", arguments_.focus, world, trails);
        options.hide = bodies_named("--hide", arguments_.hide, world, trails);
        options.layers = layers_named(arguments_.layers, world, layers);
        if constexpr (D == 2)
            if (svg_) {
                const auto text = io::view_svg(world, options, trails);
                if (!text) return io::Failure{text.error()};
                return io::bytes_of(*text);
            }
        return io::view_png(world, options, trails);
    }

    const ViewArguments& arguments_;
    bool svg_;
};

}  // namespace

ExitStatus view(const ViewArguments& arguments) {
    const auto output = output_path(arguments.input, arguments.output, ".png");
    if (!output) return fail(output.error());
    const std::string extension = io::extension_of(*output);
    if (extension != ".png" && extension != ".svg")
        return fail(io::to_text(*output) + ": the name of a picture must end in .png or .svg");

    auto input = open_input(arguments.input);
    if (!input) return fail(input.error());
    const auto picture = std::visit(Viewer(arguments, extension == ".svg"), *input);
    if (!picture) return fail(picture.error());
    if (const auto written = io::write_file(*output, *picture); !written) return fail(written.error());
    std::cout << "Wrote " << printable(io::to_text(*output)) << '\n' << std::visit(DescribeLevel{}, *input);
    return finish(success);
}

}  // namespace graze::cli
