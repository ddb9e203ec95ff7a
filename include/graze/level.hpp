// Levels: bodies for a world, and what else the designer placed. graze::io reads them from Tiled, LDtk and model files.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "graze/world.hpp"

namespace graze {

/// A value that the designer set. A member of a nested value is named "stats.health", and an item of a list "path[0]".
struct Property {
    /// Colours, files and references to objects are text.
    using Value = std::variant<bool, double, std::string, Vec2>;

    std::string name{};
    Value value{};

    friend bool operator==(const Property&, const Property&) = default;
};

/// Each getter answers with the fallback if there is no property of that name and type.
struct Properties {
    std::vector<Property> all{};

    /// The property of this name, or null.
    const Property* find(std::string_view name) const;
    /// Its value, by type.
    bool flag(std::string_view name, bool fallback = false) const;
    float number(std::string_view name, float fallback = 0) const;
    int integer(std::string_view name, int fallback = 0) const;  ///< A number that is whole, and fits.
    std::string_view text(std::string_view name, std::string_view fallback = {}) const;
    Vec2 point(std::string_view name, Vec2 fallback = {}) const;
};

/// Stands for no object, where a place in Level::objects is expected.
inline constexpr std::uint32_t no_object = 0xFFFFFFFF;

/// Something that the designer placed, whether or not it is a body: a Tiled object, an LDtk entity, a model's node, or
/// a layer that holds others. Everything is in the level's coordinates.
template <int D>
struct LevelObject {
    std::string name{};
    std::string type{};                ///< A Tiled class, or the kind of an LDtk entity.
    std::string id{};                  ///< The editor's, as properties that refer to the object give it.
    std::uint32_t parent = no_object;  ///< The layer or node that holds it, which comes earlier in Level::objects.
    bool is_layer = false;             ///< A layer, a group of layers, or one level of an LDtk world.
    Vec<D> position{};                 ///< Of its pivot.
    Rotation<D> rotation{};
    Aabb<D> bounds{};              ///< For a point, just the position.
    std::vector<Vec<D>> points{};  ///< The corners of a polygon or a polyline.
    Properties properties{};

    /// The middle of the bounds.
    Vec<D> center() const;
};
using LevelObject2 = LevelObject<2>;
using LevelObject3 = LevelObject<3>;

/// The collision layer of one part of a compound.
struct PartLayer {
    std::uint32_t part = 0;
    std::string layer{};

    friend bool operator==(const PartLayer&, const PartLayer&) = default;
};

/// Two collision layers, by name; empty for the default one.
struct LayerPair {
    std::string first{}, second{};

    friend bool operator==(const LayerPair&, const LayerPair&) = default;
};

/// What World::set_material takes.
struct LevelMaterial {
    std::uint32_t id = 0;
    MaterialDef def{};
};

/// A body of a level, yet to be added to a world.
template <int D>
struct LevelBody {
    std::string name{};                ///< Unique in the level.
    std::string layer{};               ///< The name of its collision layer; empty for the default one.
    BodyDef<D> def{};                  ///< Its `name` and `layer` are not used.
    std::uint32_t object = no_object;  ///< What it was made from.
    /// The parts of a compound that are on another layer than their body.
    std::vector<PartLayer> part_layers{};
};
using LevelBody2 = LevelBody<2>;
using LevelBody3 = LevelBody<3>;
/** @cond */
// Without this, GCC 12 crashes on a LevelBody that is written inside the braces of a Level.
static_assert(std::is_same_v<decltype(noexcept(LevelBody2{}) && noexcept(LevelBody3{})), bool>);
/** @endcond */

/// What became of a layer of a file, or of some of the things in it, and why.
struct LevelRuling {
    std::string layer{};                ///< Empty in a model.
    std::vector<std::string> things{};  ///< The values, classes or nodes that it is about; none for a whole layer.
    std::string outcome{};              ///< "solid", "one_way", "dynamic", "trigger", "none" or "undecided".
    std::string rule{};                 ///< In words.
    bool also_unnamed = false;          ///< Beside `things`, it is about tiles or objects that have no class.
};

/// Where a file does not say whether a thing is solid, and may be read all the same, its body is disabled and on this
/// collision layer.
inline constexpr std::string_view undecided_layer = "undecided";

/// Where Level::add_to puts a level.
template <int D>
struct LevelPlacement {
    Vec<D> offset{};
    std::string prefix{};  ///< Goes before every body's name, so that one world can hold a level twice.
};
using LevelPlacement2 = LevelPlacement<2>;
using LevelPlacement3 = LevelPlacement<3>;

namespace detail {
template <int D>
inline constexpr Vec<D> y_axis{0, 1};
template <>
inline constexpr Vec<3> y_axis<3>{0, 1, 0};
}  // namespace detail

/// Plain data: change it as you like before adding it to a world. Copies share their geometry.
template <int D>
struct Level {
    std::vector<LevelBody<D>> bodies{};
    std::vector<LevelObject<D>> objects{};
    Properties properties{};
    std::vector<std::string> material_names{};  ///< By the id that hits report.
    Vec<D> up = detail::y_axis<D>;              ///< For WorldDef::up: -y in a map from Tiled or LDtk.
    float unit = 1;                             ///< For WorldDef::unit: what the file says, or the height of a tile.
    std::vector<LayerPair> ignored_layers{};    ///< They pass through each other.
    std::vector<LevelMaterial> materials{};     ///< The surfaces of parts that differ from the rest of their body.

    // What the reader has to say of the file. These two are not baked.
    std::vector<LevelRuling> rulings{};
    std::vector<std::string> left_out{};  ///< What the file has and graze has not, such as joints.

    /// For a world with the level's `up` and `unit`: `World2 world{level.world_def({0, 900})}`.
    WorldDef<D> world_def(Vec<D> gravity = {}) const { return {.gravity = gravity, .up = up, .unit = unit}; }

    /// Adds every body, and sets the ignored layers and the materials; or does none of that.
    Result<> add_to(World<D>& world, const LevelPlacement<D>& placement = {}) const;
    /// The same, and fills `out` with their handles in the order of `bodies`.
    Result<> add_to(World<D>& world, std::vector<Body>& out, const LevelPlacement<D>& placement = {}) const;

    /// The first object of this name; failing that, of this type, then of this id, then a layer of this name; or null.
    const LevelObject<D>* find(std::string_view name) const;
    /// Every object, but for layers, whose name or type this is.
    std::vector<const LevelObject<D>*> find_all(std::string_view name) const;
    /// The id of the material of this name.
    std::optional<std::uint32_t> material(std::string_view name) const;
    /// The name of the material that a hit reports; empty if there is none.
    std::string_view material_name(std::uint32_t id) const;

    /// The first body that `add_to` made of one of `objects`, given the same prefix; no body if it is not in the world.
    Body body_of(const LevelObject<D>& object, const World<D>& world, std::string_view prefix = {}) const;
    /// The object that a body was made of, or null. It looks through the level's bodies, by name.
    const LevelObject<D>* object_of(Body body, const World<D>& world, std::string_view prefix = {}) const;
};
using Level2 = Level<2>;
using Level3 = Level<3>;
/// A level of either dimension.
using AnyLevel = std::variant<Level2, Level3>;

}  // namespace graze
