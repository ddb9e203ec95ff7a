// Reading goes through the public constructors, so stored shapes are checked as any others are.
#include "shape/shape_bytes.hpp"

#include <unordered_map>

#include "base/bits_as.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "shape/chain.hpp"
#include "shape/compound.hpp"
#include "shape/heightfield.hpp"
#include "shape/mesh.hpp"
#include "shape/pieces.hpp"
#include "shape/polygon.hpp"
#include "shape/stored_mesh.hpp"
#include "shape/tiles.hpp"

namespace graze::detail {

namespace {

// Where a shape's geometry is.
enum class Source : std::uint8_t { here, earlier, left_out };

// By the number that is stored for each.
constexpr ShapeKind stored_kinds[] = {ShapeKind::invalid,
                                      ShapeKind::ball,
                                      ShapeKind::box,
                                      ShapeKind::capsule,
                                      ShapeKind::cylinder,
                                      ShapeKind::convex,
                                      ShapeKind::plane,
                                      ShapeKind::polygon,
                                      ShapeKind::chain,
                                      ShapeKind::tiles,
                                      ShapeKind::mesh,
                                      ShapeKind::heightfield,
                                      ShapeKind::compound,
                                      ShapeKind::tapered_capsule,
                                      ShapeKind::tapered_cylinder};

// These share a byte with that number. The extras are a heightfield's holes, or a compound's roles.
constexpr unsigned one_sided_bit = 0x80, extras_bit = 0x40, mirrored_bit = 0x20, number_bits = 0x1f;
constexpr std::uint8_t no_layer = 0xff;

template <int D>
bool has_extras(const Shape<D>& shape) {
    return has_roles(shape) ||
           (shape.kind() == ShapeKind::heightfield && geometry_of<HeightfieldGeometry>(shape).has_holes());
}

template <int D>
std::uint8_t kind_byte_of(const Shape<D>& shape) {
    const auto number = std::find(std::begin(stored_kinds), std::end(stored_kinds), shape.kind()) - stored_kinds;
    const bool mirrored = (ShapeAccess::data(shape).traits & trait::mirrored) != 0;
    return static_cast<std::uint8_t>(static_cast<unsigned>(number) | (is_one_sided(shape) ? one_sided_bit : 0) |
                                     (has_extras(shape) ? extras_bit : 0) | (mirrored ? mirrored_bit : 0));
}

bool has_geometry(ShapeKind kind) {
    return kind >= ShapeKind::convex && kind != ShapeKind::plane;
}

template <int D>
bool exists_in(ShapeKind kind) {
    const bool only_2d = kind == ShapeKind::polygon || kind == ShapeKind::chain || kind == ShapeKind::tiles;
    const bool only_3d = kind == ShapeKind::cylinder || kind == ShapeKind::tapered_cylinder ||
                         kind == ShapeKind::mesh || kind == ShapeKind::heightfield;
    return kind != ShapeKind::invalid && !(D == 2 ? only_3d : only_2d);
}

// Whether a constructor could have given these numbers.
template <int D>
bool has_valid_numbers(const ShapeData& data) {
    const auto [x, y, z] = data.size;
    const bool sharp = data.radius == 0, is_size = std::min({x, y, z}) >= 0 && (D == 3 || z == 0);
    const bool is_scale = x != 0 && y != 0 && (D == 3 ? z != 0 : z == 1);
    if (data.radius < 0) return false;
    switch (data.kind) {
        case ShapeKind::ball: return x == 0 && y == 0 && z == 0;
        case ShapeKind::box: return sharp && is_size;
        case ShapeKind::capsule: return is_size && x == 0 && z == 0;
        case ShapeKind::cylinder: return sharp && is_size && z == 0;
        case ShapeKind::tapered_capsule: return x != 0 && y >= std::abs(x) && z == 0;
        case ShapeKind::tapered_cylinder: return sharp && is_size;
        case ShapeKind::plane: return sharp && (D == 3 || z == 0) && (x != 0 || y != 0 || z != 0);
        case ShapeKind::convex: return is_scale;
        case ShapeKind::mesh: return sharp && is_scale;
        default: return sharp && x == 1 && y == 1 && z == 1;
    }
}

template <int D>
bool is_rotation(const Basis<D>& basis) {
    for (int i = 0; i < D; ++i)
        for (int j = 0; j <= i; ++j)
            if (std::abs(dot(basis.axis[i], basis.axis[j]) - (i == j ? 1 : 0)) > 1e-9) return false;
    return is_right_handed(basis);
}

template <int D>
void write_corners(ByteWriter& out, const Hull<D>& hull) {
    out.count(hull.vertices.size());
    for (const DVec<D>& vertex : hull.vertices) out(narrow(vertex));
}

// Vertices are numbered in order of first use, so the bytes do not depend on the tree.
void write_mesh(ByteWriter& out, const MeshGeometry& mesh) {
    using Bits = std::array<std::uint32_t, 3>;
    Array<std::array<Bits, 3>> corners(mesh.tree.size());
    mesh.tree.overlap(mesh.tree.bounds(), [&](const TreeTriangle& triangle) {
        for (int i = 0; i < 3; ++i) corners[triangle.index][i] = bits_as<Bits>(triangle.corner[i]);
        return true;
    });
    const auto hash = [](const Bits& bits) {
        Hasher hasher;
        for (const std::uint32_t word : bits) hasher.add(word);
        return static_cast<std::size_t>(hasher.value());
    };
    std::unordered_map<Bits, std::uint32_t, decltype(hash), std::equal_to<>,
                       Charged<std::pair<const Bits, std::uint32_t>>>
        numbers(corners.size(), hash);
    Array<Bits> vertices;
    Array<Triangle> triangles(corners.size());
    for (std::size_t t = 0; t < corners.size(); ++t)
        for (int i = 0; i < 3; ++i) {
            const auto [entry, is_new] =
                numbers.try_emplace(corners[t][i], static_cast<std::uint32_t>(vertices.size()));
            if (is_new) vertices.push_back(corners[t][i]);
            triangles[t][i] = entry->second;
        }
    out(mesh.has_solid_mesh);
    out.list(vertices);
    out.list(triangles);
    out.list(mesh.materials);
}

Shape3 read_mesh(ByteReader& in) {
    const auto solid = in.next<bool>();
    const auto vertices = in.list<Vec3>();
    const auto triangles = in.list<Triangle>();
    const auto materials = in.list<std::uint32_t>();
    return mesh(vertices, triangles, {.solid = solid, .materials = materials});
}

void write_heightfield(ByteWriter& out, const HeightfieldGeometry& field) {
    const int columns = field.grid.columns() + 1, rows = field.grid.rows() + 1;
    out(columns, field.grid.cell_size(), columns * rows);
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column) out(field.height(column, row));
    out.list(field.materials->list);
    if (field.has_holes()) out.list(field.holes());
}

Shape3 read_heightfield(ByteReader& in, bool has_holes) {
    const auto columns = in.next<int>();
    const auto cell_size = in.next<Vec2>();
    const auto heights = in.list<float>();
    const auto materials = in.list<std::uint32_t>();
    const auto holes = has_holes ? in.list<std::uint32_t>() : Array<std::uint32_t>();
    return heightfield(columns, heights, cell_size, {materials, holes});
}

void write_tiles(ByteWriter& out, const TilesGeometry& map) {
    const int columns = map.grid.columns(), rows = map.grid.rows();
    out(columns, map.grid.cell_size(), columns * rows);
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column) out(map.cell(column, row));
    out.count(map.kinds->list.size());
    for (const TileKind& kind : map.kinds->list) {
        out(kind.one_way, kind.material);
        write_corners(out, kind.outline);
    }
}

