#include "graze/bake.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <iterator>

#include "base/bytes.hpp"
#include "level/samples.hpp"
#include "shape/mesh.hpp"
#include "shape/pieces.hpp"
#include "support/isa.hpp"
#include "support/shapes.hpp"
#include "tree/stored_tree.hpp"

namespace graze::test {
namespace {

using namespace detail;
using Bytes = std::vector<std::byte>;

template <int D>
Bytes baked(const Level<D>& level) {
    Bytes bytes;
    const Result<> made = bake(level, bytes);
    EXPECT_TRUE(made) << made.error();
    return bytes;
}

template <int D>
Level<D> loaded(const Bytes& bytes) {
    Level<D> level;
    const Result<> read = load_baked(bytes, level);
    EXPECT_TRUE(read) << read.error();
    return level;
}

template <int D = 3>
std::string refusal_of(const Bytes& bytes) {
    Level<D> level{.unit = 7};
    const Result<> read = load_baked(bytes, level);
    EXPECT_TRUE(read || (level.unit == 7 && level.bodies.empty()));
    return read ? "" : read.error();
}

template <int D>
void expect_same(const Shape<D>& shape, const Shape<D>& again) {
    ASSERT_EQ(shape.kind(), again.kind());
    EXPECT_EQ(hash_of(shape), hash_of(again)) << "if mesh() now hashes in another way, the format needs a new version";
    EXPECT_EQ(outer_radius(shape), outer_radius(again));
    EXPECT_EQ(piece_count(shape), piece_count(again));
    EXPECT_TRUE(shape.bounds().min == again.bounds().min && shape.bounds().max == again.bounds().max);
    Random random(1);
    for (int i = 0; i < 30; ++i) {
        const Vec<D> origin = random.point<D>(-6, 6), aim = random.point<D>(-2, 2);
        const auto hit = raycast({origin, aim - origin}, {shape}), other = raycast({origin, aim - origin}, {again});
        EXPECT_TRUE(!hit == !other && hit->point == other->point && Piece(*hit) == Piece(*other));
        const auto near_by = closest_point({shape}, aim), same = closest_point({again}, aim);
        EXPECT_TRUE(near_by->distance == same->distance && Piece(*near_by) == Piece(*same));
    }
}

template <int D>
void expect_same(const Level<D>& level, const Level<D>& again) {
    const auto facts = [](const Level<D>& l) {
        std::vector<std::tuple<std::uint32_t, std::optional<float>, std::optional<float>>> materials;
        materials.reserve(l.materials.size());
        for (const auto& [id, def] : l.materials) materials.emplace_back(id, def.friction, def.bounce);
        return std::tuple(l.up, l.unit, l.material_names, l.properties.all, l.ignored_layers, materials);
    };
    const auto of_object = [](const LevelObject<D>& o) {
        return std::tie(o.name, o.type, o.id, o.parent, o.is_layer, o.position, o.rotation, o.bounds.min, o.bounds.max,
                        o.points, o.properties.all);
    };
    const auto of_body = [](const LevelBody<D>& b) {
        const BodyDef<D>& d = b.def;
        const CharacterDef<D>& c = d.character;
        return std::tie(b.name, b.layer, b.part_layers, b.object, d.position, d.rotation, d.motion, d.velocity,
                        d.angular_velocity, d.walk, d.trigger, d.one_way, d.mass, d.gravity_scale, d.bounce, d.friction,
                        d.enabled, d.vetoes, d.user, c.step_height, c.max_slope_degrees, c.snap, c.strength, c.up,
                        c.keep_ground_velocity, c.braking, c.corner_correction, c.floating, c.immovable,
                        d.lock_rotation, d.lock_axes, d.center_of_mass, d.inertia, d.linear_damping, d.angular_damping,
                        d.rolling_resistance, d.surface_velocity);
    };
    EXPECT_TRUE(facts(level) == facts(again));
    ASSERT_EQ(level.objects.size(), again.objects.size());
    for (std::size_t i = 0; i < level.objects.size(); ++i)
        EXPECT_TRUE(of_object(level.objects[i]) == of_object(again.objects[i])) << i;
    ASSERT_EQ(level.bodies.size(), again.bodies.size());
    for (std::size_t i = 0; i < level.bodies.size(); ++i) {
        SCOPED_TRACE(level.bodies[i].name);
        EXPECT_TRUE(of_body(level.bodies[i]) == of_body(again.bodies[i]));
        expect_same(level.bodies[i].def.shape, again.bodies[i].def.shape);
    }
}

Bytes file(const std::string& name) {
    std::ifstream in(GRAZE_BAKED_FOLDER "/" + name, std::ios::binary);
    const std::string text{std::istreambuf_iterator<char>(in), {}};
    const auto bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

TEST(Bake, KeepsEveryField) {
    expect_same(sample_level_2d(), loaded<2>(baked(sample_level_2d())));
    expect_same(sample_level_3d(), loaded<3>(baked(sample_level_3d())));
    expect_same(Level3{}, loaded<3>(baked(Level3{})));
}

TEST(Bake, FilesOfEveryVersionOpen) {
    for (int version = 1; version <= newest_baked_version; ++version) {
        SCOPED_TRACE(version);
        const std::string stem = "version" + std::to_string(version);
        const Level2 flat = loaded<2>(file(stem + "-2d.graze"));
        expect_same(sample_level_2d(version), flat);
        expect_same(sample_level_3d(version), loaded<3>(file(stem + "-3d.graze")));
        World2 world;
        ASSERT_TRUE(flat.add_to(world));
        EXPECT_EQ(world.is_rotation_locked(world.find("crate")), version == 1);
    }
}

template <int D>
void expect_random_shapes_to_survive() {
    for (int seed = 0; seed < case_count(200); ++seed) {
        SCOPED_TRACE(seed);
        Level<D> level;
        add_sample_body(level, ShapeMaker<D>(seed).shape(seed % ShapeMaker<D>::kind_count));
        expect_same(level, loaded<D>(baked(level)));
    }
}

TEST(Bake, RandomShapesGiveTheSameAnswers) {
    expect_random_shapes_to_survive<2>();
    expect_random_shapes_to_survive<3>();
}

TEST(Bake, ALargeMeshComesBackWithItsTreeOnEveryInstructionSet) {
    Random random(5);
    const Soup ball = lumpy_ball(random, 60, 0.3);
    Level3 level;
    add_sample_body(level, mesh(ball.vertices, ball.triangles));
    const Bytes first = baked(level);
    on_every_isa([&] {
        level.bodies[0].def.shape = mesh(ball.vertices, ball.triangles);
        EXPECT_TRUE(baked(level) == first);
        const Level3 again = loaded<3>(first);
        expect_same(level, again);
        EXPECT_TRUE(baked(again) == first);
    });
}

TEST(Bake, SharedGeometryStaysShared) {
    const Level3 level = loaded<3>(baked(sample_level_3d()));
    EXPECT_EQ(ShapeAccess::data(level.bodies[4].def.shape).geometry,
              ShapeAccess::data(level.bodies[5].def.shape).geometry);
}

TEST(Bake, AWorldOfABakedLevelHasTheSameHashAlsoAfterASnapshot) {
    World3 built, from_file, restored;
    ASSERT_TRUE(sample_level_3d(1).add_to(built));
    ASSERT_TRUE(loaded<3>(file("version1-3d.graze")).add_to(from_file));
    ASSERT_TRUE(restored.load(from_file.snapshot()));
    EXPECT_EQ(built.hash(), from_file.hash());
    EXPECT_EQ(built.hash(), restored.hash());
}

TEST(Bake, RefusesAnyOtherMethodOfHashingAMesh) {
    const Level3 level = sample_level_3d();
    const std::uint64_t hash = geometry_of<MeshGeometry>(level.bodies[4].def.shape).hash;
    Bytes bytes = baked(level);
    const auto pattern = std::as_bytes(std::span(&hash, 1));
    const auto stored = std::search(bytes.begin(), bytes.end(), pattern.begin(), pattern.end());
    ASSERT_NE(stored, bytes.end());
    for (const std::uint32_t method : {0U, 1U, 2U, 0x101U, ~0U}) {
        std::memcpy(&*stored - sizeof method, &method, sizeof method);
        reseal(bytes);
        EXPECT_EQ(refusal_of(bytes),
                  method == 1 ? "" : "the baked level is invalid: a mesh's hash is damaged: its method is not 1");
    }
}

TEST(Bake, RefusesEveryCutAndEveryChangedByte) {
    const Bytes whole = baked(sample_level_3d());
    for (std::size_t size = 1; size < whole.size(); ++size) {
        ASSERT_NE(refusal_of(Bytes(whole.begin(), whole.begin() + size)).find("cut short"), std::string::npos);
        Bytes changed = whole;
        changed[size] ^= std::byte{1} << size % 8;
        ASSERT_NE(refusal_of(changed), "");
    }
}

TEST(Bake, SaysWhatIsWrongWithAFile) {
    Bytes bytes = baked(sample_level_3d());
    EXPECT_TRUE(is_baked(bytes));
    EXPECT_FALSE(is_baked(World3().snapshot()));
    EXPECT_EQ(refusal_of({}), "the baked level is empty");
    EXPECT_EQ(refusal_of(World3().snapshot()), "this is not a graze baked level");
    EXPECT_EQ(refusal_of<2>(bytes), "the baked level is 3D, not 2D");
    bytes[100] ^= std::byte{1};
    EXPECT_EQ(refusal_of(bytes), "the baked level is damaged: its checksum is wrong");
    bytes[8] = std::byte{3};
    EXPECT_EQ(refusal_of(bytes),
              "the baked level is of format version 3, from a newer graze: this one reads up to version 2");
}

TEST(Bake, RefusesALevelThatAWorldWould) {
    const auto refusal_after = [](const auto& spoil) {
        Level2 level = sample_level_2d();
        spoil(level);
        Bytes bytes(3);
        const Result<> made = bake(level, bytes);
        EXPECT_EQ(bytes.size(), 3);
        return std::string(made ? "" : made.error());
    };
    EXPECT_EQ(refusal_after([](Level2& l) { l.bodies[2].def.mass = 0; }),
              "bake: body 2: the mass must be finite and above 0");
    EXPECT_EQ(refusal_after([](Level2& l) { l.bodies[2].def.lock_axes.z = true; }),
              "bake: body 2: only a 3D body has axes to lock: use lock_rotation");
    EXPECT_EQ(refusal_after([](Level2& l) { l.bodies[1].def.shape = circle(-1); }),
              std::string("bake: body 1: ") + circle(-1).error());
    EXPECT_EQ(refusal_after([](Level2& l) { l.bodies[0].name = "hero"; }), "bake: two bodies are named \"hero\"");
    EXPECT_EQ(refusal_after([](Level2& l) { l.bodies[0].object = 2; }), "bake: body 0: its object is missing");
    EXPECT_EQ(refusal_after([](Level2& l) { l.objects[0].parent = 1; }),
              "bake: the parent of object 0 does not come before it");
    EXPECT_EQ(refusal_after([](Level2& l) { l.objects[0].position.x = NAN; }),
              "bake: the baked level is invalid: a number is not finite");
}

// A tree written by hand, as docs/baking.md has it.
struct HandMadeTree {
    std::vector<std::array<std::uint8_t, 2>> entries;
    std::uint8_t last_corner = 2;
    float last_x = 0;
    std::uint32_t number_step = 1;

    // A root with `levels` of nodes below and including it, each of which has one leaf and the next.
    static HandMadeTree ladder(int levels) {
        HandMadeTree tree;
        for (int i = 0; i < levels; ++i) tree.entries.insert(tree.entries.end(), {{2, 0}, {1, 3}});
        tree.entries.push_back({1, 3});
        return tree;
    }

    std::string fault() const {
        constexpr Format format{"TESTTREE", 1, "tree"};
        ByteWriter out(format);
        out.list(entries);
        std::uint32_t leaves = 0;
        for (const auto& [count, vertices] : entries) {
            if (vertices == 0) continue;
            const std::uint8_t corners[3][8] = {{0}, {1}, {last_corner}};
            const auto height = static_cast<float>(leaves);
            out(corners, 0.0f, 1.0f, last_x, height, height, height, 0.0f, 0.0f, 1.0f, leaves * number_step);
            ++leaves;
        }
        const Bytes bytes = out.seal();
        ByteReader in(bytes, format);
        double radius = 0;
        const TriangleTree tree = StoredTree::read(in, radius);
        if (!in) return std::string(in.error().substr(std::string_view("the tree is invalid: ").size()));
        TriangleHit hit{};
        EXPECT_TRUE(tree.raycast({0.2, 100, 0.2}, {0, -1, 0}, 1000, false, hit));
        EXPECT_EQ(hit.triangle.index, leaves - 1);
        return "";
    }
};

TEST(StoredTree, RefusesWhatIsNotOneWholeTree) {
    using Tree = HandMadeTree;
    EXPECT_EQ(Tree::ladder(64).fault(), "");
    EXPECT_EQ(Tree::ladder(65).fault(), "a mesh's tree is too deep");
    EXPECT_EQ((Tree{{{1, 0}, {1, 3}}}.fault()), "");
    EXPECT_EQ(Tree{}.fault(), "a mesh's tree is not whole");
    EXPECT_EQ((Tree{{{2, 0}, {1, 3}}}.fault()), "a mesh's tree is not whole");
    EXPECT_EQ((Tree{{{1, 3}}}.fault()), "the root of a mesh's tree is a leaf");
    EXPECT_EQ((Tree{{{1, 0}, {1, 3}, {1, 3}}}.fault()), "a mesh's tree has more than one root");
    EXPECT_EQ((Tree{{{1, 0}, {1, 0}, {1, 3}}}.fault()), "a node of a mesh's tree has only one child");
    EXPECT_EQ((Tree{{{9, 0}}}.fault()), "a node or a leaf of a mesh's tree is empty or too large");
    EXPECT_EQ((Tree{{{1, 0}, {1, 25}}}.fault()), "a node or a leaf of a mesh's tree is empty or too large");
    EXPECT_EQ((Tree{{{1, 0}, {8, 24}}}.fault()), "it ends in the middle of a part");
}

TEST(StoredTree, RefusesBadLeaves) {
    const auto entries = HandMadeTree::ladder(2).entries;
    on_every_isa([&] {
        for (const int corner : {3, 127, 128, 255})
            EXPECT_EQ((HandMadeTree{entries, static_cast<std::uint8_t>(corner)}.fault()),
                      "a corner of a triangle is not one of its leaf's vertices");
        for (const float x : {NAN, INFINITY, -INFINITY})
            EXPECT_EQ((HandMadeTree{entries, 2, x}.fault()), "a vertex of a mesh is not finite");
        for (const std::uint32_t step : {0, 2})
            EXPECT_EQ((HandMadeTree{entries, 2, 0, step}.fault()), "a mesh's triangles are not numbered once each");
    });
}

}  // namespace
}  // namespace graze::test
