#include "base/float_mode.hpp"
#include "graze/geometry.hpp"
#include "math/blend.hpp"
#include "shape/chain.hpp"
#include "shape/compound.hpp"
#include "shape/pieces.hpp"
#include "shape/polygon.hpp"
#include "shape/tessellate.hpp"
#include "shape/tiles.hpp"

namespace graze {

using namespace detail;

namespace {

template <int D>
Result<ShapeInfo<D>> read_info(const Shape<D>& shape) {
    const StandardFloatMode mode;
    if (!shape) return Error{shape.error()};
    const ShapeData& data = ShapeAccess::data(shape);
    const DVec<D> size = size_of<D>(data);
    ShapeInfo<D> info{.kind = data.kind,
                      .material = data.material,
                      .radius = data.radius,
                      .solid = data.kind == ShapeKind::mesh && has_solid_mesh(shape),
                      .one_sided = is_one_sided(shape),
                      .hash = hash_of(shape)};
    if (data.kind >= ShapeKind::capsule && data.kind <= ShapeKind::tapered_cylinder)
        info.height = narrow(2 * (size[1] + widen(data.radius)));
    switch (data.kind) {
        case ShapeKind::box: info.size = narrow(size * 2); break;
        case ShapeKind::plane: info.normal = narrow(size / length(size)); break;
        case ShapeKind::cylinder: info.radius = info.top_radius = data.size[0]; break;
        case ShapeKind::tapered_cylinder: info.radius = data.size[0], info.top_radius = data.size[2]; break;
        case ShapeKind::capsule:
        case ShapeKind::tapered_capsule:
            info.radius = data.radius + max_of(data.size[0], 0.0f);
            info.top_radius = data.radius + max_of(-data.size[0], 0.0f);
            break;
        default: break;
    }
    return info;
}

template <int D>
Result<> read_points(const Shape<D>& shape, std::vector<Vec<D>>& out) {
    const StandardFloatMode mode;
    if (!shape) return Error{shape.error()};
    if (shape.kind() == ShapeKind::convex) {
        out.clear();
        for (const DVec<D>& corner : geometry_of<HullGeometry<D>>(shape).hull.vertices)
            out.push_back(narrow(multiply(corner, size_of<D>(ShapeAccess::data(shape)))));
        return {};
    }
    if constexpr (D == 2)
        if (shape.kind() == ShapeKind::polygon || shape.kind() == ShapeKind::chain) {
            const Array<Vec2>& points = shape.kind() == ShapeKind::chain ? geometry_of<ChainGeometry>(shape).points
                                                                         : geometry_of<PolygonGeometry>(shape).points;
            out.assign(points.begin(), points.end());
            return {};
        }
    return Error{"the shape is not a hull, a polygon or a chain"};
}

template <int D>
Result<> read_parts(const Shape<D>& compound, std::vector<CompoundPart<D>>& out) {
    const StandardFloatMode mode;
    if (compound.kind() != ShapeKind::compound)
        return Error{compound ? "the shape is not a compound" : compound.error()};
    const Shape<D> kept = compound;  // NOLINT(performance-unnecessary-copy-initialization): it may be in `out`
    out.clear();
    for (const Part<D>& part : geometry_of<CompoundGeometry<D>>(kept).parts) {
        const Pose<D> pose = pose_of(part.frame);
        out.push_back({{part.shape, pose.position, pose.rotation}, part.role});
    }
    return {};
}

template <int D>
Result<> read_triangles(const Placed<D>& placed, std::vector<Face<D>>& out, const TriangleOptions<D>& options) {
    const StandardFloatMode mode;
    if (!placed.shape) return Error{placed.shape.error()};
    for (const char* fault : {fault_of_pose<D>(placed.position, placed.rotation), fault_of(options)})
        if (fault) return Error{fault};
    if (!options.region && has_plane(placed.shape)) return Error{"a plane has no end, so it needs a region"};
    out.clear();
    tessellate<D>(placed.shape, frame_of<D>(placed.position, placed.rotation), options,
                  [&](const Face<D>& face) { out.push_back(face); });
    return {};
}

}  // namespace

#define GRAZE_DEFINE(D)                                                                                        \
    Result<ShapeInfo<D>> info_of(const Shape<D>& shape) {                                                      \
        return read_info(shape);                                                                               \
    }                                                                                                          \
    Result<> points_of(const Shape<D>& shape, std::vector<Vec<D>>& out) {                                      \
        return read_points(shape, out);                                                                        \
    }                                                                                                          \
    Result<> parts_of(const Shape<D>& compound, std::vector<CompoundPart<D>>& out) {                           \
        return read_parts(compound, out);                                                                      \
    }                                                                                                          \
    Result<> triangles(const Placed<D>& shape, std::vector<Face<D>>& out, const TriangleOptions<D>& options) { \
        return read_triangles(shape, out, options);                                                            \
    }
GRAZE_DEFINE(2)
GRAZE_DEFINE(3)
#undef GRAZE_DEFINE

Result<Tile> tile_of(const Shape2& tiles, std::uint16_t kind) {
    if (const Result<Grid> grid = grid_of(tiles); !grid) return Error{grid.error()};
    const Array<TileKind>& kinds = geometry_of<TilesGeometry>(tiles).kinds->list;
    if (kind == 0 || kind > kinds.size()) return Error{"the tile map has no tile of this kind"};
    return kinds[kind - 1].tile();
}

}  // namespace graze
