// Debug drawing: shapes and worlds as lines, for any renderer.
#pragma once

#include <cstdint>
#include <optional>

#include "graze/world.hpp"

namespace graze {

/// What a line shows.
enum class LineKind : std::uint8_t {
    solid,
    one_way,  ///< The outline of a one-way body or tile.
    trigger,
    seam,  ///< Between flush pieces of one shape: flat triangles, tiles, a polygon's parts. Also a plane's hatching.
    bounds,
    contact,
    velocity,
};

/// One line for your renderer to draw.
template <int D>
struct Line {
    Vec<D> from{}, to{};
    std::uint32_t color = 0;  ///< A suggestion, as 0xRRGGBBAA.
    LineKind kind = LineKind::solid;
    Body body{};  ///< No body, where there is no world. For a contact, its `a`.
};
using Line2 = Line<2>;
using Line3 = Line<3>;

/// Takes the lines, one at a time. It must not change the world that is being drawn.
template <int D>
using LineSink = Callback<void(const Line<D>&)>;

/// Lengths that are left out are scaled by the world's `unit`.
template <int D>
struct DrawOptions {
    bool solids = true;
    bool triggers = true;
    bool seams = true;
    bool contacts = true;  ///< A cross at each solid contact, with its normal.
    bool bounds = false;
    bool velocities = false;  ///< How far each body goes in a quarter of a second.
    bool disabled = false;    ///< Whether disabled bodies are drawn too.

    Layers layers = all_layers;       ///< A contact is drawn if either of its bodies is on one of these.
    std::optional<Aabb<D>> region{};  ///< Lines are cut to this box, and what is outside it is not visited.

    int segments = 32;                  ///< In a full circle, 4 to 4096.
    std::optional<float> mark_size{};   ///< The length of a contact's normal (0.25).
    std::optional<float> plane_size{};  ///< The width of the patch that stands for a plane (40).
};
using DrawOptions2 = DrawOptions<2>;
using DrawOptions3 = DrawOptions<3>;

/// A world's bodies in order of index, then its contacts as of the last step.
Result<> draw(const World2& world, const LineSink<2>& sink, const DrawOptions2& options = {});
Result<> draw(const World3& world, const LineSink<3>& sink, const DrawOptions3& options = {});

/// One shape, with no world.
Result<> draw(const Placed2& shape, const LineSink<2>& sink, const DrawOptions2& options = {});
Result<> draw(const Placed3& shape, const LineSink<3>& sink, const DrawOptions3& options = {});

/// The answer of a query: a cross at each of its points, the gap between them, and the normal.
Result<> draw(const Contact2& contact, const LineSink<2>& sink, const DrawOptions2& options = {});
Result<> draw(const Contact3& contact, const LineSink<3>& sink, const DrawOptions3& options = {});

}  // namespace graze
