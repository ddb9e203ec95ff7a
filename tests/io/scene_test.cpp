#include <sstream>

#include "graze/io.hpp"
#include "io/scene/report.hpp"
#include "io/support.hpp"

namespace graze::io {
namespace {

using test::expect_in;

Loaded<AnyScene> parse(const std::string& text) {
    std::istringstream in(text);
    return read_scene(in, "s");
}

Scene2 scene_2d(const std::string& text) {
    const Loaded<AnyScene> scene = parse(text);
    EXPECT_EQ(scene.error(), "");
    return scene ? std::get<Scene2>(*scene) : Scene2{};
}

const std::string disc = R"("shape": {"type": "circle", "radius": 1})";

/// A scene with a dynamic "ball", a static "post" and the layer "bullet".
std::string with_script(const std::string& entries) {
    return R"({"layers": ["bullet"], "bodies": [{"name": "ball", "motion": "dynamic", )" + disc +
           R"(}, {"name": "post", "position": [9, 0], )" + disc + "}],\n\"script\": [" + entries + "]}";
}

TEST(Scene, EveryKeyReachesItsField) {
    const Scene2 scene = scene_2d(R"({"format": 1.0, "steps": 5.0, "dt": 0.5, "gravity": [0, 9], "up": [0, -1],
        "unit": 32, "impact_speed": 7, "sleep": false, "layers": ["a", "b"], "ignore": [["b", "default"]],
        "bodies": [{"name": "héro", "motion": "character", "shape": {"type": "box", "size": [1, 2]}, "layer": "b",
                    "position": [1, 2], "velocity": [3, 4], "walk": [5, 0], "step_height": 0, "max_slope": 30,
                    "snap": 2, "strength": 9, "up": [0, 1], "keep_ground_velocity": false, "mass": 80,
                    "braking": 4, "corner_correction": 3, "floating": true, "immovable": true},
                   {"motion": "kinematic", "rotation": 0.5, "angular_velocity": 2, "bounce": 1, "friction": 0,
                    "gravity_scale": -1, "one_way": true, "enabled": false, "trigger": null, )" +
                                  disc + "}]}");
    EXPECT_EQ(std::tuple(scene.steps, scene.dt, scene.world.unit, scene.world.sleep),
              std::tuple(5, 0.5f, 32.0f, false));
    EXPECT_EQ(std::tuple(scene.world.gravity, scene.world.up), std::tuple(Vec2(0, 9), Vec2(0, -1)));
    EXPECT_EQ(scene.world.impact_speed, 7.0f);
    ASSERT_EQ(scene.script->bodies.size(), 2u);

    const BodyDef2 &hero = scene.script->bodies[0].def, &wheel = scene.script->bodies[1].def;
    const CharacterDef<2>& legs = hero.character;
    EXPECT_EQ(std::tuple(hero.position, hero.velocity, hero.walk), std::tuple(Vec2(1, 2), Vec2(3, 4), Vec2(5, 0)));
    EXPECT_TRUE(legs.step_height == 0.0f && legs.max_slope_degrees == 30 && legs.snap == 2.0f && legs.strength == 9.0f);
    EXPECT_TRUE(legs.up == Vec2(0, 1) && !legs.keep_ground_velocity && hero.mass == 80);
    EXPECT_TRUE(legs.braking == 4.0f && legs.corner_correction == 3 && legs.floating == true && legs.immovable);
    EXPECT_TRUE(wheel.rotation == 0.5f && wheel.angular_velocity == 2 && wheel.bounce == 1 && wheel.friction == 0);
    EXPECT_TRUE(wheel.gravity_scale == -1 && wheel.one_way && !wheel.enabled && !wheel.trigger);

    Performer<2> playback(scene);
    World2& world = playback.world();
    EXPECT_EQ(world.name(world.layer(world.find("héro"))), "b");
    EXPECT_EQ(world.find("#1"), playback.body(1));
    EXPECT_TRUE(world.ignores(world.layer("b"), Layer{}));
}

TEST(Scene, ResponseKeysReachTheWorldFromABodyAndFromASet) {
    const std::string keys = R"("lock_rotation": true, "lock_axes": ["z", "x"], "center_of_mass": [1, 2, 3], "mass": 2,
        "inertia": [4, 5, 6], "linear_damping": 7, "angular_damping": 8, "rolling_resistance": 9,
        "surface_velocity": [1, 0, 0])",
                      ball = R"("shape": {"type": "sphere", "radius": 1})";
    const Loaded<AnyScene> read = parse(R"({"friction_rule": "least", "bounce_rule": "product",
        "materials": [{"material": 3, "friction": 0}, {"material": 4, "bounce": 1}], "bodies": [{)" +
                                        ball + ", " + keys + "}, {" + ball +
                                        R"(}], "script": [{"step": 1, "body": "#1", "set": {)" + keys + R"(}},
        {"step": 2, "body": "#0", "set": {"center_of_mass": "auto", "inertia": "auto"}}]})");
    ASSERT_EQ(read.error(), "");
    const auto& scene = std::get<Scene3>(*read);
    EXPECT_TRUE(scene.world.friction_rule == Combine::least && scene.world.bounce_rule == Combine::product);
    Performer<3> playback(scene);
    const World3& world = playback.world();
    EXPECT_TRUE(world.material(3).friction == 0.0f && !world.material(3).bounce && world.material(4).bounce == 1.0f);
    playback.step();
    for (const Body body : {playback.body(0), playback.body(1)}) {
        EXPECT_TRUE(world.is_rotation_locked(body) && world.locked_axes(body) == (Axes{true, false, true}));
        EXPECT_EQ(std::tuple(world.center_of_mass(body), world.inertia(body), world.surface_velocity(body)),
                  std::tuple(Vec3(1, 2, 3), Vec3(4, 5, 6), Vec3(1, 0, 0)));
        EXPECT_EQ(std::tuple(world.linear_damping(body), world.angular_damping(body), world.rolling_resistance(body)),
                  std::tuple(7.0f, 8.0f, 9.0f));
    }
    playback.step();
    EXPECT_EQ(world.center_of_mass(playback.body(0)), Vec3{});
    EXPECT_FLOAT_EQ(world.inertia(playback.body(0)).x, 0.8f);
}

TEST(Playback, ImpulsesAndForcesAreThoseOfTheLibrary) {
    const Scene2 scene = scene_2d(with_script(R"({"step": 1, "body": "ball", "set": {"impulse": [1, 0], "force": [2, 0],
        "angular_impulse": 3, "torque": 4}}, {"step": 1, "body": "ball", "set": {"impulse": [0, 5], "force": [0, 6],
        "point": [7, 0]}})"));
    Performer<2> scripted(scene), by_hand(scene);
    for (const Cue<2>& cue : scene.script->cues) EXPECT_TRUE(scripted.play(cue));
    World2& world = by_hand.world();
    const Body ball = by_hand.body(0);
    EXPECT_TRUE(world.apply_impulse(ball, {1, 0}) && world.apply_force(ball, {2, 0}));
    EXPECT_TRUE(world.apply_angular_impulse(ball, 3) && world.apply_torque(ball, 4));
    EXPECT_TRUE(world.apply_impulse(ball, {0, 5}, {7, 0}) && world.apply_force(ball, {0, 6}, {7, 0}));
    EXPECT_EQ(scripted.world().hash(), world.hash());

