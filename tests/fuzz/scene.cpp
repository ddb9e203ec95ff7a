#include <sstream>

#include "bundle.hpp"
#include "io/scene/performer.hpp"

namespace graze::fuzz {
namespace {

/// These files are fixed: levels have targets of their own.
constexpr std::string_view named_files = R"(
--- cube.obj
v 0 0 0
v 1 0 0
v 0 1 0
v 0 0 1
usemtl stone
f 1 3 2
f 1 2 4
f 1 4 3
f 2 3 4
--- map.tmx
<map tilewidth="16" tileheight="16" width="2" height="2"><tileset firstgid="1" tilewidth="16" tileheight="16"/>
<layer name="ground"><data encoding="csv">0,0,1,1</data></layer>
<objectgroup name="things"><object id="1" name="start" x="8" y="4"/><object id="2" type="coin" width="4" height="4"/>
</objectgroup></map>
)";

/// A scene that has been read must be one in which a world refuses nothing.
template <int D>
void play(io::Scene<D>& scene) {
    scene.world.threads = 1;
    io::Performer<D> performer(scene);
    require(performer.world().body_count() == performer.script().first_bodies, "the world takes every body");
    for (const io::Cue<D>& cue : performer.script().cues)
        require(static_cast<bool>(performer.play(cue)), "the world takes every cue");
}

}  // namespace

bool run(std::string_view input) {
    static const io::FileReader reader = reader_of(named_files, "");
    std::istringstream in{std::string(input)};
    io::Loaded<io::AnyScene> scene = io::read_scene(in, "scene.json", {}, reader);
    if (scene) std::visit([](auto& of_one_dimension) { play(of_one_dimension); }, *scene);
    require(scene || scene.error().starts_with("scene.json:"), "a refusal names the file");
    return static_cast<bool>(scene);
}

std::vector<std::string> seeds() {
    std::vector<std::string> all = files_in("tests/fuzz/seeds/scene");
    for (std::string& scene : files_in("tests/cases/scenes"))
        if (scene.size() < 2000) all.push_back(std::move(scene));
    return all;
}

}  // namespace graze::fuzz
