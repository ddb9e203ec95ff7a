#include "io/model/model_level.hpp"

#include "io/model/collider_names.hpp"
#include "io/model/fitting.hpp"
#include "io/model/welder.hpp"
#include "io/text/nearest.hpp"
#include "io/text/text.hpp"
#include "math/bounds.hpp"

namespace graze::io {
namespace {

using namespace detail;
using Form = ColliderName::Form;
using Meshes = std::vector<std::uint32_t>;

/// The factors along the axes, if that is all that the transform does, to within the rounding of a file's floats.
std::optional<Vec3> plain_scale(const Affine<3>& transform) {
    constexpr double rounding = 2e-6;
    Vec3 scale;
    for (int i = 0; i < 3; ++i) {
        const double factor = transform.basis.axis[i][i], size = std::abs(factor);
        if (!(size > 1e-12 && size < 1e12) ||
            length(flatten(transform.basis.axis[i], unit_axis<3>(i))) > rounding * size)
            return std::nullopt;
        scale[i] = narrow(std::abs(size - 1) < rounding ? factor / size : factor);
    }
    return scale;
}

class ModelLevel {
public:
    ModelLevel(const std::filesystem::path& file, std::string bytes, const LevelOptions& options)
        : file_(to_text(file)),
          draft_(file_, options),
          model_(import_model(file, std::move(bytes), options.reader, draft_.budget)),
          nodes_(model_.nodes.size()),
          uses_(model_.meshes.size()) {}

    Level3 read() {
        if (!draft_.options.level.empty()) draft_.fail("level: only an LDtk project has several levels");
        for (const ImportedModel::Mesh& mesh : model_.meshes) {
            Bounds<3>& bounds = mesh_bounds_.emplace_back(Bounds<3>::empty());
            for (const Triangle& triangle : mesh.triangles)
                for (const std::uint32_t corner : triangle) bounds = bounds.joined(widen(mesh.vertices[corner]));
        }
        for (const std::string& name : model_.material_names)
            material_traits_.push_back(name.empty() ? Traits{} : draft_.rules.judge({.material = name}));
        for (std::uint32_t i = 0; i < nodes_.size(); ++i) read_node(i);
        assign_stand_ins();
        for (std::uint32_t i = 0; i < nodes_.size(); ++i) add_bodies(i);

        draft_.level.material_names = std::move(model_.material_names);
        draft_.level.up = model_.up;
        draft_.level.unit = narrow(widen(model_.unit) * widen(draft_.options.scale));
        return draft_.finish();
    }

private:
    struct Node {
        ColliderName name;
        Traits traits;
        std::uint32_t object = no_object;  ///< Its own, or for a made-up node its parent's.
        std::vector<std::uint32_t> stand_ins;
        bool has_owner = false;
    };

    void read_node(std::uint32_t index) {
        ImportedModel::Node& source = model_.nodes[index];
        const Node outer = source.parent == no_object ? Node{} : nodes_[source.parent];
        Node& node = nodes_[index] = {parse_collider_name(source.name), outer.traits, outer.object, {}};
        if (outer.name.form == Form::left_out) node.name.form = Form::left_out;
        if (node.name.form == Form::left_out) source.meshes.clear();
        if (node.name.form == Form::left_out || source.is_made_up) return;

        const double scale = widen(draft_.options.scale);
        source.to_model.origin = source.to_model.origin * scale;
        for (DVec3& axis : source.to_model.basis.axis) axis = axis * scale;
        for (const std::uint32_t mesh : source.meshes) ++uses_[mesh];

        const std::string name = node.name.stands_in() ? source.name : node.name.stem + node.name.copy;
        Labels labels{.name = name, .tags = {source.name, node.name.stem}, .properties = &source.properties};
        labels.type = source.properties.text("type", source.properties.text("class"));
        node.traits = node.traits.around(draft_.rules.judge(labels));

        const Pose3 pose = checked_pose(source);
        const Bounds<3> bounds = bounds_of_node(source);
        node.object = draft_.add({.name = name,
                                  .type = std::string(labels.type),
                                  .parent = outer.object,
                                  .position = pose.position,
                                  .rotation = pose.rotation,
                                  .bounds = {narrow(bounds.min), narrow(bounds.max)},
                                  .properties = source.properties});
        // Godot's mark is for the node alone, not for those below it.
        const bool marked = !source.meshes.empty() && (node.name.form == Form::mesh || node.name.form == Form::hull);
        if (marked) marks_[index] = draft_.rules.judge({.tags = {collider_tag}});
    }

