#include "graze/io/scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "io/scene/bodies.hpp"
#include "io/scene/performer.hpp"
#include "io/text/values.hpp"
#include "level/part_layers.hpp"

namespace graze::io {
namespace {

constexpr int newest_format = 1;

Combine read_rule(const Json& json) {
    struct Choice {
        std::string_view name;
        Combine rule;
    };
    static constexpr Choice choices[] = {{"geometric_mean", Combine::geometric_mean},
                                         {"mean", Combine::mean},
                                         {"least", Combine::least},
                                         {"greatest", Combine::greatest},
                                         {"product", Combine::product}};
    return json.choose("rule", choices).rule;
}

/// Reads a scene while rehearsing it, script and all, in a world that never steps. So the world's own rules check the
/// scene, and its refusals get a place in the file.
template <int D>
class SceneReader {
public:
    SceneReader(const Json& json, Files& files, Level<D> level) : json_(json), context_{files, script_->layers} {
        scene_.script = script_;
        scene_.level = std::move(level);
    }

    Scene<D> read() {
        read_world();
        read_layers();
        read_materials();
        const WorldDef<D> world = scene_.world;
        scene_.world.threads = 1;
        scene_.world.on_error = {};
        rehearsal_.emplace(scene_);
        if (const char* error = rehearsal_->world().error()) json_.fail(error);
        scene_.world = world;

        add_level();
        for (const Json& body : optional_list(json_, "bodies")) add(body);
        script_->first_bodies = script_->bodies.size();
        read_script();
        if (!script_->cues.empty()) scene_.steps = std::max(scene_.steps, script_->cues.back().step);
        read_optional(json_, "steps", scene_.steps, [](const Json& steps) { return steps.count<int>(); });
        return std::move(scene_);
    }

private:
    using Add = typename Cue<D>::Add;
    using Remove = typename Cue<D>::Remove;
    using Set = typename Cue<D>::Set;
    using Raycast = typename Cue<D>::Raycast;
    using Sweep = typename Cue<D>::Sweep;
    using Overlap = typename Cue<D>::Overlap;

    void read_world() {
        scene_.world.up = scene_.level.up;
        scene_.world.unit = scene_.level.unit;
        read_optional(json_, "dt", scene_.dt, read_non_negative);
        read_optional(json_, "gravity", scene_.world.gravity, read_vector<D>);
        read_optional(json_, "up", scene_.world.up, read_direction<D>);
        read_optional(json_, "unit", scene_.world.unit, read_positive);
        read_optional(json_, "impact_speed", scene_.world.impact_speed, read_non_negative);
        read_optional(json_, "sleep", scene_.world.sleep, read_boolean);
        read_optional(json_, "friction_rule", scene_.world.friction_rule, read_rule);
        read_optional(json_, "bounce_rule", scene_.world.bounce_rule, read_rule);
    }

    void read_materials() {
        for (const Json& entry : optional_list(json_, "materials")) {
            entry.allow_keys({"material", "friction", "bounce"});
            MaterialDef def;
            read_optional(entry, "friction", def.friction, read_non_negative);
            read_optional(entry, "bounce", def.bounce, read_bounce);
            if (!script_->materials.emplace(find_material(entry.at("material")), def).second)
                entry.at("material").fail("this material is listed twice");
        }
        for (const auto& [id, def] : scene_.level.materials) script_->materials.emplace(id, def);
    }

    std::uint32_t find_material(const Json& json) const {
        if (json.kind != Json::Kind::string) return json.count<std::uint32_t>();
        if (!json_.find("level")) json.fail("this names a material of the scene's \"level\", but there is none");
        if (const auto id = scene_.level.material(read_name(json))) return *id;
        std::vector<std::string_view> known(scene_.level.material_names.begin(), scene_.level.material_names.end());
        std::erase(known, "");
        json.fail(unknown_name("material", json.text, known));
    }

    void read_layers() {
        std::vector<std::string>& layers = script_->layers;
        for (const Json& layer : optional_list(json_, "layers")) {
            const std::string& name = read_name(layer);
            if (name == layers.front()) continue;
            if (std::count(layers.begin(), layers.end(), name))
                layer.fail("the layer " + quote(name) + " is listed twice");
            layer_named(name, layer);
        }
        for (const LevelBody<D>& body : scene_.level.bodies) {
            layer_of_level(body.layer);
            for (const auto& [part, layer] : body.part_layers) layer_of_level(layer);
        }
        for (const auto& [first, second] : scene_.level.ignored_layers) {
            const Layer layer = layer_of_level(first);
            script_->ignored_layers.emplace_back(layer, layer_of_level(second));
        }
        for (const Json& pair : optional_list(json_, "ignore")) {
            const auto names = pair.array(2, "a pair of layers, such as [\"bullet\", \"bullet\"]");
            const Layer first = read_layer(names[0], layers);
            script_->ignored_layers.emplace_back(first, read_layer(names[1], layers));
        }
    }

