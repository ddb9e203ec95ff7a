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

// Adds it if it is new.
std::size_t place_of(const PartRole& role, Array<PartRole>& roles) {
    const auto place = static_cast<std::size_t>(std::find(roles.begin(), roles.end(), role) - roles.begin());
    if (place == roles.size()) roles.push_back(role);
    return place;
}

}  // namespace

template <int D>
bool has_too_many_roles(const Array<Part<D>>& parts) {
    Array<PartRole> roles;
    return std::any_of(parts.begin(), parts.end(),
                       [&](const Part<D>& part) { return place_of(part.role, roles) == most_roles; });
}

template bool has_too_many_roles(const Array<Part<2>>&);
template bool has_too_many_roles(const Array<Part<3>>&);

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
        has_mesh |= shape.kind() == ShapeKind::mesh;
        if (has_solid_mesh(shape)) solid_meshes.push_back(i);
        parts[i].role_index = static_cast<std::uint8_t>(place_of(parts[i].role, roles));
        this->has_roles |= parts[i].role != PartRole{};
    }
    GRAZE_ASSERT(roles.size() <= most_roles);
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
        const auto& [shape, frame, role, role_index] = parts[i];
        const Bounds<D> box = bounds_of(shape, frame);
        if (!has_plane(shape)) tree.set(i, round_outward(box));
        this->bounds = this->bounds.joined(box);
        const double reach = min_of(length(frame.origin) + finite_radius(shape), furthest_corner(box));
        this->outer_radius = max_of(this->outer_radius, reach);

        Hasher part;  // apart from the others, so that the processor can work on several at once
        part.add(hash_of(shape));
        part.add_float(narrow(frame.origin));
        for (int axis = 0; axis < D - 1; ++axis) part.add_float(narrow(frame.basis.axis[axis]));
        if (this->has_roles) part.add(2 * role.layer.value_or(Layer{max_layers}).index + int{role.trigger});
        hasher.add(part.value());
    }
    this->hash = hasher.value();
    tree.commit();
}

template <int D>
double CompoundGeometry<D>::search_part(const Search<D>& search, const ShapeData& view, std::uint32_t part,
                                        const Frame<D>& frame, double limit) const {
    if (!shows(view, part)) return limit;
    const auto search_in = [&](const Shape<D>& shape) {
        return search_pieces(shape, search.frame.to_world(frame), search.world, limit, search.visit,
                             {part, 0, search.owner.material});
    };
    const Shape<D>& shape = parts[part].shape;
    return (view.traits & trait::one_sided) != 0 && has_sides(shape) ? search_in(front_view(shape)) : search_in(shape);
}

template <int D>
double CompoundGeometry<D>::search(const Search<D>& search, const ShapeData& view, double limit) const {
    const auto search_in = [&](std::uint32_t i) { return limit = search_part(search, view, i, parts[i].frame, limit); };
    if ((view.traits & trait::one_part) != 0) return search_in(view.shown);
    for (const std::uint32_t plane : planes)
        if (search_in(plane) < 0) return limit;
    return search_boxes<D>(tree, search.local, limit, search_in);
}

template struct CompoundGeometry<2>;
template struct CompoundGeometry<3>;

namespace {

constexpr const char* too_many_roles = "the parts of a compound may have at most 16 different roles";

template <int D>
std::size_t part_count(const Shape<D>& shape) {
    return shape.kind() == ShapeKind::compound ? geometry_of<CompoundGeometry<D>>(shape).parts.size() : 1;
}

template <int D>
const char* fault_of_part(const Placed<D>& part) {
    return part.shape ? fault_of_pose<D>(part.position, part.rotation) : part.shape.error();
}

template <int D>
const char* fault_of_compound(const Shape<D>& compound) {
    if (!compound) return compound.error();
    return compound.kind() == ShapeKind::compound ? nullptr : "the shape is not a compound";
}

template <int D>
const char* fault_of_number(const Shape<D>& compound, std::uint32_t part) {
    if (const char* fault = fault_of_compound(compound)) return fault;
    return part < part_count(compound) ? nullptr : "the compound has no such part";
}

template <int D>
Refusal check_parts(List<Placed<D>> parts) {
    if (parts.empty()) return Refusal("compound: there are no parts");
    std::size_t count = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (const char* fault = fault_of_part(parts[i])) return Refusal("compound: part ", i, ": ", fault);
        count += part_count(parts[i].shape);
        if (count > most_parts)
            return Refusal("compound: more than ", most_parts, " parts, counting those of nested compounds");
    }
    return {};
}

template <int D>
void append_parts(const Placed<D>& placed, Array<Part<D>>& parts) {
    const Frame<D> frame = frame_of<D>(placed.position, placed.rotation);
    if (placed.shape.kind() != ShapeKind::compound) return parts.push_back({placed.shape, frame});
    for (const Part<D>& inner : geometry_of<CompoundGeometry<D>>(placed.shape).parts) {
        parts.push_back({inner.shape, frame.to_world(inner.frame), inner.role});
        std::uint32_t& material = ShapeAccess::data(parts.back().shape).material;
        if (material == 0) material = ShapeAccess::data(placed.shape).material;
    }
}

