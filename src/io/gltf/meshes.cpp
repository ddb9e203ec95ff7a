#include "io/gltf/meshes.hpp"

#include <fmt/core.h>

#include <numeric>

#include "io/gltf/codecs.hpp"

namespace graze::io::gltf {
namespace {

using namespace detail;

DVec3 vector_at(const std::vector<double>& numbers, std::size_t index) {
    return {numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]};
}

/// Of 16 numbers, column by column.
Affine<3> affine_at(const double* m) {
    return {{m[12], m[13], m[14]}, {{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}}};
}

Affine<3> composed(const DVec3& translation, Basis<3> basis, const DVec3& scale) {
    for (int i = 0; i < 3; ++i) basis.axis[i] = basis.axis[i] * scale[i];
    return {translation, basis};
}

Vec3 checked_vertex(const DVec3& place, const Json& source) {
    if (!(length(place) <= unlimited)) source.fail("a vertex is not finite");
    return narrow(place);
}

constexpr int separate_triangles = 4, strip = 5, fan = 6;

std::vector<Triangle> triangles_of(const std::vector<double>& indices, int mode) {
    std::vector<Triangle> triangles;
    const auto at = [&](std::size_t i) { return static_cast<std::uint32_t>(indices[i]); };
    for (std::size_t i = 2; i < indices.size(); i += mode == separate_triangles ? 3 : 1) {
        const Triangle triangle = mode == fan                   ? Triangle{at(0), at(i - 1), at(i)}
                                  : mode == strip && i % 2 == 1 ? Triangle{at(i - 1), at(i - 2), at(i)}
                                                                : Triangle{at(i - 2), at(i - 1), at(i)};
        triangles.push_back(triangle);
    }
    return triangles;
}

}  // namespace

Affine<3> transform_of(const Json& node) {
    if (const Json* matrix = node.find("matrix")) {
        std::vector<double> numbers;
        for (const Json& number : matrix->array(16, "16 numbers")) numbers.push_back(widen(number.number()));
        return affine_at(numbers.data());
    }
    Vec3 translation{}, scale{1, 1, 1};
    Quat rotation{};
    read_optional(node, "translation", translation, read_vector<3>);
    read_optional(node, "rotation", rotation, read_rotation<3>);
    read_optional(node, "scale", scale, read_vector<3>);
    return composed(widen(translation), basis_of(rotation), widen(scale));
}

void check_depth(const Json& index, std::size_t depth) {
    if (depth > max_json_depth)
        index.fail(fmt::format("nodes are nested more than {} deep, or hold themselves", max_json_depth));
}

std::uint32_t MeshReader::add(ImportedModel::Mesh mesh) {
    budget_.spend(Budget::per_point);
    model_.meshes.push_back(std::move(mesh));
    return static_cast<std::uint32_t>(model_.meshes.size() - 1);
}

Meshes MeshReader::mesh(const Json& index) {
    const Json& json = item_of(root_, "meshes", index);
    if (!known_.contains(&json)) known_.emplace(&json, read(json, json.find("weights"), nullptr));
    budget_.spend(known_[&json].size(), 4);
    return known_[&json];
}

Meshes MeshReader::meshes_of(const Json& node) {
    const Json *index = node.find("mesh"), *skin = node.find("skin"), *weights = node.find("weights");
    if (!index) return {};
    if (!skin && !weights) return mesh(*index);
    const Json& json = item_of(root_, "meshes", *index);
    const Joints joints = skin ? joints_of(item_of(root_, "skins", *skin)) : Joints();
    return read(json, weights ? weights : json.find("weights"), skin ? &joints : nullptr);
}

Meshes MeshReader::meshes_under(const Json& index, const Affine<3>& placement, std::size_t depth) {
    check_depth(index, depth);
    budget_.spend(Budget::per_object);
    const Json& node = item_of(root_, "nodes", index);
    Meshes meshes = node.find("skin") && node.find("mesh") ? mesh(node.at("mesh")) : meshes_of(node);
    for (std::uint32_t& place : meshes) {
        if (depth == 1) break;
        budget_.spend(model_.meshes[place].vertices.size() + model_.meshes[place].triangles.size(), 12);
        ImportedModel::Mesh moved = model_.meshes[place];
        for (Vec3& vertex : moved.vertices) vertex = checked_vertex(placement.to_world(widen(vertex)), node);
        place = add(std::move(moved));
    }
    for (const Json& child : optional_list(node, "children")) {
        const Meshes more =
            meshes_under(child, placement.to_world(transform_of(item_of(root_, "nodes", child))), depth + 1);
        meshes.insert(meshes.end(), more.begin(), more.end());
    }
    return meshes;
}

Meshes MeshReader::read(const Json& mesh, const Json* weights, const Joints* joints) {
    Meshes meshes;
    for (const Json& primitive : optional_list(mesh, "primitives")) {
        budget_.spend(Budget::per_point);
        ImportedModel::Mesh made = read_primitive(primitive, weights, joints);
        if (!made.triangles.empty()) meshes.push_back(add(std::move(made)));
    }
    return meshes;
}

