#include "graze/io/view.hpp"

#define STBI_ONLY_PNG
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

#include <set>

#include "io/support.hpp"
#include "io/view/canvas.hpp"
#include "support/shapes.hpp"

namespace graze::test {
namespace {

using namespace graze::detail;

constexpr io::ViewParts bare{.paths = false, .ghosts = false, .labels = false, .grid = false, .caption = false};

struct Image {
    int width = 0, height = 0;
    std::vector<std::uint8_t> rgb;

    explicit Image(const io::Loaded<std::vector<std::byte>>& png) {
        EXPECT_TRUE(png) << png.error();
        if (!png) return;
        int channels = 0;
        stbi_uc* pixels = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png->data()),
                                                static_cast<int>(png->size()), &width, &height, &channels, 3);
        rgb.assign(pixels, pixels + 3 * width * height);
        stbi_image_free(pixels);
    }

    const std::uint8_t* at(int x, int y) const { return &rgb[3 * (y * width + x)]; }

    struct Patch {
        int area = 0;
        Bounds<2> box = Bounds<2>::empty();
    };
    // Where the dynamic bodies are.
    Patch orange() const {
        Patch patch;
        for (int y = 0; y < height; ++y)
            for (int x = 0; x < width; ++x)
                if (const std::uint8_t* p = at(x, y); p[0] > p[1] && p[1] > p[2] && 2 * p[0] > 3 * p[2])
                    ++patch.area, patch.box = patch.box.joined(DVec2{x + 0.5, y + 0.5});
        return patch;
    }
};

