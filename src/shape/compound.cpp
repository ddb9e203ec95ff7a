#include "shape/compound.hpp"

#include "base/assert.hpp"
#include "base/float_mode.hpp"
#include "base/hash.hpp"
#include "base/min_max.hpp"
#include "shape/pieces.hpp"
#include "shape/refusal.hpp"

namespace graze::detail {

namespace {

// Nesting multiplies parts: twenty compounds that each hold the one before twice would make a million.
constexpr std::size_t most_parts = std::size_t{1} << 20;

// Up to here a compound is taken for a skeleton, whose parts may move every frame, and above for a level.
constexpr std::size_t most_bones = 64;

}  // namespace

template <int D>
CompoundGeometry<D>::CompoundGeometry(Array<Part<D>> given)
    : parts(std::move(given)), tree(parts.size() <= most_bones ? BoxTree<D>::Use::moving : BoxTree<D>::Use::lasting) {
    GRAZE_ASSERT(!parts.empty());
    this->inner_radius = beyond;
    for (std::uint32_t i = 0; i < parts.size(); ++i) {
        const Shape<D>& shape = parts[i].shape;
        GRAZE_ASSERT(shape.kind() != ShapeKind::compound);
        this->inner_radius = min_of(this->inner_radius, inner_radius(shape));
        this->piece_count += piece_count(shape);
        if (has_plane(shape)) planes.push_back(i);
        if (has_solid_mesh(shape)) solid_meshes.push_back(i);
    }
    this->has_plane = !planes.empty();
    this->has_solid_mesh = !solid_meshes.empty();
    tree.reserve(parts.size(), parts.size());
    refit();
}

template <int D>
void CompoundGeometry<D>::refit() {
    this->bounds = Bounds<D>::empty();
    this->outer_radius = 0;
    Hasher hasher;
    for (std::uint32_t i = 0; i < parts.size(); ++i) {
        const auto& [shape, frame] = parts[i];
        const Bounds<D> box = bounds_of(shape, frame);
        if (!has_plane(shape)) tree.set(i, round_outward(box));
        this->bounds = this->bounds.joined(box);
        const double reach = min_of(length(frame.origin) + finite_radius(shape), furthest_corner(box));
        this->outer_radius = max_of(this->outer_radius, reach);

        Hasher part;  // apart from the others, so that the processor can work on several at once
        part.add(hash_of(shape));
        part.add_float(narrow(frame.origin));
        for (int axis = 0; axis < D - 1; ++axis) part.add_float(narrow(frame.basis.axis[axis]));
        hasher.add(part.value());
    }
    this->hash = hasher.value();
    tree.commit();
}

template <int D>
double CompoundGeometry<D>::search(const Search<D>& search, double limit) const {
    const auto search_part = [&](std::uint32_t i) {
        return limit = search_pieces(parts[i].shape, search.frame.to_world(parts[i].frame), search.world, limit,
                                     search.visit, {i, 0, search.owner.material});
    };
    for (const std::uint32_t plane : planes)
        if (search_part(plane) < 0) return limit;
    return search_boxes<D>(tree, search.local, limit, search_part);
}

template struct CompoundGeometry<2>;
template struct CompoundGeometry<3>;

namespace {

template <int D>
Refusal check_parts(List<Placed<D>> parts) {
    if (parts.empty()) return Refusal("compound: there are no parts");
    std::size_t count = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const auto& [shape, position, rotation] = parts[i];
        const char* fault = shape ? fault_of_pose<D>(position, rotation) : shape.error();
        if (fault) return Refusal("compound: part ", i, ": ", fault);
        count += shape.kind() == ShapeKind::compound ? geometry_of<CompoundGeometry<D>>(shape).parts.size() : 1;
        if (count > most_parts)
            return Refusal("compound: more than ", most_parts, " parts, counting those of nested compounds");
    }
    return {};
}

template <int D>
Shape<D> make_compound(List<Placed<D>> given) {
    const StandardFloatMode mode;
    if (const Refusal refusal = check_parts(given)) return refusal;
    Array<Part<D>> parts;
    for (const auto& [shape, position, rotation] : given) {
        const Frame<D> frame = frame_of<D>(position, rotation);
        if (shape.kind() != ShapeKind::compound) {
            parts.push_back({shape, frame});
            continue;
        }
        for (const Part<D>& inner : geometry_of<CompoundGeometry<D>>(shape).parts) {
            parts.push_back({inner.shape, frame.to_world(inner.frame)});
            std::uint32_t& material = ShapeAccess::data(parts.back().shape).material;
            if (material == 0) material = ShapeAccess::data(shape).material;
        }
    }
    return shape_of<D>(ShapeKind::compound, Counted::make<CompoundGeometry<D>>(std::move(parts)));
}

template <int D>
Result<> pose_parts(Shape<D>& compound, List<Pose<D>> poses) {
    const StandardFloatMode mode;
    if (!compound) return Error{compound.error()};
    if (compound.kind() != ShapeKind::compound) return Error{"the shape is not a compound"};
    if (poses.size() != geometry_of<CompoundGeometry<D>>(compound).parts.size())
        return Error{"there must be one pose for each part, counting those of nested compounds"};
    for (const Pose<D>& pose : poses)
        if (const char* fault = fault_of_pose<D>(pose.position, pose.rotation)) return Error{fault};

    auto& geometry = own_geometry<CompoundGeometry<D>>(compound);
    for (std::size_t i = 0; i < poses.size(); ++i)
        geometry.parts[i].frame = frame_of<D>(poses[i].position, poses[i].rotation);
    geometry.refit();
    return {};
}

}  // namespace

}  // namespace graze::detail

namespace graze {

Shape2 compound(List<Placed2> parts) {
    return detail::make_compound(parts);
}
Shape3 compound(List<Placed3> parts) {
    return detail::make_compound(parts);
}

Result<> set_part_poses(Shape2& compound, List<Pose2> poses) {
    return detail::pose_parts(compound, poses);
}
Result<> set_part_poses(Shape3& compound, List<Pose3> poses) {
    return detail::pose_parts(compound, poses);
}

}  // namespace graze