template <int D>
Shape<D> make_compound(List<Placed<D>> given) {
    const StandardFloatMode mode;
    if (const Refusal refusal = check_parts(given)) return refusal;
    Array<Part<D>> parts;
    for (const Placed<D>& placed : given) append_parts(placed, parts);
    if (has_too_many_roles(parts)) return Refusal("compound: ", too_many_roles);
    return shape_of<D>(ShapeKind::compound, Counted::make<CompoundGeometry<D>>(std::move(parts)));
}

// `change` edits a copy of the list of parts.
template <int D, class Change>
Result<> rebuild(Shape<D>& compound, const Change& change) {
    const StandardFloatMode mode;
    Array<Part<D>> parts = geometry_of<CompoundGeometry<D>>(compound).parts;
    change(parts);
    if (has_too_many_roles(parts)) return Error{too_many_roles};
    compound = shape_of<D>(ShapeKind::compound, Counted::make<CompoundGeometry<D>>(std::move(parts)))
                   .with_material(ShapeAccess::data(compound).material);
    return {};
}

template <int D>
Result<std::uint32_t> add_to(Shape<D>& compound, const Placed<D>& part) {
    for (const char* fault : {fault_of_compound(compound), fault_of_part(part)})
        if (fault) return Error{fault};
    const std::size_t count = part_count(compound);
    if (count + part_count(part.shape) > most_parts) return Error{"a compound has at most 1,048,576 parts"};
    const Result<> added = rebuild(compound, [&](Array<Part<D>>& parts) { append_parts(part, parts); });
    if (!added) return Error{added.error()};
    return static_cast<std::uint32_t>(count);
}

template <int D>
Result<> remove_from(Shape<D>& compound, std::uint32_t part) {
    if (const char* fault = fault_of_number(compound, part)) return Error{fault};
    if (part_count(compound) == 1) return Error{"a compound's last part cannot be removed"};
    return rebuild(compound, [&](Array<Part<D>>& parts) { parts.erase(parts.begin() + part); });
}

template <int D>
Result<> give_role(Shape<D>& compound, std::uint32_t part, const PartRole& role) {
    if (const char* fault = fault_of_number(compound, part)) return Error{fault};
    if (role.layer && !*role.layer) return Error{"no world has such a layer"};
    if (geometry_of<CompoundGeometry<D>>(compound).parts[part].role == role) return {};
    return rebuild(compound, [&](Array<Part<D>>& parts) { parts[part].role = role; });
}

template <int D>
Result<> pose_parts(Shape<D>& compound, List<Pose<D>> poses) {
    const StandardFloatMode mode;
    if (const char* fault = fault_of_part_poses(compound, poses)) return Error{fault};
    auto& geometry = own_geometry<CompoundGeometry<D>>(compound);
    for (std::size_t i = 0; i < poses.size(); ++i)
        geometry.parts[i].frame = frame_of<D>(poses[i].position, poses[i].rotation);
    geometry.refit();
    return {};
}

}  // namespace

template <int D>
const char* fault_of_part_poses(const Shape<D>& compound, List<Pose<D>> poses) {
    if (const char* fault = fault_of_compound(compound)) return fault;
    if (poses.size() != part_count(compound))
        return "there must be one pose for each part, counting those of nested compounds";
    for (const Pose<D>& pose : poses)
        if (const char* fault = fault_of_pose<D>(pose.position, pose.rotation)) return fault;
    return nullptr;
}

template const char* fault_of_part_poses(const Shape2&, List<Pose2>);
template const char* fault_of_part_poses(const Shape3&, List<Pose3>);

}  // namespace graze::detail

namespace graze {

#define GRAZE_DEFINE(D)                                                                    \
    Shape<D> compound(List<Placed<D>> parts) {                                             \
        return detail::make_compound(parts);                                               \
    }                                                                                      \
    Result<> set_part_poses(Shape<D>& compound, List<Pose<D>> poses) {                     \
        return detail::pose_parts(compound, poses);                                        \
    }                                                                                      \
    Result<std::uint32_t> add_part(Shape<D>& compound, const Placed<D>& part) {            \
        return detail::add_to(compound, part);                                             \
    }                                                                                      \
    Result<> remove_part(Shape<D>& compound, std::uint32_t part) {                         \
        return detail::remove_from(compound, part);                                        \
    }                                                                                      \
    Result<> set_part_role(Shape<D>& compound, std::uint32_t part, const PartRole& role) { \
        return detail::give_role(compound, part, role);                                    \
    }
GRAZE_DEFINE(2)
GRAZE_DEFINE(3)
#undef GRAZE_DEFINE

}  // namespace graze
