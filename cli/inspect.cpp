#include "inspect.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>

#include "graze/io/inspect.hpp"
#include "graze/io/playback.hpp"
#include "io/inspect/report.hpp"
#include "io/scene/script.hpp"
#include "io/text/words.hpp"
#include "rulings.hpp"
#include "terminal.hpp"

namespace graze::cli {
namespace {

// Of each list, unless all are asked for.
constexpr std::size_t most_lines = 10;

template <int D>
std::string joined(Vec<D> v, const char* between, int digits = 4) {
    std::string text;
    for (int axis = 0; axis < D; ++axis)
        text +=
            fmt::format("{}{:.{}g}", axis == 0 ? "" : between, v[axis] + 0.0f, std::abs(v[axis]) < 100 ? digits : 6);
    return text;
}

template <int D>
std::string point(Vec<D> v) {
    return '(' + joined(v, ", ", 6) + ')';
}

void append(std::string& list, const std::string& item) {
    if (!item.empty()) list += (list.empty() ? "" : ", ") + item;
}

// "3 box, 1 mesh", the commonest first.
std::string tally(const std::map<std::string, std::size_t>& counts) {
    std::vector<std::pair<std::string, std::size_t>> sorted(counts.begin(), counts.end());
    std::stable_sort(sorted.begin(), sorted.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
    std::string text;
    for (const auto& [name, count] : sorted) append(text, fmt::format("{} {}", count, name));
    return text;
}

std::string describe(const Properties& properties) {
    struct Words {
        std::string operator()(bool flag) const { return flag ? "true" : "false"; }
        std::string operator()(double number) const { return fmt::format("{}", number); }
        std::string operator()(const std::string& text) const { return '"' + text + '"'; }
        std::string operator()(Vec2 v) const { return point(v); }
    };
    std::string text;
    for (const Property& property : properties.all)
        append(text, property.name + '=' + std::visit(Words{}, property.value));
    return text;
}

template <class Item>
std::string pieces_of(const Item& item) {
    std::string text;
    if (item.triangles > 0) append(text, io::counted(item.triangles, "triangle"));
    if (item.segments > 0) append(text, io::counted(item.segments, "segment"));
    if (item.tiles > 0) append(text, io::counted(item.tiles, "tile"));
    return text;
}

template <int D>
class Report {
public:
    Report(const io::Inspection<D>& inspection, const World<D>& world, const Level<D>& level, bool all)
        : inspection_(inspection), world_(world), level_(level), all_(all) {}

    std::string text(const std::string& headline) {
        line(headline);
        line("");
        add_totals();
        text_ += describe_rulings(level_.rulings, level_.left_out, all_);
        add_list("Bodies", inspection_.bodies, [&](const auto& item) { return describe_body(item); });
        // Most objects are bodies, layers or nameless decoration.
        std::vector<bool> is_body(level_.objects.size());
        for (const LevelBody<D>& body : level_.bodies)
            if (body.object < is_body.size()) is_body[body.object] = true;
        std::vector<const LevelObject<D>*> objects;
        for (const LevelObject<D>& object : level_.objects) {
            const bool is_plain = object.is_layer || is_body[&object - level_.objects.data()];
            if (all_ || !(is_plain || (object.name.empty() && object.type.empty()))) objects.push_back(&object);
        }
        add_list(all_ ? "Objects" : "Named objects that are not bodies", objects,
                 [](const LevelObject<D>* object) { return describe_object(*object); });
        add_warnings();
        return std::move(text_);
    }

private:
    void line(const std::string& words) { text_ += printable(words) + '\n'; }
    void row(const char* label, const std::string& value) {
        if (!value.empty()) line(fmt::format("{:<12}{}", label, value));
    }
    std::string name_of(Body body) const {
        return world_.name(body).empty() ? fmt::format("#{}", body.index) : std::string(world_.name(body));
    }
    std::string role_of(Body body) const {
        return fmt::format("{}{}{}{}", world_.is_enabled(body) ? "" : "disabled ", io::name_of(world_.motion(body)),
                           world_.is_one_way(body) ? " one-way" : "", world_.is_trigger(body) ? " trigger" : "");
    }

    void add_totals() {
        std::map<std::string, std::size_t> roles, shapes, layers;
        typename io::Inspection<D>::Item sum{};
        for (const auto& item : inspection_.bodies) {
            ++roles[role_of(item.body)];
            ++shapes[io::name_of(world_.shape(item.body).kind(), D)];
            ++layers["on " + std::string(world_.name(world_.layer(item.body)))];
            sum.triangles += item.triangles, sum.segments += item.segments, sum.tiles += item.tiles;
        }
        if (const auto& box = inspection_.bounds)
            row("Size",
                fmt::format("{}, from {} to {}", joined(box->max - box->min, " x "), point(box->min), point(box->max)));
        row("Units", fmt::format("{:g} to the metre; up is {}", world_.unit(), point(world_.up())));
        row("Gravity", world_.gravity() == Vec<D>{} ? "" : point(world_.gravity()));
        row("Bodies", roles.empty() ? "none" : tally(roles));
        row("Shapes", tally(shapes));
        row("Pieces", pieces_of(sum));
        row("Layers", tally(layers));
        std::string materials;
        const std::size_t count = level_.material_names.size(), shown = all_ ? count : std::min(count, most_lines);
        for (std::size_t id = 0; id < shown; ++id)
            if (!level_.material_names[id].empty())
                append(materials, fmt::format("{} {}", id, level_.material_names[id]));
        if (shown < count) append(materials, fmt::format("and {} more", count - shown));
        row("Materials", materials);
        row("Objects", level_.objects.empty() ? "" : std::to_string(level_.objects.size()));
        row("Properties", describe(level_.properties));
    }

    std::string describe_body(const typename io::Inspection<D>::Item& item) const {
        const Shape<D> shape = world_.shape(item.body);
        const Aabb<D> box = world_.bounds(item.body);
        std::string facts = role_of(item.body) + ' ' + io::name_of(shape.kind(), D);
        append(facts, pieces_of(item));
        const bool has_end = std::max({-box.min.x, box.max.x, -box.min.y, box.max.y}) < unlimited;
        if (has_end) append(facts, joined(box.max - box.min, " x "));
        append(facts, "at " + point(has_end ? box.min * 0.5f + box.max * 0.5f : world_.position(item.body)));
        return fmt::format("{:<20} {}", name_of(item.body), facts);
    }

    static std::string describe_object(const LevelObject<D>& object) {
        std::string facts = object.is_layer ? "a layer" : "";
        append(facts, object.type);
        if (!object.is_layer) append(facts, "at " + point(object.position));
        append(facts, describe(object.properties));
        return fmt::format("{:<20} {}", object.name.empty() ? '#' + object.id : object.name, facts);
    }

    template <class Items, class Describe>
    void add_list(const std::string& heading, const Items& items, const Describe& describe_item) {
        if (items.empty()) return;
        line("");
        line(heading + ':');
        const std::size_t shown = all_ ? items.size() : std::min(items.size(), most_lines);
        for (std::size_t i = 0; i < shown; ++i) line("  " + describe_item(items[i]));
        if (shown < items.size()) line(fmt::format("  and {} more, which --all lists", items.size() - shown));
    }

    void add_warnings() {
        constexpr const char* headings[] = {"odd scale", "far from the origin", "holes", "cracks", "degenerate pieces"};
        std::map<io::Flaw, std::vector<io::Warning<D>>> by_flaw;
        for (const io::Warning<D>& warning : inspection_.warnings) by_flaw[warning.flaw].push_back(warning);
        for (const auto& [flaw, warnings] : by_flaw)
            add_list(fmt::format("Warning, {}", headings[static_cast<int>(flaw)]), warnings, [&](const auto& warning) {
                if (!warning.body) return warning.message;
                return fmt::format("{} at {}: {}", name_of(warning.body), point(warning.place), warning.message);
            });
        line("");
        line(by_flaw.empty() ? "No warnings" : io::counted(inspection_.warnings.size(), "warning"));
    }

    const io::Inspection<D>& inspection_;
    const World<D>& world_;
    const Level<D>& level_;
    bool all_;
    std::string text_;
};

struct Inspector {
    const InspectArguments& arguments;

    template <int D>
    ExitStatus operator()(const io::Scene<D>& scene) const {
        const std::string what = fmt::format(
            "scene of {} ({:.2f} s), with {} in its script", io::counted(scene.steps, "step"),
            scene.steps * static_cast<double>(scene.dt), io::counted(script_of(scene).cues.size(), "entry", "entries"));
        return report(io::Playback<D>(scene).world(), scene.level, what);
    }

    template <int D>
    ExitStatus operator()(const Level<D>& level) const {
        const auto world = world_of(level);
        return world ? report(*world, level, "level") : fail(arguments.input.file + ": " + world.error());
    }

    template <int D>
    ExitStatus operator()(const World<D>& world) const {
        return report(world, {},
                      fmt::format("snapshot after {}, with the hash {:016x}", io::counted(world.step_count(), "step"),
                                  world.hash()));
    }

    template <int D>
    ExitStatus report(const World<D>& world, const Level<D>& level, const std::string& what) const {
        const io::Inspection<D> inspection = io::inspect(world);
        std::string text;
        if (arguments.json)
            io::write_inspection(inspection, world, level, text);
        else
            text = Report<D>(inspection, world, level, arguments.all)
                       .text(fmt::format("{}: a {}D {}", arguments.input.file, D, what));
        std::cout << text;
        return finish(arguments.strict && (!inspection.warnings.empty() || has_undecided(level.rulings)) ? has_warnings
                                                                                                         : success);
    }
};

}  // namespace

ExitStatus inspect(const InspectArguments& arguments) {
    const auto input = open_input(arguments.input);
    return input ? std::visit(Inspector{arguments}, *input) : fail(input.error());
}

}  // namespace graze::cli