Shape2 read_tiles(ByteReader& in) {
    const auto columns = in.next<int>();
    const auto cell_size = in.next<Vec2>();
    const auto cells = in.list<std::uint16_t>();
    Array<Tile> kinds(in.count(17));
    for (Tile& kind : kinds) {
        in(kind.one_way, kind.material);
        const auto outline = in.list<Vec2>();
        kind.outline.assign(outline.begin(), outline.end());
    }
    return tiles(columns, cells, cell_size, kinds);
}

// Of the geometry alone, whatever its scale, radius and material.
template <int D>
std::uint64_t fingerprint(const Shape<D>& shape) {
    Shape<D> plain = shape;
    ShapeData& data = ShapeAccess::data(plain);
    data = {.size = {1, 1, 1}, .geometry = data.geometry, .kind = data.kind};
    ByteWriter out;
    ShapeWriter<D>(out).write(plain);
    return checksum(out.bytes());
}

}  // namespace

template <int D>
void ShapeWriter<D>::write(const Shape<D>& shape) {
    const ShapeData& data = ShapeAccess::data(shape);
    out_(kind_byte_of(shape), data.material, data.size, data.radius);
    if (!has_geometry(data.kind)) return;
    if (const auto known = numbers_.find(data.geometry); known != numbers_.end())
        return out_(Source::earlier, known->second);

    const auto is_same = [&](const Shape<D>& other) {
        return other.kind() == data.kind &&
               geometry_of<GeometryFacts<D>>(other).hash == geometry_of<GeometryFacts<D>>(shape).hash &&
               (ShapeAccess::data(other).geometry == data.geometry || fingerprint(other) == fingerprint(shape));
    };
    if (const auto found = std::find_if(left_out_.begin(), left_out_.end(), is_same); found != left_out_.end()) {
        out_(Source::left_out, static_cast<std::uint32_t>(found - left_out_.begin()), fingerprint(shape));
    } else {
        out_(Source::here);
        write_geometry(shape);
    }
    numbers_.emplace(data.geometry, static_cast<std::uint32_t>(numbers_.size()));
}

