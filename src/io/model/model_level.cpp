#include "io/model/model_level.hpp"

#include "io/model/declared_bodies.hpp"
#include "io/model/fitting.hpp"
#include "io/model/model_file.hpp"
#include "io/model/model_solidity.hpp"
#include "io/text/nearest.hpp"
#include "io/text/text.hpp"
#include "math/bounds.hpp"

namespace graze::io {
namespace {

using namespace detail;
using Form = ColliderName::Form;

class ModelLevel {
public:
    ModelLevel(const std::filesystem::path& file, std::string bytes, const LevelOptions& options)
        : file_(to_text(file)),
          draft_(file_, options),
          model_(import_model(file, std::move(bytes), options.reader, draft_.budget)),
          nodes_(model_.nodes.size()),
          uses_(model_.meshes.size()),
          shapes_(model_, file_, draft_.budget) {}

    Level3 read() {
        if (!draft_.options.level.empty())
            draft_.fail("level: only an LDtk project or a Tiled world has several levels");
        for (const ImportedModel::Mesh& mesh : model_.meshes) {
            Bounds<3>& bounds = mesh_bounds_.emplace_back(Bounds<3>::empty());
            for (const Triangle& triangle : mesh.triangles)
                for (const std::uint32_t corner : triangle) bounds = bounds.joined(widen(mesh.vertices[corner]));
        }
        for (const std::string& name : model_.material_names)
            material_traits_.push_back(name.empty() ? Traits{} : draft_.rules.judge({.material = name}));
        has_own_colliders_ = std::any_of(model_.nodes.begin(), model_.nodes.end(),
                                         [](const auto& node) { return !node.colliders.empty(); });
        for (std::uint32_t i = 0; i < nodes_.size(); ++i) read_node(i);
        assign_stand_ins();
        draft_.level.material_names = model_.material_names;
        draft_.level.left_out = model_.left_out;
        const ModelSolidity solidity(model_, nodes_, has_own_colliders_, draft_.rules);
        for (std::uint32_t i = 0; i < nodes_.size(); ++i) add_bodies(i, solidity);
        add_declared_bodies(model_, nodes_, shapes_, draft_);

        draft_.level.properties = model_.properties;
        draft_.level.ignored_layers = model_.ignored_layers;
        draft_.level.up = model_.up;
        draft_.level.unit = narrow(widen(model_.unit) * widen(draft_.options.scale));
        return draft_.finish();
    }

private:
    void read_node(std::uint32_t index) {
        ImportedModel::Node& source = model_.nodes[index];
        const ModelNode outer = source.parent == no_object ? ModelNode{} : nodes_[source.parent];
        ModelNode& node = nodes_[index] = {name_of_node(source), outer.traits, outer.object};
        if (outer.name.form == Form::left_out) node.name.form = Form::left_out;
        if (node.name.form == Form::left_out) source.meshes.clear(), source.colliders.clear();
        if (node.name.form == Form::left_out || source.is_made_up) return;

        const double scale = widen(draft_.options.scale);
        source.to_model.origin = source.to_model.origin * scale;
        for (DVec3& axis : source.to_model.basis.axis) axis = axis * scale;
        for (const std::uint32_t mesh : source.meshes) ++uses_[mesh];

        const std::string name = node.name.stands_in() ? source.name : node.name.stem + node.name.copy;
        Labels labels{
            .name = name, .tags = {source.name, node.name.stem, source.group_name}, .properties = &source.properties};
        labels.is_node = true;
        labels.has_idle_name = has_own_colliders_;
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
    }

    /// As in Godot, a mesh's own name counts where its node's has no mark.
    static ColliderName name_of_node(const ImportedModel::Node& source) {
        ColliderName name = parse_collider_name(source.name);
        const ColliderName of_mesh = parse_collider_name(source.mesh_name);
        if (name.form == Form::unmarked && (of_mesh.form == Form::mesh || of_mesh.form == Form::hull))
            name.form = of_mesh.form, name.is_doubtful = of_mesh.is_doubtful;
        return name;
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

    void add_bodies(std::uint32_t index, const ModelSolidity& solidity) {
        const ModelNode& node = nodes_[index];
        if (node.has_owner || model_.nodes[index].meshes.empty() || !model_.nodes[index].colliders.empty()) return;
        std::string own_name = draft_.level.objects[node.object].name;
        if (own_name.empty() || own_name.starts_with('<')) own_name = "mesh";
        // Rules about materials can split a node.
        std::map<std::tuple<Role, int, bool, bool>, std::pair<Meshes, Traits>> groups;
        for (const std::uint32_t mesh : model_.nodes[index].meshes) {
            const std::uint32_t material = model_.meshes[mesh].material;
            const Traits traits = solidity.decided(index, material < material_traits_.size()
                                                              ? node.traits.around(material_traits_[material])
                                                              : node.traits);
            draft_.rulings.note({}, own_name, traits);
            const std::tuple key(traits.role(), traits.layer, traits.has(Role::kinematic), traits.has(Role::filled));
            if (traits.role() != Role::none)
                groups.try_emplace(key, Meshes(), traits).first->second.first.push_back(mesh);
            if (!node.stand_ins.empty()) break;
        }
        for (const auto& [key, group] : groups) {
            const auto& [meshes, traits] = group;
            std::string name = own_name;
            if (groups.size() > 1 && traits.role() != Role::solid) name += '/' + std::string(name_of(traits.role()));
            draft_.add_body(name, node.object, place(index, meshes, traits), traits.role(), traits);
        }
    }

    Placed3 place(std::uint32_t index, const Meshes& meshes, const Traits& traits) {
        const Affine<3>& to_model = model_.nodes[index].to_model;
        Pose3 pose = pose_of(to_model);
        // A one-way body's upper side turns with it, but exporters turn nodes merely to change axes.
        if (traits.role() == Role::one_way) pose.rotation = {};
        const Frame<3> frame = frame_of<3>(pose.position, pose.rotation);
        if (!nodes_[index].stand_ins.empty())
            return {join_stand_ins(nodes_[index].stand_ins, frame), pose.position, pose.rotation};

        const Form form = nodes_[index].name.form;
        const bool is_hull = form == Form::hull || (traits.role() == Role::dynamic && form != Form::mesh);
        return {shapes_.shape(meshes, frame.to_local(to_model), is_hull ? MeshShapes::Form::hull : form_for(traits),
                              uses_[meshes[0]] > 1),
                pose.position, pose.rotation};
    }

    Shape3 join_stand_ins(const std::vector<std::uint32_t>& stand_ins, const Frame<3>& body) {
        std::vector<Placed3> parts;
        for (const std::uint32_t index : stand_ins) {
            const Model welded = shapes_.weld(model_.nodes[index].meshes, body.to_local(model_.nodes[index].to_model));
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
    std::vector<ModelNode> nodes_;
    std::vector<int> uses_;
    MeshShapes shapes_;
    std::vector<Bounds<3>> mesh_bounds_;
    std::vector<Traits> material_traits_;
    bool has_own_colliders_ = false;
};

}  // namespace

Level3 read_model_level(const std::filesystem::path& file, std::string bytes, const LevelOptions& options) {
    return ModelLevel(file, std::move(bytes), options).read();
}

}  // namespace graze::io
