// What the tests of level files share.
#pragma once

#include <map>

#include "graze/io/level.hpp"
#include "io/support.hpp"
#include "io/text/text.hpp"

namespace graze::test {

/// Reads levels from files that are held in memory.
template <int D>
class LevelFiles : public testing::Test {
protected:
    LevelFiles() : world({.threads = 1}) {}

    io::Loaded<Level<D>> read(const std::string& name, const std::string& content, io::LevelOptions options = {}) {
        files[name] = content;
        options.reader = reader();
        options.lister = [this](const std::filesystem::path& folder) {
            std::vector<std::string> names;
            for (const auto& file : files)
                if (io::to_path(file.first).parent_path() == folder)
                    names.push_back(io::to_text(io::to_path(file.first).filename()));
            return names;
        };
        return io::read_level<D>(name, options);
    }
    /// The level, whose bodies are then those of `world`.
    Level<D> load(const std::string& name, const std::string& content, const io::LevelOptions& options = {}) {
        return enter(read(name, content, options));
    }
    /// The same for one of the files in tests/io/files.
    Level<D> load_saved(const std::string& name, const io::LevelOptions& options = {}) {
        return enter(io::read_level<D>(GRAZE_SAVED_FILES "/" + name, options));
    }
    Level<D> enter(const io::Loaded<Level<D>>& level) {
        EXPECT_EQ(level.error(), "");
        world = World<D>{{.up = level ? level->up : Level<D>{}.up, .threads = 1}};
        EXPECT_TRUE(level && level->add_to(world));
        return level ? *level : Level<D>{};
    }
    io::FileReader reader() {
        return [this](const std::filesystem::path& file) -> io::Loaded<std::vector<std::byte>> {
            ++reads[file.generic_string()];
            if (!files.contains(file.generic_string())) return io::Failure{"no such file"};
            return io::bytes_of(files[file.generic_string()]);
        };
    }

    /// The names of the bodies at a point, triggers too, with a space between them.
    std::string at(Vec<D> point) const {
        std::vector<Body> bodies;
        EXPECT_TRUE(world.overlap_point(point, bodies, {.triggers = true}));
        std::string found;
        for (const Body body : bodies) found.append(found.empty() ? "" : " ").append(world.name(body));
        return found;
    }
    void expect_bounds(std::string_view name, Vec<D> min, Vec<D> max) const {
        const Aabb<D> bounds = world.bounds(world.find(name));
        for (int axis = 0; axis < D; ++axis) {
            EXPECT_NEAR(bounds.min[axis], min[axis], 1e-4) << name << ", axis " << axis;
            EXPECT_NEAR(bounds.max[axis], max[axis], 1e-4) << name << ", axis " << axis;
        }
    }
    ShapeKind kind(std::string_view name) const { return world.shape(world.find(name)).kind(); }

    std::map<std::string, std::string> files;
    std::map<std::string, int> reads;
    World<D> world;
};

/// Such as "floor, coin:trigger@pickups".
template <int D>
std::string roles_of(const Level<D>& level) {
    std::string text;
    for (const LevelBody<D>& body : level.bodies) {
        text.append(text.empty() ? "" : ", ").append(body.name);
        text += body.def.trigger ? ":trigger" : body.def.one_way ? ":one_way" : "";
        text += body.def.motion == Motion::dynamic     ? ":dynamic"
                : body.def.motion == Motion::kinematic ? ":kinematic"
                                                       : "";
        if (!body.layer.empty()) text += '@' + body.layer;
    }
    return text;
}

inline std::string thing(const std::string& attributes, const std::string& content = "") {
    return R"(<object width="8" height="8" )" + attributes + '>' + content + "</object>";
}

/// A Tiled map of 3 by 2 cells of 16 pixels.
inline std::string tmx(const std::string& content, const std::string& attributes = "") {
    return R"(<map width="3" height="2" tilewidth="16" tileheight="16" )" + attributes + ">\n" + content + "</map>";
}

inline std::string tileset(const std::string& tiles = "", const std::string& attributes = "") {
    return R"(<tileset firstgid="1" tilewidth="16" tileheight="16" )" + attributes + '>' + tiles + "</tileset>\n";
}

inline std::string tile(int id, const std::string& objects) {
    return "<tile id=\"" + std::to_string(id) + "\"><objectgroup>" + objects + "</objectgroup></tile>";
}

inline std::string layer(const std::string& name, const std::string& csv, const std::string& properties = "") {
    return "<layer name=\"" + name + "\">" + properties + "<data encoding=\"csv\">" + csv + "</data></layer>\n";
}

inline std::string objects(const std::string& name, const std::string& content) {
    return "<objectgroup name=\"" + name + "\">" + content + "</objectgroup>\n";
}

inline std::string property(const std::string& name, const std::string& type, const std::string& value) {
    return "<properties><property name=\"" + name + "\" type=\"" + type + "\" value=\"" + value + "\"/></properties>";
}

}  // namespace graze::test