template <int D>
void ShapeWriter<D>::write_geometry(const Shape<D>& shape) {
    const ShapeKind kind = shape.kind();
    if (kind == ShapeKind::convex) return write_corners(out_, geometry_of<HullGeometry<D>>(shape).hull);
    if (kind == ShapeKind::compound) {
        const Array<Part<D>>& parts = geometry_of<CompoundGeometry<D>>(shape).parts;
        out_.count(parts.size());
        for (const Part<D>& part : parts) {
            write(part.shape);
            out_(part.frame.origin, part.frame.basis.axis);
            if (has_roles(shape)) out_(part.role.layer ? part.role.layer->index : no_layer, part.role.trigger);
        }
    } else if constexpr (D == 2) {
        if (kind == ShapeKind::tiles) return write_tiles(out_, geometry_of<TilesGeometry>(shape));
        if (kind == ShapeKind::polygon) return out_.list(geometry_of<PolygonGeometry>(shape).points);
        out_.list(geometry_of<ChainGeometry>(shape).points);
        out_.list(geometry_of<ChainGeometry>(shape).materials);
    } else {
        if (kind == ShapeKind::mesh && trees_ == Trees::stored)
            return write_mesh_with_tree(out_, geometry_of<MeshGeometry>(shape));
        if (kind == ShapeKind::mesh) return write_mesh(out_, geometry_of<MeshGeometry>(shape));
        write_heightfield(out_, geometry_of<HeightfieldGeometry>(shape));
    }
}

