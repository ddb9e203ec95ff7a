// Pictures of a world. docs/pictures.md shows what they look like.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "graze/io/loaded.hpp"
#include "graze/io/trails.hpp"

namespace graze::io {

/// What a picture shows beside the solid bodies.
struct ViewParts {
    bool triggers = true;
    bool paths = true;
    bool ghosts = true;  ///< Faint copies of a body along its path.
    bool contacts = true;
    bool impacts = true;
    bool rays = true;
    bool labels = true;
    bool grid = true;
    bool caption = true;  ///< The title, the legend and the scale.
    bool seams = false;   ///< The edges of every triangle and tile.
    bool bounds = false;
};

/// A 3D picture's point of view. What is left out is chosen to suit the world.
struct ViewCamera {
    std::optional<float> yaw_degrees{};    ///< Round `up`. At 0 it looks along -z, or along +y if z is up.
    std::optional<float> pitch_degrees{};  ///< Above the horizon, -90 to 90.
    /// The vertical field of view, 1 to 170. With 0, and no `eye`, there is no perspective.
    std::optional<float> fov_degrees{};
    std::optional<Vec3> eye{};     ///< Puts the camera here, in place of yaw, pitch and framing.
    std::optional<Vec3> target{};  ///< What `eye` looks at.
    /// Static geometry above this height along `up` is left out. With `unlimited` nothing is, and by default a roof.
    std::optional<float> cut{};
};

/// A named place, such as a level's spawn point.
template <int D>
struct Landmark {
    std::string name;
    Vec<D> position;
};

/// The size, the contents and the framing of a picture.
template <int D>
struct ViewOptions {
    int width = 1600;  ///< In pixels, 64 to 8192.
    int height = 0;    ///< The same, or 0 to suit the world.
    std::string title{}, subtitle{};
    ViewParts show{};
    Layers layers = all_layers;
    std::vector<Body> hide{};
    std::vector<Landmark<D>> landmarks{};

    std::vector<Body> focus{};        ///< Frames these bodies and their paths.
    std::optional<Aabb<D>> region{};  ///< Frames this box.
    bool whole = false;  ///< Frames all of a level, also where the action or the detail fills little of it.
    float zoom = 1;
    ViewCamera camera{};

    int samples = 2;  ///< Along each side of a pixel in 3D, 1 to 4.
    int threads = 0;  ///< 0 is one for each core. The picture does not depend on it.
    /// A TrueType or OpenType file. By default DejaVu Sans is used, or what the system has in its place.
    std::filesystem::path font{};
};

/// The bytes of a PNG file. A 3D world is drawn with its own rays.
Loaded<std::vector<std::byte>> view_png(const World2& world, const ViewOptions<2>& options = {},
                                        const Trails2& trails = {});
Loaded<std::vector<std::byte>> view_png(const World3& world, const ViewOptions<3>& options = {},
                                        const Trails3& trails = {});

/// The text of an SVG file.
Loaded<std::string> view_svg(const World2& world, const ViewOptions<2>& options = {}, const Trails2& trails = {});

}  // namespace graze::io
