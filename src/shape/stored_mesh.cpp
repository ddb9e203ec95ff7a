#include "shape/stored_mesh.hpp"

#include "tree/stored_tree.hpp"

namespace graze::detail {
namespace {

// Hashing a mesh would take about as long as loading it, so its hash is stored, after this number. Hashing in another
// way takes a new version of the format.
constexpr std::uint32_t hash_method = 1;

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
    if (!in.require(method == hash_method, "a mesh's hash is damaged: its method is not 1")) return {};
    made.tree = StoredTree::read(in, made.outer_radius);
    made.materials = in.list<std::uint32_t>();
    made.piece_count = made.tree.size();
    made.bounds = widen(made.tree.bounds());
    if (!in.require(made.materials.empty() || made.materials.size() == made.tree.size(),
                    "a mesh has materials, but not one for each triangle"))
        return {};
    return shape;
}

}  // namespace graze::detail