    std::string state;
    write_state(scripted, state);
    expect_in(state, R"("velocity":[1,5],"angular_velocity":76)");
}

TEST(Scene, RefusalsNameThePlaceAndTheCause) {
    const auto body = [](const std::string& keys) { return R"({"bodies": [{)" + disc + ",\n" + keys + "}]}"; };
    std::string layers = "\"0\"";
    for (int i = 1; i < max_layers; ++i) layers += ", \"" + std::to_string(i) + '"';
    const std::pair<std::string, const char*> cases[] = {
        {R"({"joints": [], "format": 2})", "s:1: format: format 2 needs a newer graze"},
        {R"({"bodys": []})", R"(bodys: unknown key "bodys"; did you mean "bodies"?)"},
        {R"({"dim": 4})", "dim: expected a whole number from 2 to 3"},
        {R"({"dim": 2, "gravity": [0, 0, 0]})", "gravity: mixed dimensions"},
        {R"({"steps": 2.5})", "steps: expected a whole number"},
        {R"({"unit": 0})", "unit: must be greater than 0"},
        {R"({"layers": ["a", "a"]})", "layers[1]: the layer \"a\" is listed twice"},
        {R"({"layers": [)" + layers + "]}", "layers[63]: at most 64 layers"},
        {R"({"layers": ["bullet"], "ignore": [["bullet", "bulet"]]})", R"(ignore[0][1]: unknown layer "bulet"; did)"},
        {body(R"("motion": "dinamic")"), R"(s:2: bodies[0].motion: unknown motion "dinamic"; did you mean "dynamic"?)"},
        {body(R"("velocity": [1, 0])"), "s:2: bodies[0].velocity: a static body does not move"},
        {body(R"("walk": [1, 0])"), R"(bodies[0].walk: this needs "motion": "character")"},
        {body(R"("bounce": 2)"), "bodies[0].bounce: expected a number from 0 to 1"},
        {body(R"("lock_axes": ["z"])"), "use lock_rotation"},
        {body(R"("lock_axes": "z")"), "bodies[0].lock_axes: expected a list of axes"},
        {body(R"("inertia": 0)"), "bodies[0].inertia: must be greater than 0"},
        {R"({"bounce_rule": "gratest"})", R"(bounce_rule: unknown rule "gratest"; did you mean "greatest"?)"},
        {R"({"materials": [{"material": 1}, {"material": 1}]})",
         "materials[1].material: this material is listed twice"},
        {R"({"materials": [{"material": "ice"}]})", R"(a material of the scene's "level", but there is none)"},
        {with_script(R"({"step": 1, "body": "post", "set": {"force": [1, 0]}})"),
         "set.force: apply_force: only a dynamic"},
        {with_script(R"({"step": 1, "body": "ball", "set": {"point": [1, 0]}})"),
         R"(set.point: this needs an "impulse")"},
        {body(R"("name": "")"), "bodies[0].name: a name must not be empty"},
        {R"({"bodies": [{"motion": "kinematic", "angular_velocity": 1, "shape": {"type": "plane", "normal": [0, 1]}}]})",
         "s:1: bodies[0]: "},
        {with_script(R"({"step": 0, "remove": "ball"})"), "s:2: script[0].step: expected a whole number from 1"},
        {with_script(R"({"step": 1})"), "script[0]: an entry needs exactly one of"},
        {with_script(R"({"step": 1, "remove": "ball", "body": "post"})"), "script[0]: an entry needs exactly one of"},
        {with_script(R"({"step": 3, "remove": "bal"})"), R"(at step 3, unknown body "bal"; did you mean "ball"?)"},
        {with_script(R"({"step": 9, "body": "ball", "set": {}}, {"step": 5, "remove": "ball"})"),
         R"(script[0].body: the body "ball" was removed at step 5)"},
        {with_script(R"({"step": 1, "add": {"name": "post", )" + disc + "}}"), "add.name: there is already a body"},
        {with_script(R"({"step": 1, "body": "ball", "set": {"velocty": [0, 0]}})"), R"(did you mean "velocity"?)"},
        {with_script(R"({"step": 1, "body": "ball", "set": {"position": [0, 0, 0]}})"), "set.position: mixed dim"},
        {with_script(R"({"step": 99999, "body": "ball", "set": {"walk": [1, 0]}})"), "script[0].set.walk: "},
        {with_script(R"({"step": 1, "body": "ball", "set": {"drop_through": true}})"), "is not a character"},
        {with_script(R"({"step": 1, "raycast": {"origin": [0, 0], "direction": [1, 0], "ignore": ["x"]}})"),
         "script[0].raycast.ignore[0]: at step 1, unknown body"},
    };
    for (const auto& [text, complaint] : cases) expect_in(parse(text).error(), complaint);
}

