#include "shape/pieces.hpp"

#include "base/assert.hpp"
#include "base/hash.hpp"
#include "base/min_max.hpp"
#include "shape/blended_compound.hpp"
#include "shape/chain.hpp"
#include "shape/heightfield.hpp"
#include "shape/mesh.hpp"
#include "shape/polygon.hpp"
#include "shape/tiles.hpp"

namespace graze::detail {

template <int D>
Bounds<D> bounds_of_other(const Shape<D>& shape, const Frame<D>& frame) {
    if (is_one_piece(shape)) return bounds_of(only_piece(shape, frame));
    if (const ShapeData& data = ShapeAccess::data(shape); (data.traits & trait::one_part) != 0)
        return bounds_of(rig_of(shape).parts[data.shown].shape, frame.to_world(frame_of_part(shape, data.shown)));
    if (has_plane(shape)) {  // turning a box with no end would fill all space
        Bounds<D> all = Bounds<D>::empty();
        const Array<Part<D>>& parts = rig_of(shape).parts;
        for (std::uint32_t i = 0; i < parts.size(); ++i)
            all = all.joined(bounds_of(parts[i].shape, frame.to_world(frame_of_part(shape, i))));
        return all;
    }
    const Bounds<D>& local = geometry_of<GeometryFacts<D>>(shape).bounds;
    const DVec<D> scale = size_of<D>(ShapeAccess::data(shape));
    const Bounds<D> box = bounds_in_world<D>({multiply(local.min, scale), multiply(local.max, scale)}, frame);
    const Bounds<D> ball = Bounds<D>::around(frame.origin, splat<D>(outer_radius(shape) * (1 + 0x1p-40)));
    return {highest(box.min, ball.min), lowest(box.max, ball.max)};
}

template <int D>
std::uint64_t hash_of(const Shape<D>& shape) {
    const ShapeData& data = ShapeAccess::data(shape);
    Hasher hasher;
    hasher.add(std::uint64_t{data.traits} << 40 | std::uint64_t{data.material} << 8 |
               static_cast<std::uint8_t>(data.kind));
    for (int i = 0; i < D; ++i) hasher.add_float(data.size[i]);
    hasher.add_float(data.radius);
    if (data.geometry) hasher.add(geometry_of<GeometryFacts<D>>(shape).hash);
    return hasher.value();
}

namespace {

// Cuts off what cannot matter of a box that dwarfs the shape, such as a plane's: turned, it would swallow everything.
template <int D>
Bounds<D> trimmed(const Probe<D>& probe, double limit, Bounds<D> region) {
    if (probe.reach == Reach::cast) region = region.swept(probe.direction * -min_of(limit, beyond));
    const Bounds<D>& box = probe.box;
    return {highest(box.min, lowest(region.min, box.max)), lowest(box.max, highest(region.max, box.min))};
}

template <int D>
Probe<D> local_probe(const Shape<D>& shape, const Frame<D>& frame, const Probe<D>& probe, double limit) {
    const double size = finite_radius(shape);
    const bool dwarfs = !has_plane(shape) && largest_component(probe.box.half()) > size;
    const Bounds<D> box = dwarfs ? trimmed(probe, limit, bounds_of_other(shape, frame)) : probe.box;

    const DVec<D> center = box.center(), half = box.half();
    const double slack =
        0x1p-40 * (largest_component(center) + largest_component(half) + largest_component(frame.origin) + size);
    const DVec<D> local_half = per_axis<D>([&](int i) { return dot(absolute(frame.basis.axis[i]), half) + slack; });
    return {probe.reach, Bounds<D>::around(frame.to_local(center), local_half), frame.basis.to_local(probe.direction)};
}

template <int D>
GRAZE_INLINE double search_geometry(const Shape<D>& shape, const Frame<D>& frame, const Probe<D>& probe, double limit,
                                    PieceVisit<D> visit, Piece owner) {
    const ShapeData& data = ShapeAccess::data(shape);
    if constexpr (D == 3)
        if (data.kind == ShapeKind::mesh && probe.reach == Reach::cast && probe.piece != nullptr &&
            probe.piece->core != Core::half_space)
            return geometry_of<MeshGeometry>(shape).sweep(probe, Placement(frame, data.size), limit, visit, owner);
    const Search<D> search{probe, local_probe(shape, frame, probe, limit), frame, owner, visit};
    if (geometry_of<GeometryFacts<D>>(shape).is_blended)
        return geometry_of<BlendedCompound<D>>(shape).search(search, data, limit);
    if (data.kind == ShapeKind::compound) return geometry_of<CompoundGeometry<D>>(shape).search(search, data, limit);
    if constexpr (D == 2) {
        if (data.kind == ShapeKind::tiles) return geometry_of<TilesGeometry>(shape).search(search, limit);
        if (data.kind == ShapeKind::chain) return geometry_of<ChainGeometry>(shape).search(search, limit);
        return geometry_of<PolygonGeometry>(shape).search(search, limit);
    } else {
        if (data.kind == ShapeKind::mesh) return geometry_of<MeshGeometry>(shape).search(search, data, limit);
        return geometry_of<HeightfieldGeometry>(shape).search(search, limit);
    }
}

}  // namespace

template <int D>
double search_pieces(const Shape<D>& shape, const Frame<D>& frame, const Probe<D>& probe, double limit,
                     std::type_identity_t<PieceVisit<D>> visit, Piece owner) {
    GRAZE_ASSERT(shape && is_finite(frame.origin));
    const ShapeData& data = ShapeAccess::data(shape);
    if (data.material != 0) owner.material = data.material;
    if (is_one_piece(shape)) {
        Convex<D> piece = only_piece(shape, frame);
        piece.piece = owner;
        return visit(piece);
    }
    if (!is_one_sided(shape) || !has_sides(shape)) [[likely]]
        return search_geometry<D>(shape, frame, probe, limit, visit, owner);
    const auto with_front = [&, front = front_of(shape)](Convex<D> piece) {
        piece.front = front;
        return visit(piece);
    };
    return search_geometry<D>(shape, frame, probe, limit, with_front, owner);
}

#define GRAZE_INSTANTIATE(D)                                              \
    template Bounds<D> bounds_of_other(const Shape<D>&, const Frame<D>&); \
    template std::uint64_t hash_of(const Shape<D>&);                      \
    template double search_pieces(const Shape<D>&, const Frame<D>&, const Probe<D>&, double, PieceVisit<D>, Piece);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
