#pragma once

#include "shape/geometry.hpp"
#include "shape/search.hpp"

namespace graze::detail {

inline constexpr std::size_t most_roles = 16;  // one for each bit of ShapeData::shown

template <int D>
struct Part {
    Shape<D> shape;  // never a compound
    Frame<D> frame;
    PartRole role{};
    std::uint8_t role_index = 0;  // in the compound's list
};

template <int D>
bool has_too_many_roles(const Array<Part<D>>& parts);

// Why a shape cannot take these poses for its parts, or null.
template <int D>
const char* fault_of_part_poses(const Shape<D>& compound, List<Pose<D>> poses);

// Defined by `parts`.
template <int D>
struct CompoundGeometry : GeometryFacts<D> {
    Array<Part<D>> parts;
    Array<std::uint32_t> planes, solid_meshes;  // which parts are
    Array<PartRole> roles;                      // each once, in order of first use
    bool has_mesh = false;
    BoxTree<D> tree;  // of the parts that are not planes

    explicit CompoundGeometry(Array<Part<D>> given);
    CompoundGeometry(const CompoundGeometry& other) : CompoundGeometry(other.parts) {}

    // Brings the tree and the outline up to date with the parts' frames.
    void refit();

    // `view` is of a shape that has this geometry.
    GRAZE_INLINE bool shows(const ShapeData& view, std::uint32_t part) const {
        if ((view.traits & trait::one_part) != 0) return part == view.shown;
        if ((view.traits & trait::some_roles) != 0) return (view.shown >> parts[part].role_index & 1) != 0;
        return !parts[part].role.trigger;
    }
    double search(const Search<D>& search, const ShapeData& view, double limit) const;
    // For a part that is at `frame` in the compound.
    double search_part(const Search<D>& search, const ShapeData& view, std::uint32_t part, const Frame<D>& frame,
                       double limit) const;
};

}  // namespace graze::detail
