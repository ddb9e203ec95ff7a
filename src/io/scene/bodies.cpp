#include "io/scene/bodies.hpp"

#include <algorithm>

#include "io/scene/shapes.hpp"
#include "io/text/values.hpp"
#include "io/text/words.hpp"

namespace graze::io {
namespace {

constexpr std::string_view character_keys[] = {
    "walk",    "step_height",       "max_slope", "snap",     "strength", "up", "keep_ground_velocity",
    "braking", "corner_correction", "floating",  "immovable"};

Motion read_motion(const Json& json) {
    struct Choice {
        std::string_view name;
        Motion motion;
    };
    const auto named = [](Motion motion) { return Choice{name_of(motion), motion}; };
    static const Choice choices[] = {named(Motion::fixed), named(Motion::kinematic), named(Motion::dynamic),
                                     named(Motion::character)};
    return json.choose("motion", choices).motion;
}

float read_up_to(const Json& json, int limit) {
    if (json.number() < 0 || json.scalar > limit) json.fail_expecting("a number from 0 to " + std::to_string(limit));
    return json.number();
}

Axes read_axes(const Json& json) {
    struct Choice {
        std::string_view name;
        bool Axes::*axis;
    };
    static constexpr Choice choices[] = {{"x", &Axes::x}, {"y", &Axes::y}, {"z", &Axes::z}};
    if (json.kind != Json::Kind::array) json.fail_expecting(R"(a list of axes, such as ["x", "z"])");
    Axes axes;
    for (const Json& name : json.array()) axes.*name.choose("axis", choices).axis = true;
    return axes;
}

/// As null counts as left out, a word has to stand for what follows from the shape.
bool is_auto(const Json& json) {
    return json.kind == Json::Kind::string && json.text == "auto";
}

template <int D>
std::optional<Vec<D>> read_center(const Json& json) {
    return is_auto(json) ? std::nullopt : std::optional(read_vector<D>(json));
}

template <int D>
std::optional<Turn<D>> read_inertia(const Json& json) {
    if (is_auto(json)) return std::nullopt;
    if constexpr (D == 2) {
        return read_positive(json);
    } else {
        const auto moments = json.array(3, "a moment for each axis, [x, y, z]");
        return Vec3{read_positive(moments[0]), read_positive(moments[1]), read_positive(moments[2])};
    }
}

template <int D>
CharacterDef<D> read_character(const Json& json) {
    CharacterDef<D> def;
    read_optional(json, "step_height", def.step_height, read_non_negative);
    read_optional(json, "max_slope", def.max_slope_degrees, [](const Json& slope) { return read_up_to(slope, 90); });
    read_optional(json, "snap", def.snap, read_non_negative);
    read_optional(json, "strength", def.strength, read_non_negative);
    read_optional(json, "up", def.up, read_direction<D>);
    read_optional(json, "keep_ground_velocity", def.keep_ground_velocity, read_boolean);
    read_optional(json, "braking", def.braking, read_non_negative);
    read_optional(json, "corner_correction", def.corner_correction, read_non_negative);
    read_optional(json, "floating", def.floating, read_boolean);
    read_optional(json, "immovable", def.immovable, read_boolean);
    return def;
}

/// A key that would have no effect most likely means that `motion` was forgotten.
template <int D>
void refuse_idle_keys(const Json& json, const BodyDef<D>& def) {
    if (def.motion != Motion::character) {
        for (const std::string_view key : character_keys)
            if (const Json* member = json.find(key)) member->fail("this needs \"motion\": \"character\"");
    }
    if (def.motion != Motion::fixed) return;
    const char* const cause = "a static body does not move; give it a \"motion\", such as \"kinematic\" or \"dynamic\"";
    if (def.velocity != Vec<D>{}) json.at("velocity").fail(cause);
    if (def.angular_velocity != Turn<D>{}) json.at("angular_velocity").fail(cause);
}

template <int D>
using Change = typename Cue<D>::Set::Change;

/// A change that calls a member of World with these arguments after the body.
template <int D, class... Parameters, class... Arguments>
Change<D> call(Result<> (World<D>::*member)(Body, Parameters...), const Arguments&... arguments) {
    return [member, arguments...](World<D>& world, Body body) { return (world.*member)(body, arguments...); };
}

template <int D>
Change<D> read_move_to(const Json& json) {
    json.allow_keys({"position", "rotation"});
    const bool moves = json.find("position"), turns = json.find("rotation");
    return [target = read_pose<D>(json), moves, turns](World<D>& world, Body body) {
        return world.move_to_pose(
            body, {moves ? target.position : world.position(body), turns ? target.rotation : world.rotation(body)});
    };
}

template <int D>
Change<D> read_tile_edit(const Json& json) {
    json.allow_keys({"column", "row", "kind"});
    const int column = json.at("column").count<int>(), row = json.at("row").count<int>();
    return call(&World<D>::set_tile, column, row, json.at("kind").count<std::uint16_t>());
}

template <int D>
Change<D> read_height_edit(const Json& json) {
    json.allow_keys({"column", "row", "height"});
    const int column = json.at("column").count<int>(), row = json.at("row").count<int>();
    return call(&World<D>::set_height, column, row, json.at("height").number());
}

template <int D>
Change<D> read_hole_edit(const Json& json) {
    json.allow_keys({"column", "row", "hole"});
    const int column = json.at("column").count<int>(), row = json.at("row").count<int>();
    return call(&World<D>::set_hole, column, row, json.at("hole").boolean());
}

template <int D>
std::vector<Pose<D>> read_poses(const Json& json) {
    return read_list(json, [](const Json& pose) {
        pose.allow_keys({"position", "rotation"});
        return read_pose<D>(pose);
    });
}

template <int D>
Change<D> read_role_edit(const Json& json, const SceneContext& context) {
    json.allow_keys({"part", "layer", "trigger"});
    return call(&World<D>::set_part_role, json.at("part").count<std::uint32_t>(), read_role(json, context));
}

/// An impulse or a force, which acts at the `point` of its `set` if there is one.
template <int D>
Change<D> read_push(const Json& json, const Json& set, Result<> (World<D>::*at_center)(Body, Vec<D>),
                    Result<> (World<D>::*at_point)(Body, Vec<D>, Vec<D>)) {
    const Vec<D> push = read_vector<D>(json);
    const Json* point = set.find("point");
    return point ? call(at_point, push, read_vector<D>(*point)) : call(at_center, push);
}

/// Whether there is room to resize, or a platform to drop through, shows only as the scene runs, and is no fault in it.
template <int D, class Attempt>
Change<D> attempt_on_character(const Attempt& attempt) {
    return [attempt](World<D>& world, Body body) -> Result<> {
        if (world.motion(body) != Motion::character) return Error{"the body is not a character"};
        attempt(world, body);
        return {};
    };
}

}  // namespace

float read_bounce(const Json& json) {
    return read_up_to(json, 1);
}

template <int D>
BodyDef<D> read_body(const Json& json, const SceneContext& context) {
    json.allow_keys({"name",
                     "shape",
                     "at",
                     "position",
                     "rotation",
                     "motion",
                     "velocity",
                     "angular_velocity",
                     "layer",
                     "trigger",
                     "one_way",
                     "mass",
                     "gravity_scale",
                     "bounce",
                     "friction",
                     "lock_rotation",
                     "lock_axes",
                     "center_of_mass",
                     "inertia",
                     "linear_damping",
                     "angular_damping",
                     "rolling_resistance",
                     "surface_velocity",
                     "enabled"},
                    character_keys);
    const Pose<D> pose = read_pose<D>(json);
    BodyDef<D> def{
        .shape = read_shape<D>(json.at("shape"), context), .position = pose.position, .rotation = pose.rotation};
    read_optional(json, "motion", def.motion, read_motion);
    read_optional(json, "velocity", def.velocity, read_vector<D>);
    read_optional(json, "angular_velocity", def.angular_velocity, read_turn<D>);
    read_optional(json, "walk", def.walk, read_vector<D>);
    read_optional(json, "layer", def.layer, [&](const Json& layer) { return read_layer(layer, context.layers); });
    read_optional(json, "trigger", def.trigger, read_boolean);
    read_optional(json, "one_way", def.one_way, read_boolean);
    read_optional(json, "mass", def.mass, read_positive);
    read_optional(json, "gravity_scale", def.gravity_scale, read_number);
    read_optional(json, "bounce", def.bounce, read_bounce);
    read_optional(json, "friction", def.friction, read_non_negative);
    read_optional(json, "lock_rotation", def.lock_rotation, read_boolean);
    read_optional(json, "lock_axes", def.lock_axes, read_axes);
    read_optional(json, "center_of_mass", def.center_of_mass, read_center<D>);
    read_optional(json, "inertia", def.inertia, read_inertia<D>);
    read_optional(json, "linear_damping", def.linear_damping, read_non_negative);
    read_optional(json, "angular_damping", def.angular_damping, read_non_negative);
    read_optional(json, "rolling_resistance", def.rolling_resistance, read_non_negative);
    read_optional(json, "surface_velocity", def.surface_velocity, read_vector<D>);
    read_optional(json, "enabled", def.enabled, read_boolean);
    def.character = read_character<D>(json);
    refuse_idle_keys(json, def);
    return def;
}

template <int D>
std::vector<Setting<D>> read_settings(const Json& json, const SceneContext& context) {
    using W = World<D>;
    std::vector<Setting<D>> settings;
    std::vector<std::string_view> keys;
    const auto on = [&](std::string_view key, const auto& read_change) {
        keys.push_back(key);
        if (const Json* member = json.find(key)) settings.push_back({member, read_change(*member)});
    };
    const auto plain = [&](std::string_view key, auto setter, const auto& read_value) {
        on(key, [&](const Json& value) { return call(setter, read_value(value)); });
    };
    const auto shape = [&](const Json& value) { return read_shape<D>(value, context); };

    plain("shape", &W::set_shape, shape);
    plain("motion", &W::set_motion, read_motion);
    plain("layer", &W::set_layer, [&](const Json& layer) { return read_layer(layer, context.layers); });
    plain("trigger", &W::set_trigger, read_boolean);
    plain("one_way", &W::set_one_way, read_boolean);
    plain("enabled", &W::set_enabled, read_boolean);
    plain("lock_rotation", &W::set_lock_rotation, read_boolean);
    plain("lock_axes", &W::set_lock_axes, read_axes);
    plain("position", &W::set_position, read_vector<D>);
    plain("rotation", &W::set_rotation, read_rotation<D>);
    plain("velocity", &W::set_velocity, read_vector<D>);
    plain("angular_velocity", &W::set_angular_velocity, read_turn<D>);
    plain("walk", &W::set_walk, read_vector<D>);
    plain("mass", &W::set_mass, read_positive);
    plain("gravity_scale", &W::set_gravity_scale, read_number);
    plain("bounce", &W::set_bounce, read_bounce);
    plain("friction", &W::set_friction, read_non_negative);
    plain("center_of_mass", &W::set_center_of_mass, read_center<D>);
    plain("inertia", &W::set_inertia, read_inertia<D>);
    plain("linear_damping", &W::set_linear_damping, read_non_negative);
    plain("angular_damping", &W::set_angular_damping, read_non_negative);
    plain("rolling_resistance", &W::set_rolling_resistance, read_non_negative);
    plain("surface_velocity", &W::set_surface_velocity, read_vector<D>);
    on("move_to", read_move_to<D>);
    on("tile", read_tile_edit<D>);
    on("height", read_height_edit<D>);
    on("hole", read_hole_edit<D>);
    plain("remove_part", &W::remove_part, [](const Json& part) { return part.count<std::uint32_t>(); });
    on("add_part", [&](const Json& value) -> Change<D> {
        return [part = read_part<D>(value, context)](W& world, Body body) {
            return Result<>(Error{world.add_part(body, part).error()});
        };
    });
    on("part_role", [&](const Json& value) { return read_role_edit<D>(value, context); });
    plain("part_poses", &W::set_part_poses, read_poses<D>);
    plain("move_parts_to", &W::move_parts_to, read_poses<D>);
    on("resize", [&](const Json& value) {
        return attempt_on_character<D>([to = shape(value)](W& world, Body body) { world.resize(body, to); });
    });
    on("drop_through", [](const Json& value) {
        return attempt_on_character<D>([wanted = value.boolean()](W& world, Body body) {
            if (wanted) static_cast<void>(world.drop_through(body));
        });
    });
    on("impulse", [&](const Json& value) { return read_push<D>(value, json, &W::apply_impulse, &W::apply_impulse); });
    on("force", [&](const Json& value) { return read_push<D>(value, json, &W::apply_force, &W::apply_force); });
    keys.emplace_back("point");
    plain("angular_impulse", &W::apply_angular_impulse, read_turn<D>);
    plain("torque", &W::apply_torque, read_turn<D>);
    json.allow_keys(keys);
    if (const Json* point = json.find("point"); point && !json.find("impulse") && !json.find("force"))
        point->fail(R"(this needs an "impulse" or a "force")");
    return settings;
}

template BodyDef2 read_body<2>(const Json&, const SceneContext&);
template BodyDef3 read_body<3>(const Json&, const SceneContext&);
template std::vector<Setting<2>> read_settings<2>(const Json&, const SceneContext&);
template std::vector<Setting<3>> read_settings<3>(const Json&, const SceneContext&);

}  // namespace graze::io
