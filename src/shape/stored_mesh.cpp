#include "shape/stored_mesh.hpp"

#include "tree/stored_tree.hpp"

namespace graze::detail {
namespace {

// Hashing a mesh would take about as long as loading it, so its hash is stored. Raise this whenever mesh() hashes in
// another way: the meshes of older files are then built anew.
constexpr std::uint32_t hash_method = 1;

Shape3 build_anew(const MeshGeometry& stored) {
    std::vector<Vec3> vertices(3 * stored.tree.size());
    std::vector<Triangle> triangles(stored.tree.size());
    stored.tree.overlap(stored.tree.bounds(), [&](const TreeTriangle& triangle) {
        for (std::uint32_t i = 0; i < 3; ++i)
            vertices[triangles[triangle.index][i] = 3 * triangle.index + i] = triangle.corner[i];
        return true;
    });
    return mesh(vertices, triangles, {.solid = stored.has_solid_mesh, .materials = stored.materials});
}

}  // namespace

void write_mesh_with_tree(ByteWriter& out, const MeshGeometry& mesh) {
    out(mesh.has_solid_mesh, hash_method, mesh.hash);
    StoredTree::write(out, mesh.tree);
    out.list(mesh.materials);
}

Shape3 read_mesh_with_tree(ByteReader& in) {
    auto& made = *Counted::make<MeshGeometry>(List<Vec3>{}, List<Triangle>{});
    Shape3 shape = shape_of<3>(ShapeKind::mesh, &made);
    std::uint32_t method = 0;
    in(made.has_solid_mesh, method, made.hash);
    made.tree = StoredTree::read(in, made.outer_radius);
    made.materials = in.list<std::uint32_t>();
    made.piece_count = made.tree.size();
    made.bounds = widen(made.tree.bounds());
    if (!in.require(made.materials.empty() || made.materials.size() == made.tree.size(),
                    "a mesh has materials, but not one for each triangle"))
        return {};
    if (method != hash_method) return build_anew(made);
    return shape;
}

}  // namespace graze::detail