std::size_t occurrences(std::string_view text, std::string_view part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

TEST(Canvas, DrawsWhatReachesFarBeyondIt) {
    using namespace io::view;
    Canvas canvas(100, 100);
    const Area left_half{{{{-1e9, -1e9}, {50, -1e9}, {50, 1e9}, {-1e9, 1e9}}}, theme::white};
    paint({100, 100, {left_half, Stroke{{{{-1e9, 20}, {1e9, 20}}}, theme::white, 2}}}, Font(""), canvas);
    for (int y = 0; y < 100; ++y)
        for (int x = 0; x < 100; ++x)
            ASSERT_EQ(canvas.pixel(x, y) & 0xFF, x < 50 || y == 19 || y == 20 ? 255u : 0u) << x << ' ' << y;
}

TEST(Canvas, WritesWithoutAFontFile) {
    using namespace io::view;
    const Font font("");
    Canvas canvas(100, 20);
    paint({100, 20, {Text{"héros", {2, 15}, 12, theme::white}}}, font, canvas);
    EXPECT_GT(std::count_if(canvas.pixels.begin(), canvas.pixels.end(), [](auto rgb) { return (rgb & 0xFF) > 127; }),
              30);
    EXPECT_LE(font.width(font.fitted("a rather long name", 12, 50), 12), 50);
}

TEST(View, ADiscIsRoundCentredAndSmooth) {
    World2 world;
    world.add({.shape = circle(1), .position = {5000, 3}, .motion = Motion::dynamic});
    const Image image(
        io::view_png(world, {.width = 200, .height = 200, .show = bare, .region = Aabb2{{4998, 1}, {5002, 5}}}));
    const auto [area, box] = image.orange();
    const double radius = 200 * 0.94 / 4;
    EXPECT_NEAR(area, pi * radius * radius, 2 * pi * radius);
    EXPECT_LT(length(box.center() - DVec2{100, 100}), 0.6);
    std::set<int> shades;
    for (int x = 80; x < 120; ++x) shades.insert(image.at(x, 54)[2]);
    EXPECT_GT(shades.size(), 4);
}

// How many pixels of one dynamic body are seen from +z.
int area_in_view(const Shape3& shape, Layers layers = all_layers) {
    World3 world;
    for (int i = 1; i <= 9; ++i) world.layer(std::to_string(i));
    world.add({.shape = shape, .motion = Motion::dynamic, .lock_rotation = true, .inertia = Vec3{1, 1, 1}});
    io::ViewOptions<3> options{.width = 100, .height = 100, .show = bare};
    options.layers = layers;
    options.camera = {.eye = Vec3{0, 0, 10}, .target = Vec3{}};
    return Image(io::view_png(world, options)).orange().area;
}

TEST(View, PartsAreDrawnWhateverTheirLayer) {
    const Shape3 plain = compound({{sphere(1), {-2, 0, 0}}, {sphere(1), {2, 0, 0}}});
    Shape3 layered = plain;
    ASSERT_TRUE(set_part_role(layered, 1, {.layer = Layer{9}}));
    const int both = area_in_view(plain);
    EXPECT_GT(both, 100);
    EXPECT_EQ(area_in_view(layered), both);
    EXPECT_NEAR(area_in_view(layered, Layer{9}), both / 2.0, both / 10.0);
}

TEST(View, AOneSidedSurfaceIsSeenFromBehind) {
    const Shape3 facing_away =
        mesh(std::vector<Vec3>{{0, 0, 0}, {0, 2, 0}, {2, 0, 0}}, std::vector<Triangle>{{0, 1, 2}});
    EXPECT_GT(area_in_view(facing_away), 100);
    EXPECT_EQ(area_in_view(facing_away.one_sided()), area_in_view(facing_away));
}

TEST(View, UpIsUp) {
    for (const float up : {1.0f, -1.0f}) {
        World2 world({.up = {0, up}});
        world.add({.shape = box(10, 1)});
        world.add({.shape = box(1, 1), .position = {4, 5 * up}, .motion = Motion::dynamic});
        const DVec2 center =
            Image(io::view_png(world, {.width = 200, .height = 200, .show = bare})).orange().box.center();
        EXPECT_TRUE(center[0] > 150 && center[1] < 100) << up;
    }
    for (const Vec3 up : {Vec3{0, 1, 0}, Vec3{0, 0, 1}, Vec3{0, -1, 0}}) {
        World3 world({.up = up});
        world.add({.shape = sphere(1)});
        world.add({.shape = sphere(1), .position = up * 8, .motion = Motion::dynamic});
        EXPECT_LT(Image(io::view_png(world, {.width = 64, .height = 64, .show = bare})).orange().box.max[1], 32);
    }
}

TEST(View, ASphereCoversWhatPerspectiveSays) {
    World3 world;
    world.add({.shape = sphere(1), .motion = Motion::dynamic});
    const Image image(io::view_png(
        world, {.width = 120, .height = 100, .show = bare, .camera = {.fov_degrees = 90, .eye = Vec3{0, 0, 2}}}));
    EXPECT_NEAR(image.orange().box.half()[0], 50 * std::tan(pi / 6), 1.5);
}

TEST(View, TheSameOnAnyNumberOfThreads) {
    World3 world;
    world.add({.shape = plane(Vec3{0, 1, 0})});
    world.add({.shape = sphere(1), .position = {0, 1, 0}, .motion = Motion::dynamic, .name = "ball"});
    world.add({.shape = box(1, 1, 1), .position = {2, 1, 0}, .trigger = true});
    EXPECT_TRUE(*io::view_png(world, {.width = 200, .samples = 1, .threads = 1}) ==
                *io::view_png(world, {.width = 200, .samples = 1, .threads = 3}));
}

TEST(View, TakesTheRoofOff) {
    const Soup walls = cube_soup({5, 2, 5});
    const auto area_with = [&](const Shape3& room, std::optional<float> cut, bool moves) {
        World3 world;
        world.add({.shape = room});
        // Of the colour of a dynamic body, or else static and yellow.
        world.add({.shape = sphere(1),
                   .position = {0, -1, 0},
                   .motion = moves ? Motion::dynamic : Motion::fixed,
                   .one_way = !moves});
        return Image(io::view_png(world, {.width = 100, .show = bare, .camera = {.cut = cut}, .samples = 1}))
            .orange()
            .area;
    };
    const Shape3 facing_out = mesh(walls.vertices, walls.triangles);
    const Shape3 slabs = compound({{box(10, 1, 10), {0, -2.5f, 0}}, {box(14, 1, 14), {0, 1, 0}}});
    for (const Shape3& room : {facing_out, slabs}) {
        EXPECT_EQ(area_with(room, unlimited, true), 0);
        EXPECT_GT(area_with(room, {}, true), 50);
        EXPECT_GT(area_with(room, -1.5f, true), 50) << "what moves is never cut";
    }
    EXPECT_NEAR(area_with(facing_out, 2, true), area_with(facing_out, 1.9999f, true), 2) << "the roof is at 2";
    EXPECT_GT(area_with(slabs, {}, false), 50);
    EXPECT_EQ(area_with(facing_out, {}, false), 0) << "a closed mesh is an object, not a room";
}

TEST(View, FramesTheActionAndLetsARunawayGo) {
    World2 world({.gravity = {0, -10}});
    world.add({.shape = box(10, 1)});
    world.add({.shape = box(1, 1), .position = {0, 1}, .motion = Motion::dynamic});
    const Body runaway = world.add({.shape = box(1, 1), .position = {7, 1}, .motion = Motion::dynamic});
    io::Trails2 trails;
    trails.record(world);
    for (int i = 0; i < 100; ++i) trails.record(world, 0.1f, world.step(0.1f));
    ASSERT_LT(world.position(runaway).y, -400);
    EXPECT_GT(Image(io::view_png(world, {.width = 300, .show = bare}, trails)).orange().area, 100);
    expect_in(*io::view_svg(world, {}, trails), "1 moving body out of view");

    world.add({.shape = box(10'000, 1), .position = {0, 10}});
    ASSERT_TRUE(world.remove(runaway));
    EXPECT_GT(Image(io::view_png(world, {.width = 300, .show = bare})).orange().area, 100);
    EXPECT_LT(Image(io::view_png(world, {.width = 300, .show = bare, .whole = true})).orange().area, 100);
}

TEST(View, LeavesOutWhatItIsToldTo) {
    World2 world;
    const Layer props = world.layer("props");
    const Body floor = world.add({.shape = box(10, 1), .name = "floor"});
    world.add({.shape = box(1, 1), .position = {0, 2}, .layer = props, .name = "crate"});
    const auto shows = [&](const io::ViewOptions<2>& options, const char* name) {
        return occurrences(*io::view_svg(world, options), name) > 0;
    };
    EXPECT_TRUE(shows({}, "floor") && shows({}, "crate"));
    EXPECT_TRUE(!shows({.hide = {floor}}, "floor") && shows({.hide = {floor}}, "crate"));
    EXPECT_TRUE(shows({.layers = ~props}, "floor") && !shows({.layers = ~props}, "crate"));
}

TEST(View, NamesStayText) {
    World2 world;
    world.add({.shape = box(1, 1), .motion = Motion::dynamic, .name = "<a>&é\x01\xff"});
    const std::string svg = *io::view_svg(world, {.title = "</title><script>"});
    EXPECT_EQ(occurrences(svg, ">&lt;a&gt;&amp;é \xEF\xBF\xBD<"), 2);  // the label and the tooltip
    EXPECT_EQ(occurrences(svg, "<script"), 0);
}

template <int D>
void expect_pictures_of_odd_worlds() {
    for (int seed = 0; seed < case_count(40); ++seed) {
        SCOPED_TRACE(seed);
        ShapeMaker<D> maker(seed);
        World<D> world;
        constexpr float distances[] = {0, 1, 1e6f, 1e30f};
        for (int i = 0; i < seed % 4; ++i) {
            const Placed<D> placed = maker.placed(maker.random.below(ShapeMaker<D>::kind_count));
            world.add({.shape = placed.shape,
                       .position = placed.position * distances[seed / 4 % 4],
                       .rotation = placed.rotation,
                       .motion = maker.random.chance(0.5) ? Motion::fixed : Motion::kinematic,
                       .trigger = maker.random.chance(0.3)});
        }
        io::Trails<D> trails;
        trails.shots.push_back({{maker.point(3), maker.direction()}});
        const io::ViewOptions<D> options{.width = 64, .show = {.seams = true, .bounds = true}, .samples = 1};
        EXPECT_EQ(Image(io::view_png(world, options, trails)).width, 64);
        if constexpr (D == 2) {
            const std::string svg = *io::view_svg(world, options, trails);
            EXPECT_EQ(occurrences(svg, "nan") + occurrences(svg, "inf"), 0);
        }
    }
}

TEST(View, DrawsEmptyTinyAndHugeWorlds) {
    expect_pictures_of_odd_worlds<2>();
    expect_pictures_of_odd_worlds<3>();
}

TEST(View, RefusesBadOptions) {
    const World3 world;
    EXPECT_EQ(io::view_png(world, {.width = 9000}).error(), "the width must be from 64 to 8192, but is 9000");
    expect_in(io::view_png(world, {.zoom = NAN}).error(), "the zoom must be");
    expect_in(io::view_png(world, {.camera = {.target = Vec3{}}}).error(), "a target needs an eye");
    expect_in(io::view_png(World2(), {.camera = {.cut = 1}}).error(), "a 2D picture has no camera");
    const ScratchFolder folder;
    expect_in(io::view_png(world, {.font = folder.write("a.ttf", std::string(2000, 'x'))}).error(),
              "not a TrueType or OpenType font");
}

TEST(Trails, FollowARicochetWithinOneStepAndMarkTeleports) {
    World2 world;
    world.add({.shape = plane(Vec2{0, 1})});
    const Body bullet = world.add({.shape = circle(0.01f),
                                   .position = {0, 1},
                                   .motion = Motion::dynamic,
                                   .velocity = {2, -2},
                                   .bounce = 1,
                                   .friction = 0});
    io::Trails2 trails;
    trails.record(world);
    trails.record(world, 1, world.step(1));
    ASSERT_EQ(trails.paths.size(), 1);
    ASSERT_EQ(trails.paths[0].poses.size(), 3);
    EXPECT_NEAR(trails.paths[0].poses[1].position.x, 1, 0.02);
    EXPECT_NEAR(trails.paths[0].poses[1].position.y, 0.01, 0.005);
    EXPECT_EQ(trails.impacts.size(), 1);
    EXPECT_TRUE(trails.paths[0].teleports.empty());

    ASSERT_TRUE(world.set_position(bullet, {100, 5}));
    trails.record(world, 1, world.step(1));
    EXPECT_EQ(trails.paths[0].teleports, std::vector<std::size_t>{3});
}

}  // namespace
}  // namespace graze::test