    Pose3 checked_pose(const ImportedModel::Node& node) const {
        const auto& [x, y, z] = node.to_model.basis.axis;
        if (!(length(node.to_model.origin) + length(x) + length(y) + length(z) <= unlimited))
            draft_.fail("the transform of the node " + quote(node.name) + " is not finite");
        return pose_of(node.to_model);
    }

    Bounds<3> bounds_of_node(const ImportedModel::Node& node) const {
        if (node.meshes.empty()) return {node.to_model.origin, node.to_model.origin};
        Bounds<3> bounds = Bounds<3>::empty();
        for (const std::uint32_t mesh : node.meshes) {
            const Bounds<3>& local = mesh_bounds_[mesh];
            for (int corner = 0; corner < 8; ++corner)
                bounds = bounds.joined(node.to_model.to_world(
                    per_axis<3>([&](int axis) { return corner >> axis & 1 ? local.max[axis] : local.min[axis]; })));
        }
        return bounds;
    }

    /// UCX_Crate_01 belongs to its parent if that is a Crate, or else to the Crate that is the same copy, or to any.
    void assign_stand_ins() {
        std::map<std::string, std::uint32_t> by_name;
        const auto can_own = [&](std::uint32_t i) {
            return i != no_object && !nodes_[i].name.stands_in() && !model_.nodes[i].meshes.empty();
        };
        for (std::uint32_t i = 0; i < nodes_.size(); ++i)
            if (can_own(i)) by_name.emplace(nodes_[i].name.stem + nodes_[i].name.copy, i);
        for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
            const ColliderName& name = nodes_[i].name;
            if (!name.stands_in() || model_.nodes[i].meshes.empty()) continue;
            const std::string shorter(without_number(name.stem, '_'));
            std::uint32_t owner = model_.nodes[i].parent;
            while (owner != no_object && model_.nodes[owner].is_made_up) owner = model_.nodes[owner].parent;
            if (!can_own(owner) || (nodes_[owner].name.stem != name.stem && nodes_[owner].name.stem != shorter))
                owner = no_object;
            for (const std::string& wanted : {name.stem + name.copy, shorter + name.copy, name.stem, shorter})
                if (owner == no_object && by_name.contains(wanted)) owner = by_name[wanted];
            nodes_[i].has_owner = owner != no_object;
            if (nodes_[i].traits.has(Role::ignored)) continue;
            nodes_[nodes_[i].has_owner ? owner : i].stand_ins.push_back(i);
        }
    }

    enum class Inside : std::uint8_t { none, if_closed, required };

    Traits traits_of(std::uint32_t index, std::uint32_t mesh) const {
        const auto mark = marks_.find(index);
        const Traits own = mark == marks_.end() ? nodes_[index].traits : mark->second.around(nodes_[index].traits);
        const std::uint32_t material = model_.meshes[mesh].material;
        return material < material_traits_.size() ? own.around(material_traits_[material]) : own;
    }

    void add_bodies(std::uint32_t index) {
        const Node& node = nodes_[index];
        if (node.has_owner) return;
        // Rules about materials can split a node.
        std::map<std::tuple<Role, int, bool, bool>, Meshes> groups;
        for (const std::uint32_t mesh : model_.nodes[index].meshes) {
            const Traits traits = traits_of(index, mesh);
            Role role = draft_.rules.role_of(traits, true);
            if (!node.stand_ins.empty()) role = draft_.rules.role_of(draft_.rules.as_collider(traits), true);
            if (role != Role::none)
                groups[{role, traits.layer, traits.has(Role::kinematic), traits.has(Role::filled)}].push_back(mesh);
            if (!node.stand_ins.empty()) break;
        }
        for (const auto& [key, meshes] : groups) {
            const Role role = std::get<Role>(key);
            std::string name = draft_.level.objects[node.object].name;
            if (name.empty() || name.starts_with('<')) name = "mesh";
            if (groups.size() > 1 && role != Role::solid) name += '/' + std::string(name_of(role));
            draft_.add_body(name, node.object, place(index, meshes, role), role, traits_of(index, meshes[0]));
        }
    }

