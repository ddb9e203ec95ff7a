#include <cstring>

#include "io/levels.hpp"

namespace graze::test {
namespace {

/// Builds a file accessor by accessor.
class Gltf : public LevelFiles<3> {
protected:
    template <class T>
    std::string accessor(const std::vector<T>& numbers, int component, int width, const std::string& more = "") {
        const std::string type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + std::to_string(width);
        std::string& bytes = files["a+b.bin"];
        const std::string comma = count_ == 0 ? "" : ",";
        views_ += comma + R"({"buffer": 0, "byteOffset": )" + std::to_string(bytes.size()) + R"(, "byteLength": )" +
                  std::to_string(sizeof(T) * numbers.size()) + '}';
        accessors_ += comma + R"({"bufferView": )" + std::to_string(count_) + R"(, "componentType": )" +
                      std::to_string(component) + R"(, "type": ")" + type + R"(", "count": )" +
                      std::to_string(numbers.size() / width) + more + '}';
        bytes.append(reinterpret_cast<const char*>(numbers.data()), sizeof(T) * numbers.size());
        return std::to_string(count_++);
    }
    std::string floats(const std::vector<float>& numbers, int width) { return accessor(numbers, 5126, width); }
    std::string triangle() { return R"("POSITION": )" + floats({0, 0, 0, 1, 0, 0, 0, 0, 1}, 3); }

    /// With no scene, so all its roots count. The buffer is longer than it says, which is allowed.
    std::string file(const std::string& nodes, const std::string& primitive, const std::string& more = "") {
        return R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "a+b.bin", "byteLength": 1}], "bufferViews": [)" +
               views_ + R"(], "accessors": [)" + accessors_ + R"(], "nodes": [)" + nodes +
               R"(], "meshes": [{"primitives": [{)" + primitive + "}]}]" + more + '}';
    }

private:
    std::string views_, accessors_;
    int count_ = 0;
};

TEST_F(Gltf, QuantisedPositionsAreScaledByTheirTypeAndTheirNode) {
    const std::string shorts =
        accessor<std::int16_t>({-32768, 0, 0, 32767, 0, 0, 0, 0, 32767}, 5122, 3, R"(, "normalized": true)");
    const std::string bytes = accessor<std::int8_t>({-3, 0, 0, 100, 0, 0, 0, 0, 7}, 5120, 3);
    const std::string node = R"({"name": "a", "mesh": 0, "scale": [2, 2, 2]})";
    load("a.gltf", file(node, R"("attributes": {"POSITION": )" + shorts + '}'));
    expect_bounds("a", {-2, 0, 0}, {2, 0, 2});
    load("a.gltf", file(node, R"("attributes": {"POSITION": )" + bytes + '}'));
    expect_bounds("a", {-6, 0, 0}, {200, 0, 14});
}

TEST_F(Gltf, EachInstanceIsABodyAndChildrenStayWithTheNode) {
    const std::string mesh = triangle(), places = floats({0, 1, 0, 5, 0, 0}, 3), scales = floats({1, 1, 1, 2, 2, 2}, 3);
    const Level3 level =
        load("a.gltf", file(R"({"name": "a", "mesh": 0, "translation": [10, 0, 0], "children": [1],
        "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": )" +
                                places + R"(, "SCALE": )" + scales + R"(}}}}, {"name": "b", "mesh": 0})",
                            R"("attributes": {)" + mesh + '}'));
    EXPECT_EQ(roles_of(level), "a, a#2, b");
    expect_bounds("a", {10, 1, 0}, {11, 1, 1});
    expect_bounds("a#2", {15, 0, 0}, {17, 0, 2});
    expect_bounds("b", {10, 0, 0}, {11, 0, 1});
}

TEST_F(Gltf, AMeshIsMorphedAndThenFollowsItsJoints) {
    const std::string mesh = triangle(), lift = floats({0, 0, 0, 0, 4, 0, 0, 0, 0}, 3);
    const std::string joints = accessor<std::uint8_t>({0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0}, 5121, 4);
    const std::string weights = floats({1, 0, 0, 0, 1, 0, 0, 0, 0.5f, 0.5f, 0, 0}, 4);
    const std::string binds =
        floats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -7, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -7, 0, 0, 1}, 16);
    load("a.gltf", file(R"({"name": "a", "mesh": 0, "skin": 0, "weights": [0.5], "scale": [9, 9, 9]},
                           {"translation": [7, 0, 0], "children": [2]}, {"translation": [0, 0, 6]})",
                        R"("attributes": {)" + mesh + R"(, "JOINTS_0": )" + joints + R"(, "WEIGHTS_0": )" + weights +
                            R"(}, "targets": [{"POSITION": )" + lift + "}]",
                        R"(, "skins": [{"joints": [1, 2], "inverseBindMatrices": )" + binds + "}]"));
    expect_bounds("a", {0, 0, 0}, {1, 2, 4});
}

TEST_F(Gltf, WhatIsOutOfRangeIsRefusedWithItsPlace) {
    const std::string mesh = R"("attributes": {)" + triangle() + '}',
                      indices = accessor<std::uint8_t>({0, 1, 3}, 5121, 1);
    const std::string too_long = accessor<float>({0, 0, 0}, 5126, 3, R"(, "byteOffset": 4)");
    const auto error = [&](const std::string& primitive) {
        return read("a.gltf", file(R"({"mesh": 0})", primitive)).error();
    };
    expect_in(error(mesh + R"(, "indices": )" + indices), "meshes[0].primitives[0]: an index is out of range");
    expect_in(error(mesh + R"(, "material": 0)"), R"(material: there is no item 0 in "materials")");
    expect_in(error(R"("attributes": {"POSITION": )" + too_long + '}'), "accessors[2]: it reaches past the end");
    expect_in(error(R"("attributes": {"POSITION": )" + indices + '}'), R"(accessors[1].type: expected "VEC3")");
    expect_in(read("a.glb", std::string("glTF\2\0\0\0\0\0\0\0\x7f\0\0\0JSON{}", 22)).error(),
              "a.glb: the file is cut short");
}

TEST_F(Gltf, AnExtensionThatIsNotReadIsRefusedOrNamed) {
    const std::string mesh = R"("attributes": {)" + triangle() + '}';
    const auto with = [&](const std::string& list) { return read("a.gltf", file(R"({"mesh": 0})", mesh, ',' + list)); };
    expect_in(with(R"("extensionsRequired": ["ACME_displacement"])").error(),
              R"(needs the extension "ACME_displacement")");
    expect_in(with(R"("extensionsUsed": ["MSFT_rigid_bodies"])").error(),
              "its colliders are of a kind that is not read");
    const auto level =
        with(R"("extensionsRequired": ["KHR_lights_punctual", "KHR_texture_basisu"], "extensionsUsed": ["MSFT_lod"])");
    ASSERT_EQ(level.error(), "");
    EXPECT_EQ(level->left_out, std::vector<std::string>{R"(the extension "MSFT_lod")"});
}

}  // namespace
}  // namespace graze::test