TEST(Playback, EntriesActByStepThenAsListedAndANameMayReturn) {
    const std::string ray = R"("raycast": {"origin": [-5, 0], "direction": [1, 0])";
    const Scene2 scene = scene_2d(with_script(
        R"({"step": 2, )" + ray + R"(}}, {"step": 2, "add": {"name": "ball", "position": [4, 0], )" + disc +
        R"(}}, {"step": 2, )" + ray + R"(}}, {"step": 2, )" + ray + R"(, "ignore": ["ball"]}}, {"step": 2, )" + ray +
        R"(, "layers": ["bullet"]}}, {"step": 1, "remove": "ball"})"));
    Performer<2> playback(scene);
    playback.step();
    playback.step();
    std::vector<float> distances;
    for (const auto& played : playback.played()) distances.push_back(played.hit->distance);
    EXPECT_EQ(distances, (std::vector<float>{13, 0, 8, 13, 0}));
}

TEST(Playback, SettingsChangeTheBody) {
    const Scene2 scene = scene_2d(with_script(R"({"step": 1, "body": "post", "set": {"move_to": {"position": [20, 3]},
        "shape": {"type": "box", "size": [1, 1]}, "motion": "kinematic", "layer": "bullet", "trigger": true}},
        {"step": 1, "body": "ball", "set": {"position": [0, 5], "rotation": 1, "velocity": [60, 0], "mass": 3,
        "one_way": true}})"));
    Performer<2> playback(scene);
    playback.step();
    const World2& world = playback.world();
    const Body ball = playback.body(0), post = playback.body(1);
    EXPECT_NEAR(world.position(post).x, 20, 1e-5);
    EXPECT_TRUE(world.shape(post).kind() == ShapeKind::box && world.is_trigger(post) && world.layer(post).index == 1);
    EXPECT_NEAR(world.position(ball).x, 1, 1e-5);
    EXPECT_TRUE(world.position(ball).y == 5 && world.rotation(ball) == 1 && world.mass(ball) == 3);
    EXPECT_TRUE(world.is_one_way(ball));
}