ImportedModel::Mesh MeshReader::read_primitive(const Json& primitive, const Json* weights, const Joints* joints) {
    const Json& attributes = primitive.at("attributes");
    const int mode = primitive.find("mode") ? primitive.at("mode").count(0, fan) : separate_triangles;
    if (mode < separate_triangles || !attributes.find("POSITION")) return {};

    const Json* compression = extension(primitive, "KHR_draco_mesh_compression");
    const bool is_packed = compression && !item_of(root_, "accessors", attributes.at("POSITION")).find("bufferView");
    const DracoMesh draco =
        is_packed ? unpack_draco(accessors_.view(compression->at("bufferView")), *compression, budget_) : DracoMesh();
    std::optional<std::size_t> count;
    const auto attribute = [&](const Json& index, std::size_t width, bool may_be_packed) {
        const auto unpacked = may_be_packed ? draco.attributes.find(index.key) : draco.attributes.end();
        std::vector<double> numbers =
            accessors_.numbers(index, width, unpacked == draco.attributes.end() ? nullptr : &unpacked->second);
        if (count && numbers.size() != *count * width) index.fail("it does not have one element for each vertex");
        count = numbers.size() / width;
        return numbers;
    };
    std::vector<double> positions = attribute(attributes.at("POSITION"), 3, true);

    const auto targets = optional_list(primitive, "targets");
    for (std::size_t i = 0; weights && i < std::min(weights->array().size(), targets.size()); ++i) {
        const double weight = widen(weights->array()[i].number());
        if (weight == 0 || !targets[i].find("POSITION")) continue;
        const std::vector<double> shifts = attribute(targets[i].at("POSITION"), 3, false);
        for (std::size_t k = 0; k < positions.size(); ++k) positions[k] += weight * shifts[k];
    }

    std::vector<DVec3> skinned(joints ? positions.size() / 3 : 0);
    std::vector<double> total_weights(skinned.size());
    for (int set = 0; joints && attributes.find(fmt::format("JOINTS_{}", set)); ++set) {
        const Json& source = attributes.at(fmt::format("JOINTS_{}", set));
        const std::vector<double> places = attribute(source, 4, true),
                                  shares = attribute(attributes.at(fmt::format("WEIGHTS_{}", set)), 4, true);
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (shares[i] == 0) continue;
            if (places[i] < 0 || places[i] >= static_cast<double>(joints->size()))
                source.fail("a joint is not in the skin");
            skinned[i / 4] +=
                (*joints)[static_cast<std::size_t>(places[i])].to_world(vector_at(positions, i / 4)) * shares[i];
            total_weights[i / 4] += shares[i];
        }
    }

    ImportedModel::Mesh mesh;
    for (std::size_t i = 0; i < positions.size() / 3; ++i)
        mesh.vertices.push_back(checked_vertex(
            joints && total_weights[i] > 0 ? skinned[i] / total_weights[i] : vector_at(positions, i), primitive));

    std::vector<double> indices = draco.indices;
    if (!is_packed && primitive.find("indices")) {
        indices = accessors_.numbers(primitive.at("indices"), 1);
    } else if (!is_packed) {
        indices.resize(mesh.vertices.size());
        std::iota(indices.begin(), indices.end(), 0.0);
    }
    for (const double index : indices)
        if (index < 0 || index >= static_cast<double>(mesh.vertices.size())) primitive.fail("an index is out of range");
    mesh.triangles = triangles_of(indices, is_packed ? separate_triangles : mode);

    const Json* material = primitive.find("material");
    if (material) item_of(root_, "materials", *material);
    mesh.material =
        material ? material->count<std::uint32_t>() : static_cast<std::uint32_t>(model_.material_names.size() - 1);
    return mesh;
}

MeshReader::Joints MeshReader::joints_of(const Json& skin) {
    const Json* matrices = skin.find("inverseBindMatrices");
    const std::vector<double> numbers = matrices ? accessors_.numbers(*matrices, 16) : std::vector<double>();
    Joints joints;
    for (const Json& index : skin.at("joints").array()) {
        if (matrices && numbers.size() <= 16 * joints.size()) matrices->fail("there are fewer matrices than joints");
        joints.push_back(
            to_model(index).to_world(matrices ? affine_at(&numbers[16 * joints.size()]) : Affine<3>::identity()));
    }
    return joints;
}

Affine<3> MeshReader::to_model(const Json& index) {
    if (parents_.empty()) {
        parents_[nullptr] = nullptr;
        for (const Json& node : optional_list(root_, "nodes"))
            for (const Json& child : optional_list(node, "children")) parents_[&item_of(root_, "nodes", child)] = &node;
    }
    Affine<3> transform = Affine<3>::identity();
    std::size_t depth = 0;
    for (const Json* node = &item_of(root_, "nodes", index); node; node = parents_[node]) {
        check_depth(index, ++depth);
        budget_.spend(Budget::per_cell);
        transform = transform_of(*node).to_world(transform);
    }
    return transform;
}

std::vector<Affine<3>> MeshReader::instances_of(const Json& node) {
    const Json* instancing = extension(node, "EXT_mesh_gpu_instancing");
    if (!instancing || !node.find("mesh")) return {Affine<3>::identity()};
    const Json& attributes = instancing->at("attributes");
    const auto read = [&](std::string_view key, std::size_t width) {
        return attributes.find(key) ? accessors_.numbers(attributes.at(key), width) : std::vector<double>();
    };
    const std::vector<double> places = read("TRANSLATION", 3), turns = read("ROTATION", 4), scales = read("SCALE", 3);
    const std::size_t counts[] = {places.size() / 3, turns.size() / 4, scales.size() / 3};
    const std::size_t count = std::max({counts[0], counts[1], counts[2], std::size_t{1}});
    for (const std::size_t other : counts)
        if (other != 0 && other != count) attributes.fail("the attributes differ in length");
    budget_.spend(count, Budget::per_point);

    std::vector<Affine<3>> instances;
    for (std::size_t i = 0; i < count; ++i) {
        const double* q = turns.empty() ? nullptr : &turns[4 * i];
        instances.push_back(composed(places.empty() ? DVec3{} : vector_at(places, i),
                                     q ? basis_of_quaternion(q[0], q[1], q[2], q[3]) : Basis<3>::identity(),
                                     scales.empty() ? splat<3>(1) : vector_at(scales, i)));
    }
    return instances;
}

}  // namespace graze::io::gltf
