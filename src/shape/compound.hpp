#pragma once

#include "shape/geometry.hpp"
#include "shape/search.hpp"

namespace graze::detail {

template <int D>
struct Part {
    Shape<D> shape;  // never a compound
    Frame<D> frame;
};

// Defined by `parts`.
template <int D>
struct CompoundGeometry : GeometryFacts<D> {
    Array<Part<D>> parts;
    Array<std::uint32_t> planes, solid_meshes;  // which parts are
    BoxTree<D> tree;                            // of the parts that are not planes

    explicit CompoundGeometry(Array<Part<D>> given);
    CompoundGeometry(const CompoundGeometry& other) : CompoundGeometry(other.parts) {}

    // Brings the tree and the outline up to date with the parts' frames.
    void refit();
    double search(const Search<D>& search, double limit) const;
};

}  // namespace graze::detail
