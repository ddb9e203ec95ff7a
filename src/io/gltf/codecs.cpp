#include "io/gltf/codecs.hpp"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

namespace graze::io::gltf {

std::string unpack_meshopt(const MeshoptView& view, const Json& source) {
    int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = meshopt_decodeVertexBuffer;
    if (view.mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (view.mode == "INDICES") decode = meshopt_decodeIndexSequence;
    std::string bytes(view.count * view.stride, '\0');
    if (decode(bytes.data(), view.count, view.stride, reinterpret_cast<const unsigned char*>(view.packed.data()),
               view.packed.size()) != 0)
        source.fail("the compressed data is damaged, or needs a newer meshoptimizer");
    if (view.filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), view.count, view.stride);
    if (view.filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), view.count, view.stride);
    if (view.filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), view.count, view.stride);
    return bytes;
}

DracoMesh unpack_draco(std::string_view packed, const Json& source, Budget& budget) {
    draco::DecoderBuffer buffer;
    buffer.Init(packed.data(), packed.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) source.fail("the compressed mesh is damaged: " + decoded.status().error_msg_string());
    draco::Mesh& mesh = *decoded.value();

    DracoMesh unpacked;
    budget.spend(mesh.num_faces(), 12);
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
        for (const draco::PointIndex& corner : mesh.face(face)) unpacked.indices.push_back(corner.value());
    for (const Json& id : source.at("attributes").children) {
        if (id.key != "POSITION" && !id.key.starts_with("JOINTS_") && !id.key.starts_with("WEIGHTS_")) continue;
        const int place = mesh.GetAttributeIdByUniqueId(id.count<std::uint32_t>());
        if (place < 0) id.fail("the compressed mesh has no such attribute");
        draco::PointAttribute& attribute = *mesh.attribute(place);
        attribute.set_normalized(false);
        const std::size_t width = attribute.num_components();
        budget.spend(std::uint64_t{1} * mesh.num_points() * width, 4);
        std::vector<double>& numbers = unpacked.attributes[id.key];
        numbers.resize(mesh.num_points() * width);
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point)
            if (!attribute.ConvertValue(attribute.mapped_index(point), numbers.data() + point.value() * width))
                id.fail("the compressed attribute holds no numbers");
    }
    return unpacked;
}

}  // namespace graze::io::gltf
