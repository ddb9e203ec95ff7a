#include "collide/solid_mesh.hpp"

#include "base/assert.hpp"
#include "collide/contact.hpp"
#include "collide/seams.hpp"
#include "convex/core.hpp"
#include "shape/blended_compound.hpp"
#include "shape/mesh.hpp"

namespace graze::detail {

namespace {

template <int D>
SolidMesh<D> part_of(const ShapeAt<D>& at, std::uint32_t part) {
    const std::uint32_t material = ShapeAccess::data(at.shape).material;
    if (at.shape.kind() != ShapeKind::compound) return {at, {0, 0, material}};
    const Shape<D>& shape = rig_of(at.shape).parts[part].shape;
    const std::uint32_t own = ShapeAccess::data(shape).material;
    return {{shape, at.frame.to_world(frame_of_part(at.shape, part))}, {part, 0, own != 0 ? own : material}};
}

// A half-space has no middle, and needs none: if it meets the inside of a mesh, it meets the surface.
template <int D>
bool has_middle_in(const SolidMesh<D>& solid, const Convex<D>& piece) {
    if (piece.core == Core::half_space) return false;
    const DVec<D> middle = center_of(piece);
    // With its middle on the surface, a piece overlaps if it has any thickness.
    const auto is_on_surface = [&] { return nearest_piece(solid.at, middle, rounding_of(solid.at, middle)).found; };
    return is_sheet(piece) ? solid.encloses(middle) && !is_on_surface() : solid.encloses(middle) || is_on_surface();
}

// `visit(solid, piece)` returns false to pass over the rest of that mesh.
template <int D, class Visit>
void for_each_piece_inside(const ShapeAt<D>& holder, const ShapeAt<D>& other, const Visit& visit) {
    for_each_solid_mesh(holder, [&](const SolidMesh<D>& solid) {
        for_each_piece(other.shape, other.frame, bounds_of(solid.at.shape, solid.at.frame),
                       [&](const Convex<D>& piece) { return !has_middle_in(solid, piece) || visit(solid, piece); });
    });
}

// Where a piece that moves along `normal` last touches a triangle. False if it never does.
template <int D>
bool find_parting(const Convex<D>& triangle, const Convex<D>& piece, const DVec<D>& normal, Gap<D>& gap) {
    const double clear = -separation(triangle, piece, normal);
    Touch<D> touch;
    if (clear < 0 || !cast(translated(piece, normal * clear), normal * -clear, triangle, 0, 1, touch)) return false;
    gap = {clear * (touch.fraction - 1), normal, touch.point_b};
    return true;
}

// The outward normal of a triangle, whose winding says nothing. It is tried at the middle, clear of any edge.
template <int D>
DVec<D> way_off(const SolidMesh<D>& solid, const Convex<D>& triangle, const DVec<D>& fallback, double step) {
    const DVec<D> normal = normalize_or(facet_normal(triangle), fallback);
    return solid.encloses(center_of(triangle) + normal * step) ? -normal : normal;
}

// From the mesh towards the piece, which leaves towards the point of the surface that is nearest to its middle. It is
// out at its last touch on that way, so both points are on their shapes. Touches beyond the plane of that point are
// with another wall of a concave mesh, and do not count.
template <int D>
NearestPair<D> way_out(const SolidMesh<D>& solid, const Convex<D>& piece) {
    const DVec<D> middle = center_of(piece);
    const NearestPair<D> nearest = nearest_piece(solid.at, middle, infinity);
    GRAZE_ASSERT(nearest.found);
    const auto& [distance, outward, point] = nearest.gap;

    const double step = 4 * rounding_of(solid.at, middle);
    const DVec<D> normal = distance > step ? -outward : way_off(solid, nearest.a, outward, step);

    NearestPair<D> last(infinity);
    Gap<D> gap;
    if (!find_parting(nearest.a, piece, normal, gap)) gap = {dot(middle - point, normal), normal, point};
    last.keep_if_nearer(nearest.a, piece, gap);
    if (const double furthest = dot(point, normal) + extent(piece, -normal); furthest + gap.distance > step) {
        const Bounds<D> way = bounds_of(translated(piece, normal * -gap.distance))
                                  .joined(bounds_of(translated(piece, normal * furthest)));
        for_each_piece(solid.at.shape, solid.at.frame, way.grown(step), [&](const Convex<D>& triangle) {
            if (separation(triangle, piece, normal) <= last.gap.distance + step &&
                find_parting(triangle, piece, normal, gap) && furthest + gap.distance >= -step)
                last.keep_if_nearer(triangle, piece, gap);
            return true;
        });
    }
    last.a.piece.part = solid.owner.part;
    if (last.a.piece.material == 0) last.a.piece.material = solid.owner.material;
    return last;
}

}  // namespace

template <int D>
bool SolidMesh<D>::encloses(const DVec<D>& point) const {
    if constexpr (D == 3) {
        const DVec3 local = at.frame.to_local(point), scale = size_of<3>(ShapeAccess::data(at.shape));
        const DVec3 unscaled = per_axis<3>([&](int i) { return local[i] / scale[i]; });
        const auto& mesh = geometry_of<MeshGeometry>(at.shape);
        return mesh.bounds.contains({unscaled, unscaled}) && mesh.encloses(narrow(unscaled));
    } else {
        return false;
    }
}

template <int D>
void for_each_solid_mesh(const ShapeAt<D>& at, std::type_identity_t<FunctionRef<void(const SolidMesh<D>&)>> visit) {
    if (!has_solid_mesh(at.shape)) return;
    if (at.shape.kind() != ShapeKind::compound) return visit(part_of(at, 0));
    for (const std::uint32_t part : rig_of(at.shape).solid_meshes)
        if (rig_of(at.shape).shows(ShapeAccess::data(at.shape), part)) visit(part_of(at, part));
}

template <int D>
bool is_solid_mesh_part(const ShapeAt<D>& at, std::uint32_t part) {
    return has_solid_mesh(at.shape) && has_solid_mesh(part_of(at, part).at.shape);
}

template <int D>
bool part_encloses(const ShapeAt<D>& at, std::uint32_t part, const DVec<D>& point) {
    return is_solid_mesh_part(at, part) && part_of(at, part).encloses(point);
}

template <int D>
bool has_enclosed_piece(const ShapeAt<D>& a, const ShapeAt<D>& b) {
    bool found = false;
    const auto stop = [&](const SolidMesh<D>& /*solid*/, const Convex<D>& /*piece*/) { return !(found = true); };
    for_each_piece_inside(a, b, stop);
    if (!found) for_each_piece_inside(b, a, stop);
    return found;
}

template <int D>
void for_each_enclosed_pair(
    const ShapeAt<D>& a, const ShapeAt<D>& b,
    std::type_identity_t<FunctionRef<void(const Convex<D>&, const Convex<D>&, const Gap<D>&)>> visit) {
    for_each_piece_inside(a, b, [&](const SolidMesh<D>& solid, const Convex<D>& piece) {
        const NearestPair<D> pair = way_out(solid, piece);
        visit(pair.a, piece, pair.gap);
        return true;
    });
    for_each_piece_inside(b, a, [&](const SolidMesh<D>& solid, const Convex<D>& piece) {
        const NearestPair<D> pair = way_out(solid, piece);
        visit(piece, pair.a, {pair.gap.distance, -pair.gap.normal, pair.gap.point_b()});
        return true;
    });
}

template <int D>
bool is_enclosed_pair(const ShapeAt<D>& a, const Convex<D>& piece_a, const ShapeAt<D>& b, const Convex<D>& piece_b) {
    const auto holds = [](const ShapeAt<D>& holder, const Convex<D>& surface, const Convex<D>& piece) {
        return is_solid_mesh_part(holder, surface.piece.part) &&
               has_middle_in(part_of(holder, surface.piece.part), piece);
    };
    return holds(a, piece_a, piece_b) || holds(b, piece_b, piece_a);
}

#define GRAZE_INSTANTIATE(D)                                                                                    \
    template struct SolidMesh<D>;                                                                               \
    template void for_each_solid_mesh(const ShapeAt<D>&, FunctionRef<void(const SolidMesh<D>&)>);               \
    template bool is_solid_mesh_part(const ShapeAt<D>&, std::uint32_t);                                         \
    template bool part_encloses(const ShapeAt<D>&, std::uint32_t, const DVec<D>&);                              \
    template bool has_enclosed_piece(const ShapeAt<D>&, const ShapeAt<D>&);                                     \
    template void for_each_enclosed_pair(const ShapeAt<D>&, const ShapeAt<D>&,                                  \
                                         FunctionRef<void(const Convex<D>&, const Convex<D>&, const Gap<D>&)>); \
    template bool is_enclosed_pair(const ShapeAt<D>&, const Convex<D>&, const ShapeAt<D>&, const Convex<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
