// tinyobjloader reads the statements. It is given one at a time, since it names no line, knows neither continued lines
// nor comments after a statement, and takes whatever is not a number for 0.
#include "io/import/obj.hpp"

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <unordered_map>

#include "io/import/collider_names.hpp"
#include "io/import/faces.hpp"
#include "io/text/nearest.hpp"
#include "io/text/text.hpp"
#include "math/vector.hpp"

namespace graze::io {
namespace {

constexpr std::string_view blanks = " \t";

std::string_view trimmed(std::string_view text) {
    text = text.substr(0, text.find_last_not_of(blanks) + 1);
    return text.substr(std::min(text.find_first_not_of(blanks), text.size()));
}

class ObjReader {
public:
    ObjReader(std::string_view name, Budget& budget) : name_(name), budget_(budget) {
        model_.material_names = {"DefaultMaterial"};
        callbacks_.vertex_cb = [](void* reader, float x, float y, float z, float /*w*/) {
            of(reader).vertices_.emplace_back(x, y, z);
        };
        callbacks_.index_cb = [](void* reader, tinyobj::index_t* corners, int count) {
            of(reader).add_corners({corners, static_cast<std::size_t>(count)});
        };
    }

    ImportedModel read(std::string_view text) {
        for (std::string statement; !text.empty(); statement.clear()) {
            do {
                if (!statement.empty()) statement.back() = ' ';
                const std::size_t end = std::min(text.find('\n'), text.size());
                statement += trimmed(text.substr(0, end));
                text.remove_prefix(std::min(end + 1, text.size()));
                ++line_;
            } while (statement.ends_with('\\') && (statement[0] == 'f' || statement[0] == 'v') && !text.empty());
            read_statement(statement);
        }
        for (const Object& object : objects_) add_nodes(object);
        return std::move(model_);
    }

private:
    struct Face {
        std::size_t first, count, line;  ///< In `corners_`.
        std::uint32_t material;
    };
    struct Group {
        std::string name;
        std::vector<Face> faces{};
    };
    struct Object {
        std::string name;
        std::vector<Group> groups{};
    };

    static ObjReader& of(void* reader) { return *static_cast<ObjReader*>(reader); }
    [[noreturn]] void fail(std::size_t line, std::string_view cause) const {
        throw InputError(fmt::format("{}:{}: {}", name_, line, cause));
    }

    void read_statement(std::string_view statement) {
        const std::string_view keyword = statement.substr(0, statement.find_first_of(blanks));
        std::string_view rest = statement.substr(keyword.size());
        if (keyword == "v" || keyword == "f") return read_numbers(keyword, trimmed(rest.substr(0, rest.find('#'))));
        if (keyword == "surf") fail(line_, "free-form surfaces are not read: export the model as polygons");
        if (keyword != "o" && keyword != "g" && keyword != "usemtl") return;

        const std::string name(trimmed(rest.substr(0, rest.find(" # "))));  // 3ds Max writes "Material #25"
        require_utf8(name, name_, line_);
        budget_.spend(Budget::per_object + name.size());
        if (keyword == "usemtl") {
            const auto [entry, is_new] = material_ids_.try_emplace(name, model_.material_names.size());
            if (is_new) model_.material_names.push_back(name);
            material_ = static_cast<std::uint32_t>(entry->second);
            return;
        }
        if (keyword == "o") object_name_ = name;
        group_name_ = keyword == "g" ? name : "";
        group_ = nullptr;
    }

    void read_numbers(std::string_view keyword, std::string_view numbers) {
        const bool is_vertex = keyword == "v";
        int count = 0;
        for (std::string_view rest = numbers; !rest.empty(); ++count) {
            const std::string_view word = rest.substr(0, rest.find_first_of(blanks));
            const bool is_colour = is_vertex && count >= 3;
            if (!is_colour && (word.find_first_not_of(is_vertex ? "0123456789+-.eE" : "0123456789+-/") != word.npos ||
                               word.find_first_of("0123456789") == word.npos))
                fail(line_,
                     quote(word) + (is_vertex ? " is not a finite number, as -1.5 is" : " is not a corner of a face"));
            rest = trimmed(rest.substr(word.size()));
        }
        if (is_vertex && count < 3) fail(line_, "a vertex needs three numbers");
        budget_.spend(static_cast<std::uint64_t>(count), 4);
        stream_.clear();
        stream_.str(fmt::format("{} {}", keyword, numbers));
        tinyobj::LoadObjWithCallback(stream_, callbacks_, this);
    }