    Placed3 place(std::uint32_t index, const Meshes& meshes, Role role) {
        const Affine<3>& to_model = model_.nodes[index].to_model;
        Pose3 pose = pose_of(to_model);
        // A one-way body's upper side turns with it, but exporters turn nodes merely to change axes.
        if (role == Role::one_way) pose.rotation = {};
        const Frame<3> frame = frame_of<3>(pose.position, pose.rotation);
        if (!nodes_[index].stand_ins.empty())
            return {join_stand_ins(nodes_[index].stand_ins, frame), pose.position, pose.rotation};

        const Affine<3> to_body = frame.to_local(to_model);
        const Form form = nodes_[index].name.form;
        const bool hull = form == Form::hull || (role == Role::dynamic && form != Form::mesh);
        const Inside inside = traits_of(index, meshes[0]).has(Role::filled) ? Inside::required
                              : role == Role::trigger                       ? Inside::if_closed
                                                                            : Inside::none;
        const std::optional<Vec3> scale = plain_scale(to_body);
        if (uses_[meshes[0]] == 1 || !scale)
            return {build(meshes, to_body, hull, inside), pose.position, pose.rotation};

        const auto [shared, is_new] = shared_.try_emplace({meshes, hull, inside});
        if (is_new) shared->second = build(meshes, Affine<3>::identity(), hull, inside);
        return {shared->second.scaled(*scale), pose.position, pose.rotation};
    }

    Model weld(const Meshes& meshes, const Affine<3>& transform) {
        Welder welder(file_);
        for (const std::uint32_t mesh : meshes) {
            draft_.budget.spend(model_.meshes[mesh].triangles.size(), Budget::per_triangle);
            welder.add(model_.meshes[mesh], transform);
        }
        return std::move(welder.model);
    }

    Shape3 build(const Meshes& meshes, const Affine<3>& transform, bool hull, Inside inside) {
        const Model welded = weld(meshes, transform);
        if (hull) return convex(welded.vertices).with_material(welded.materials[0]);
        if (inside != Inside::none)
            if (Shape3 volume = welded.shape(true); volume || inside == Inside::required) return volume;
        return welded.shape();
    }

    Shape3 join_stand_ins(const std::vector<std::uint32_t>& stand_ins, const Frame<3>& body) {
        std::vector<Placed3> parts;
        for (const std::uint32_t index : stand_ins) {
            const Model welded = weld(model_.nodes[index].meshes, body.to_local(model_.nodes[index].to_model));
            const Form form = nodes_[index].name.form;
            const auto fit = form == Form::box ? fit_box : form == Form::sphere ? fit_sphere : fit_capsule;
            for (const Placed3& part : form == Form::hulls ? fit_hulls(welded) : std::vector{fit(welded)})
                parts.push_back({part.shape.with_material(welded.materials[0]), part.position, part.rotation});
        }
        return joined(parts);
    }

    std::string file_;
    Draft<3> draft_;
    ImportedModel model_;
    std::vector<Node> nodes_;
    std::vector<int> uses_;
    std::vector<Bounds<3>> mesh_bounds_;
    std::vector<Traits> material_traits_;
    std::map<std::uint32_t, Traits> marks_;
    std::map<std::tuple<Meshes, bool, Inside>, Shape3> shared_;
};

}  // namespace

Level3 read_model_level(const std::filesystem::path& file, std::string bytes, const LevelOptions& options) {
    return ModelLevel(file, std::move(bytes), options).read();
}

}  // namespace graze::io