template <int D>
Shape<D> ShapeReader<D>::read(bool is_part) {
    ShapeData data;
    const unsigned byte = in_.next<std::uint8_t>();
    if ((byte & number_bits) < std::size(stored_kinds)) data.kind = stored_kinds[byte & number_bits];
    if ((byte & one_sided_bit) != 0) data.traits |= trait::one_sided;
    if ((byte & mirrored_bit) != 0) data.traits |= trait::mirrored;
    in_(data.material, data.size, data.radius);
    if (!in_.require(exists_in<D>(data.kind), "a shape is of no kind that its dimension has") ||
        !in_.require(!is_part || data.kind != ShapeKind::compound, "a compound is a part of another") ||
        !in_.require(has_valid_numbers<D>(data), "a shape's sizes do not suit its kind"))
        return {};
    Shape<D> shape;
    if (has_geometry(data.kind)) {
        shape = find_geometry(data.kind, (byte & extras_bit) != 0);
        if (!in_.check(shape.error()) || !in_.require(shape.kind() == data.kind, "a shape has another kind's geometry"))
            return {};
        data.geometry = ShapeAccess::data(shape).geometry;
    }
    ShapeAccess::data(shape) = data;
    const bool suits = (data.traits == 0 || has_sides(shape)) && kind_byte_of(shape) == byte;
    return in_.require(suits, "a shape's bits do not suit its kind") ? shape : Shape<D>{};
}

template <int D>
Shape<D> ShapeReader<D>::find_geometry(ShapeKind kind, bool with_extras) {
    const auto source = in_.next<Source>();
    if (source == Source::here) {
        Shape<D> shape = read_geometry(kind, with_extras);
        return geometries_.emplace_back(std::move(shape));
    }
    const auto number = in_.next<std::uint32_t>();
    if (source != Source::left_out) {
        const bool known = source == Source::earlier && number < geometries_.size();
        return in_.require(known, "a shape's geometry is missing") ? geometries_[number] : Shape<D>{};
    }
    const auto wanted = in_.next<std::uint64_t>();
    const bool given = number < left_out_.size();
    if (given && left_out_[number].kind() == kind && fingerprint(left_out_[number]) == wanted)
        return geometries_.emplace_back(left_out_[number]);
    in_.refuse(text_of("shape ", number, " of those that were left out ",
                       given ? "differs from the one given" : "was not given"));
    return {};
}

template <int D>
Shape<D> ShapeReader<D>::read_geometry(ShapeKind kind, bool with_extras) {
    if (kind == ShapeKind::convex) return convex(List<Vec<D>>(in_.list<Vec<D>>()));
    if (kind == ShapeKind::compound) return read_compound(with_extras);
    if constexpr (D == 2) {
        if (kind == ShapeKind::tiles) return read_tiles(in_);
        const auto points = in_.list<Vec2>();
        if (kind == ShapeKind::polygon) return polygon(points);
        const auto materials = in_.list<std::uint32_t>();
        return chain(points, {.materials = materials});
    } else {
        if (kind == ShapeKind::heightfield) return read_heightfield(in_, with_extras);
        return trees_ == Trees::stored ? read_mesh_with_tree(in_) : read_mesh(in_);
    }
}

template <int D>
Shape<D> ShapeReader<D>::read_compound(bool with_roles) {
    Array<Part<D>> parts(in_.count(21 + sizeof(Frame<D>)));
    for (Part<D>& part : parts) {
        part.shape = read(true);
        in_(part.frame.origin, part.frame.basis.axis);
        if (!in_.require(is_rotation(part.frame.basis), "a part's axes are not a rotation")) return {};
        if (!with_roles) continue;
        const Layer layer{in_.next<std::uint8_t>()};
        in_.require(layer || layer.index == no_layer, "a part is on no layer");
        part.role = {layer ? std::optional(layer) : std::nullopt, in_.next<bool>()};
    }
    if (!in_.require(!has_too_many_roles(parts), "a compound has over 16 roles")) return {};
    if (!in_.require(!parts.empty(), "a compound has no parts")) return {};
    return shape_of<D>(ShapeKind::compound, Counted::make<CompoundGeometry<D>>(std::move(parts)));
}

template class ShapeWriter<2>;
template class ShapeWriter<3>;
template class ShapeReader<2>;
template class ShapeReader<3>;

}  // namespace graze::detail