    void add_corners(std::span<const tinyobj::index_t> corners) {
        if (!group_) {
            const auto [object, is_new_object] = object_places_.try_emplace(object_name_, objects_.size());
            if (is_new_object) objects_.push_back({object_name_});
            std::vector<Group>& groups = objects_[object->second].groups;
            const auto [group, is_new] = group_places_.try_emplace({object->second, group_name_}, groups.size());
            if (is_new) groups.push_back({group_name_});
            group_ = &groups[group->second];
        }
        group_->faces.push_back({corners_.size(), corners.size(), line_, material_});
        for (const tinyobj::index_t& corner : corners)
            corners_.push_back(corner.vertex_index +
                               (corner.vertex_index < 0 ? std::ssize(vertices_) : std::int64_t{-1}));
    }

    /// Groups are nodes of their own where they are all that names things, or part an object that has no mark.
    void add_nodes(const Object& object) {
        const bool is_whole =
            !object.name.empty() &&
            (object.groups.size() == 1 || parse_collider_name(object.name).form != ColliderName::Form::unmarked);
        const auto parent = object.name.empty() ? no_object : static_cast<std::uint32_t>(model_.nodes.size());
        if (!object.name.empty()) model_.nodes.push_back({.name = object.name});
        for (const Group& group : object.groups) {
            if (is_whole) {
                model_.nodes.back().mesh_name = model_.nodes.back().group_name = group.name;
            } else {
                const std::string& name = group.name.empty() ? object.name : group.name;
                model_.nodes.push_back({.name = name.empty() ? "defaultobject" : name, .parent = parent});
            }
            add_meshes(group, model_.nodes.back().meshes);
        }
    }

    /// One for each run of faces with one material.
    void add_meshes(const Group& group, Meshes& meshes) {
        std::unordered_map<std::int64_t, unsigned> own_index;
        std::vector<unsigned> corners;
        ImportedModel::Mesh* mesh = nullptr;
        for (const Face& face : group.faces) {
            if (face.count < 3) continue;
            if (!mesh || mesh->material != face.material) {
                meshes.push_back(static_cast<std::uint32_t>(model_.meshes.size()));
                mesh = &model_.meshes.emplace_back();
                mesh->material = face.material;
                own_index = {};
            }
            corners.clear();
            for (const std::int64_t corner : std::span(corners_).subspan(face.first, face.count)) {
                if (corner < 0 || corner >= std::ssize(vertices_))
                    fail(face.line, "the face names a vertex that is not there");
                const auto [entry, is_new] =
                    own_index.try_emplace(corner, static_cast<unsigned>(mesh->vertices.size()));
                if (is_new) mesh->vertices.push_back(vertices_[static_cast<std::size_t>(corner)]);
                if (!detail::is_finite(mesh->vertices[entry->second]))
                    fail(face.line, "a vertex of the face is not finite");
                corners.push_back(entry->second);
            }
            add_face(corners, mesh->vertices, mesh->triangles);
        }
    }

    std::string_view name_;
    Budget& budget_;
    tinyobj::callback_t callbacks_;
    std::istringstream stream_;
    std::size_t line_ = 0;

    std::vector<Vec3> vertices_;
    std::vector<std::int64_t> corners_;
    std::vector<Object> objects_;
    std::map<std::string, std::size_t> object_places_, material_ids_;
    std::map<std::pair<std::size_t, std::string>, std::size_t> group_places_;
    std::string object_name_, group_name_;
    Group* group_ = nullptr;
    std::uint32_t material_ = 0;
    ImportedModel model_;
};

}  // namespace

ImportedModel import_obj(std::string bytes, std::string_view name, Budget& budget) {
    return ObjReader(name, budget).read(decode_text(std::move(bytes), name));
}

}  // namespace graze::io
