// What a Tiled map draws on: its tilesets and templates. Each is read once.
#pragma once

#include <map>

#include "io/tiled/project.hpp"

namespace graze::io::tiled {

struct Template;

/// An object as written, with its template's values filled in.
struct Object {
    std::string name, type;
    DVec2 position{}, size{};
    double degrees = 0;
    std::optional<Figure::Kind> kind = Figure::Kind::box;  ///< None for a point or a text.
    std::vector<DVec2> points;
    Properties properties;
    std::uint32_t gid = 0;
    const Template* gid_from = nullptr;  ///< Whose tileset the gid counts in, if not the map's.
    const Json* source = nullptr;

    /// Measured from the position, before the turn. None if it has no extent.
    std::optional<Figure> figure() const;
};

struct Template {
    Object object;
    std::optional<Element> tileset;
    std::filesystem::path folder;
};

struct TileDef {
    struct Collider {
        Object object;
        Figure figure;  ///< In the pixels of the tile's image.
    };

    std::string type;
    Properties own_properties, properties;  ///< Without and with the defaults of its class.
    DVec2 size{};
    std::vector<Collider> colliders;
};

struct Tileset {
    std::string name, type;
    Properties properties;
    DVec2 offset{};
    DVec2 anchor{0, 1};  ///< Where a tile object's position lies in its box, from 0 to 1.
    bool fills_cell = false, keeps_aspect = false;
    bool marks_solids = false;
    std::optional<DVec2> isometric_grid;  ///< The size of the diamond on which its tiles' shapes are drawn.
    TileDef plain;                        ///< For the tiles that have no entry.
    std::map<std::uint32_t, TileDef> tiles;
};

/// A tile as a layer or an object uses it.
struct UsedTile {
    const Tileset& tileset;
    const TileDef& def;
    std::uint32_t gid;  ///< With its flips.

    /// From the pixels of the image to a box of this size, whose top left corner is the origin.
    Affine<2> drawn_in(const DVec2& size) const;
};

class Library {
public:
    Library(Project& project, Sources& sources, Plan& plan) : project_(project), sources_(sources), plan_(plan) {}

    /// Gids count in the tilesets of this map from now on.
    void use_tilesets(const Element& map, const std::filesystem::path& folder);
    /// Its properties are its own and its template's.
    Object read_object(const Element& element, const std::filesystem::path& folder);
    /// None for an empty cell. `source` takes the blame for a gid that is in no tileset.
    std::optional<UsedTile> tile(std::uint32_t gid, const Template* gid_from, const Json& source);

private:
    const Tileset& tileset(const Element& reference, const std::filesystem::path& folder);
    Tileset read_tileset(const Element& element, const std::filesystem::path& folder);
    TileDef read_tile(const Element& element, const Tileset& set, const std::filesystem::path& folder);
    const Template& object_template(const Json& name, const std::filesystem::path& folder);
    void overlay(Object& object, const Element& element);

    Project& project_;
    Sources& sources_;
    Plan& plan_;
    std::map<std::uint32_t, const Tileset*> by_first_gid_;
    std::map<const Json*, Tileset> tilesets_;
    std::map<const Json*, Template> templates_;
};

/// "map", "tileset", "template" or "world", if the file says.
std::string_view kind_of_file(const Sources::Source& source);

}  // namespace graze::io::tiled
