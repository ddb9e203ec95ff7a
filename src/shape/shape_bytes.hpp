// Shapes as bytes: only what defines them, and geometry that several share only once. docs/snapshots.md has the layout.
#pragma once

#include "base/bytes.hpp"
#include "base/map.hpp"
#include "shape/geometry.hpp"

namespace graze::detail {

// Whether meshes come with their trees, as in a baked level.
enum class Trees : std::uint8_t { left_out, stored };

template <int D>
class ShapeWriter {
public:
    // The geometry of `left_out` is only referred to, and a reader must be given the same list.
    explicit ShapeWriter(ByteWriter& out, List<Shape<D>> left_out = {}, Trees trees = Trees::left_out)
        : out_(out), left_out_(left_out), trees_(trees) {}

    // The shape is valid, and outlives the writer.
    void write(const Shape<D>& shape);

private:
    void write_geometry(const Shape<D>& shape);

    ByteWriter& out_;
    List<Shape<D>> left_out_;
    Trees trees_;
    Map<const Geometry*, std::uint32_t> numbers_;
};

template <int D>
class ShapeReader {
public:
    explicit ShapeReader(ByteReader& in, List<Shape<D>> left_out = {}, Trees trees = Trees::left_out)
        : in_(in), left_out_(left_out), trees_(trees) {}

    // It is valid unless `in` has a fault.
    Shape<D> read() { return read(false); }

private:
    Shape<D> read(bool is_part);
    Shape<D> find_geometry(ShapeKind kind, bool with_extras);
    Shape<D> read_geometry(ShapeKind kind, bool with_extras);
    Shape<D> read_compound(bool with_roles);

    ByteReader& in_;
    List<Shape<D>> left_out_;
    Trees trees_;
    Array<Shape<D>> geometries_;
};

}  // namespace graze::detail