TEST(Playback, TheEventsOfARemovedBodyKeepItsName) {
    const Scene2 scene = scene_2d(with_script(R"({"step": 1, "add": {"name": "z\"one", "trigger": true, )" + disc +
                                              R"(}}, {"step": 2, "remove": "ball"},
        {"step": 2, "add": {"name": "heir", "position": [0, 50], )" +
                                              disc + "}}"));
    Performer<2> playback(scene);
    playback.step();
    playback.step();
    std::string lines;
    write_events(playback, lines);
    write_state(playback, lines);
    EXPECT_EQ(lines, R"({"event":"trigger_exit","step":2,"fraction":0,"a":"z\"one","b":"ball"}
{"event":"state","step":2,"bodies":{}}
)");
}

TEST(Scene, AModelIsFoundBesideTheSceneThatNamesIt) {
    const test::ScratchFolder folder;
    folder.write("über/maps/sol.obj", "usemtl grass\n" + std::string(test::square_obj));
    const auto scene =
        read_scene(folder.write("über/A.JSON", R"({"bodies": [{"shape": {"type": "mesh", "file": "maps/sol.obj"}}]})"));
    ASSERT_EQ(scene.error(), "");
    const SceneBody<3>& level = std::get<Scene3>(*scene).script->bodies.at(0);
    const auto hit = raycast(Ray3{{0.5f, 1, 0}, {0, -1, 0}}, {level.def.shape});
    ASSERT_TRUE(hit);
    EXPECT_EQ(level.material_names->at(hit->material), "grass");
}

}  // namespace
}  // namespace graze::io