    /// Makes the layer if it is new.
    Layer layer_named(const std::string& name, const Json& source) {
        std::vector<std::string>& layers = script_->layers;
        const auto index = std::find(layers.begin(), layers.end(), name) - layers.begin();
        if (index == max_layers) source.fail(fmt::format("at most {} layers, \"default\" included", max_layers));
        if (index == std::ssize(layers)) layers.push_back(name);
        return {static_cast<std::uint8_t>(index)};
    }

    Layer layer_of_level(const std::string& name) {
        return name.empty() ? Layer{} : layer_named(name, json_.at("level"));
    }

    void add_level() {
        const auto names = std::make_shared<const std::vector<std::string>>(scene_.level.material_names);
        for (const LevelBody<D>& source : scene_.level.bodies) {
            SceneBody<D> body{source.name, source.def, names};
            if (body.name.empty()) body.name = fmt::format("level#{}", script_->bodies.size());
            body.def.layer = layer_of_level(source.layer);
            const auto layer_of = [&](const std::string& name) { return layer_of_level(name); };
            if (const Result<> given = detail::give_part_layers(source, body.def.shape, layer_of); !given)
                json_.at("level").fail(given.error());
            enter(std::move(body), json_.at("level"), json_.at("level"));
        }
    }

    void read_script() {
        std::vector<std::pair<int, const Json*>> entries;
        for (const Json& entry : optional_list(json_, "script")) {
            entry.allow_keys({"step", "add", "remove", "body", "set", "raycast", "sweep", "overlap"});
            entries.emplace_back(entry.at("step").count<int>(1), &entry);
        }
        std::sort(entries.begin(), entries.end());  // the entries lie in one array, so ties stay as listed
        for (const auto& [step, entry] : entries) {
            step_ = step;
            const Json* note = entry->find("note");
            script_->cues.push_back(
                {step, read_action(*entry), note && note->kind == Json::Kind::string ? note->text : ""});
        }
    }

    decltype(Cue<D>::action) read_action(const Json& entry) {
        const Json *added = entry.find("add"), *removed = entry.find("remove"), *ray = entry.find("raycast");
        const Json *swept = entry.find("sweep"), *overlapped = entry.find("overlap");
        const bool sets = entry.find("body") || entry.find("set");
        if (!!added + !!removed + !!ray + !!swept + !!overlapped + sets != 1)
            entry.fail(
                R"(an entry needs exactly one of "add", "remove", "raycast", "sweep", "overlap", or "body" with "set")");
        if (added) return add(*added);
        if (removed) return remove(*removed);
        if (ray) return raycast(*ray);
        if (swept) return sweep(*swept);
        if (overlapped) return overlap(*overlapped);
        return set(entry);
    }

    Add add(const Json& json) {
        SceneBody<D> body{fmt::format("#{}", script_->bodies.size() - scene_.level.bodies.size()),
                          read_body<D>(json, context_), material_names(json.at("shape"))};
        read_optional(json, "name", body.name, read_name);
        // A scene's world always has an up, but one that nobody named holds no character upright.
        if (CharacterDef<D>& legs = body.def.character;
            !legs.floating && legs.up == Vec<D>{} && scene_.world.gravity == Vec<D>{} && !json_.find("up"))
            legs.floating = true;
        if (const Json* object = json.find("at")) body.def.position += find_object(*object).center();
        return enter(std::move(body), json, json.find("name") ? json.at("name") : json);
    }

    Add enter(SceneBody<D> body, const Json& source, const Json& source_of_name) {
        const Add action{script_->bodies.size()};
        body.def.user = action.body;
        if (!present_.emplace(body.name, action.body).second)
            source_of_name.fail(fmt::format("there is already a body named {}{}", quote(body.name),
                                            present_[body.name] < scene_.level.bodies.size() ? " in the level" : ""));
        script_->bodies.push_back(std::move(body));
        return rehearsed(action, source);
    }

    const LevelObject<D>& find_object(const Json& name) const {
        if (!json_.find("level")) name.fail("this names an object of the scene's \"level\", but there is none");
        if (const LevelObject<D>* object = scene_.level.find(name.string())) return *object;
        std::set<std::string_view> known;
        for (const LevelObject<D>& object : scene_.level.objects)
            if (!object.is_layer) known.insert({object.name, object.type});
        known.erase("");
        name.fail(unknown_name("object", name.text, std::vector(known.begin(), known.end())));
    }

    Remove remove(const Json& name) {
        const Remove action{find(name)};
        present_.erase(name.text);
        removed_at_[name.text] = step_;
        return rehearsed(action, name);
    }

    Set set(const Json& entry) {
        Set action{find(entry.at("body")), {}};
        for (const Setting<D>& setting : read_settings<D>(entry.at("set"), context_)) {
            rehearsed(Set{action.body, {setting.change}}, *setting.source);
            action.changes.push_back(setting.change);
        }
        return action;
    }

    /// `keys` are those of the query itself.
    typename Cue<D>::Search read_search(const Json& json, Names keys) const {
        json.allow_keys(keys, {"layers", "ignore", "triggers", "skip_back_faces", "skip_inside"});
        typename Cue<D>::Search search;
        read_optional(json, "triggers", search.triggers, read_boolean);
        read_optional(json, "skip_back_faces", search.skip_back_faces, read_boolean);
        read_optional(json, "skip_inside", search.skip_inside, read_boolean);
        if (json.find("layers")) search.layers = {};
        for (const Json& layer : optional_list(json, "layers"))
            search.layers = search.layers | read_layer(layer, script_->layers);
        for (const Json& name : optional_list(json, "ignore")) search.ignore.push_back(find(name));
        return search;
    }

    Placed<D> read_probe(const Json& json) const {
        const Pose<D> pose = read_pose<D>(json);
        return {read_shape<D>(json.at("shape"), context_), pose.position, pose.rotation};
    }

    Raycast raycast(const Json& json) {
        const auto search = read_search(json, {"origin", "direction", "max_distance"});
        return rehearsed(Raycast{read_ray<D>(json), search}, json);
    }

    Sweep sweep(const Json& json) {
        const auto search = read_search(json, {"shape", "position", "rotation", "translation", "turn"});
        return rehearsed(Sweep{read_probe(json), read_move<D>(json), search}, json);
    }

    Overlap overlap(const Json& json) {
        const auto search = read_search(json, {"shape", "position", "rotation", "margin"});
        Overlap action{read_probe(json), 0, search};
        read_optional(json, "margin", action.margin, read_non_negative);
        return rehearsed(action, json);
    }

    template <class Action>
    Action rehearsed(const Action& action, const Json& source) {
        if (const Result<> done = rehearsal_->play({step_, action, {}}); !done) source.fail(done.error());
        return action;
    }

    static const std::string& read_name(const Json& json) {
        if (json.string().empty()) json.fail("a name must not be empty");
        return json.text;
    }

    /// The body that has this name at the step being read.
    std::size_t find(const Json& name) const {
        if (const auto body = present_.find(name.string()); body != present_.end()) return body->second;
        if (const auto gone = removed_at_.find(name.text); gone != removed_at_.end())
            name.fail(fmt::format("the body {} was removed at step {}", quote(name.text), gone->second));
        std::vector<std::string_view> known;
        known.reserve(present_.size());
        for (const auto& body : present_) known.push_back(body.first);
        name.fail(fmt::format("at step {}, {}", step_, unknown_name("body", name.text, known)));
    }

    std::shared_ptr<const std::vector<std::string>> material_names(const Json& shape) {
        if (!shape.find("file") || shape.at("type").text != "mesh") return nullptr;
        const Model& model = context_.files.model(shape.at("file"));
        auto& names = material_names_[&model];
        if (!names) names = std::make_shared<const std::vector<std::string>>(model.material_names);
        return names;
    }

    const Json& json_;
    Scene<D> scene_;
    std::shared_ptr<Script<D>> script_ = std::make_shared<Script<D>>();
    SceneContext context_;
    std::optional<Performer<D>> rehearsal_;
    int step_ = 0;
    std::map<std::string, std::size_t> present_;
    std::map<std::string, int> removed_at_;
    std::map<const Model*, std::shared_ptr<const std::vector<std::string>>> material_names_;
};

AnyScene read_any_scene(const Json& json, Files& files) {
    // First, as a newer format may well have keys that are unknown here.
    if (const Json* format = json.find("format"); format && format->count<int>(1) > newest_format)
        format->fail(
            fmt::format("format {} needs a newer graze; this one reads format {}", format->scalar, newest_format));
    json.allow_keys({"format",       "dim",    "steps",         "dt",          "gravity",   "up",     "unit",
                     "impact_speed", "sleep",  "friction_rule", "bounce_rule", "materials", "layers", "ignore",
                     "level",        "bodies", "script",        "id",          "expect",    "$schema"});
    const Json* named = json.find("level");
    AnyLevel level = named ? files.level(*named) : read_dimension(json) == 2 ? AnyLevel(Level2{}) : Level3{};
    const int dimension = std::holds_alternative<Level2>(level) ? 2 : 3;
    if (json.find("dim") && read_dimension(json) != dimension)
        json.at("dim").fail(fmt::format("mixed dimensions: the level is {}D", dimension));
    if (dimension == 2) return SceneReader<2>(json, files, std::get<Level2>(std::move(level))).read();
    return SceneReader<3>(json, files, std::get<Level3>(std::move(level))).read();
}

}  // namespace

Loaded<AnyScene> read_scene(std::istream& in, std::string_view name, const std::filesystem::path& folder,
                            const FileReader& reader, const SceneOptions& options) try {
    Files files(folder, reader, options);
    return Document(read_text(in, name), name).read([&](const Json& json) { return read_any_scene(json, files); });
} catch (const InputError& error) {
    return Failure{error.what()};
}

Loaded<AnyScene> read_scene(const std::filesystem::path& file, const SceneOptions& options) try {
    std::ifstream in = open_text(file);
    return read_scene(in, to_text(file), file.parent_path(), {}, options);
} catch (const InputError& error) {
    return Failure{error.what()};
}

}  // namespace graze::io
