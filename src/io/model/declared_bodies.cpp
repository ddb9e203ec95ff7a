#include "io/model/declared_bodies.hpp"

#include <fmt/core.h>

#include "io/model/fitting.hpp"
#include "io/text/nearest.hpp"
#include "level/part_layers.hpp"
#include "world/store/faults.hpp"

namespace graze::io {
namespace {

using namespace detail;

struct Member {
    std::uint32_t node;
    const declared::Collider* collider;
    Traits traits;

    bool is_trigger() const { return traits.role() == Role::trigger; }
};

class BodyMaker {
public:
    BodyMaker(const ImportedModel& model, const std::vector<ModelNode>& nodes, MeshShapes& shapes, Draft<3>& draft)
        : model_(model), nodes_(nodes), shapes_(shapes), draft_(draft) {}

    void add_all() {
        std::vector<std::uint32_t> movers;  // for each node, the one whose movement it follows
        for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
            const ImportedModel::Node& node = model_.nodes[i];
            movers.push_back(node.movement ? i : node.parent == no_object ? no_object : movers[node.parent]);
            if (is_zero(node.to_model.basis.to_world(splat<3>(1)))) continue;  // a scale of 0 turns a collider off
            for (const declared::Collider& collider : node.colliders) sort(i, collider, movers[i]);
        }
        for (auto& [key, members] : bodies_) {
            std::stable_partition(members.begin(), members.end(),
                                  [](const Member& member) { return !member.is_trigger(); });
            add_body(std::get<0>(key), members);
        }
    }

private:
    Motion motion_of(std::uint32_t node) const {
        return node != no_object && model_.nodes[node].movement ? model_.nodes[node].movement->motion : Motion::fixed;
    }

    /// What moves together is one body, triggers and all. What stays put is parted where it differs.
    void sort(std::uint32_t node, const declared::Collider& collider, std::uint32_t mover) {
        Rules& rules = draft_.rules;
        constexpr std::string_view reason = "the file declares it so";
        const Motion motion = motion_of(mover);
        Traits traits = rules.as_collider(nodes_[node].traits);
        if (collider.is_trigger) rules.give(traits, Role::trigger, reason);
        if (motion != Motion::fixed)
            rules.give(traits, motion == Motion::dynamic ? Role::dynamic : Role::kinematic, reason);
        if (!traits.rule() && rules.leaves_solids_to_file()) rules.give(traits, Role::solid, reason);
        rules.give(traits, Role::none, "no option names it");

        const std::uint32_t holder = collider.is_trigger ? collider.holder : mover;
        const std::uint32_t owner = motion != Motion::fixed ? mover : holder != no_object ? holder : node;
        draft_.rulings.note({}, draft_.level.objects[nodes_[owner].object].name, traits);
        if (traits.role() == Role::none) return;
        const Key key = motion != Motion::fixed ? Key{owner, Role::none, -1, {}}
                                                : Key{owner, traits.role(), traits.layer, collider.layer};
        bodies_[key].push_back({node, &collider, traits});
    }

    void add_body(std::uint32_t owner, const std::vector<Member>& members) {
        const ImportedModel::Node& source = model_.nodes[owner];
        const Member& first = members.front();
        const std::string name = draft_.level.objects[nodes_[owner].object].name;
        Pose3 pose = pose_of(source.to_model);
        if (first.traits.role() == Role::one_way) pose.rotation = {};
        const Frame<3> frame = frame_of<3>(pose.position, pose.rotation);

        std::vector<Placed3> parts;
        parts.reserve(members.size());
        for (const Member& member : members) parts.push_back(part_of(member, first, frame, member.node == owner));
        Shape3 shape = joined(parts);
        for (std::uint32_t i = 0; i < members.size(); ++i)
            if (members[i].is_trigger() && !first.is_trigger())
                static_cast<void>(set_part_role(shape, i, {.trigger = true}));

        draft_.add_body(name, nodes_[owner].object, {shape, pose.position, pose.rotation}, first.traits.role(),
                        first.traits);
        LevelBody3& body = draft_.level.bodies.back();
        body.layer = layer_of(first);
        for (std::uint32_t i = 0; i < members.size(); ++i)
            if (layer_of(members[i]) != body.layer) body.part_layers.push_back({i, layer_of(members[i])});
        if (const char* fault = fault_of_part_layers(body)) draft_.fail(quote(name) + ": " + fault);
        if (const auto& surface = first.collider->surface)
            body.def.friction = surface->friction, body.def.bounce = surface->bounce;
        if (motion_of(owner) != Motion::fixed) give_movement(*source.movement, source.to_model, frame, body.def);
        first.traits.values.give_to(body.def, draft_.options.scale);  // properties have the last word
        if (const char* fault = fault_of(body.def)) draft_.fail(quote(name) + ": " + fault);
    }

    const std::string& layer_of(const Member& member) const {
        return member.traits.layer < 0 ? member.collider->layer : draft_.options.layers[member.traits.layer].layer;
    }

    Placed3 part_of(const Member& member, const Member& first, const Frame<3>& body, bool is_at_origin) {
        const declared::Collider& collider = *member.collider;
        const Affine<3> offset{widen(collider.placed.position), Basis<3>::identity()};
        const Affine<3> to_body = body.to_local(model_.nodes[member.node].to_model.to_world(offset));
        const Pose3 pose =
            is_at_origin && is_zero(offset.origin) && first.traits.role() != Role::one_way ? Pose3{} : pose_of(to_body);
        const Affine<3> stretch = frame_of<3>(pose.position, pose.rotation).to_local(to_body);
        const auto form = collider.is_hull ? MeshShapes::Form::hull : form_for(member.traits);
        const auto plain = static_cast<std::uint32_t>(model_.material_names.size() - 1);
        const bool differs = !member.is_trigger() && collider.surface != first.collider->surface;

        Shape3 shape;
        if (collider.meshes.empty()) {
            shape = shapes_.stretched(collider.placed.shape, stretch)
                        .with_material(differs ? material_for(collider.surface) : plain);
        } else if (differs) {
            Model welded = shapes_.weld(collider.meshes, stretch);
            welded.materials.clear();
            shape = (collider.is_hull ? convex(welded.vertices) : welded.shape())
                        .with_material(material_for(collider.surface));
        } else {
            shape = shapes_.shape(collider.meshes, stretch, form, true);
        }
        if (!shape)
            draft_.fail(fmt::format("the collider of {}: {}", quote(model_.nodes[member.node].name), shape.error()));
        return {shape, pose.position, pose.rotation};
    }

    /// A part whose surface is not its body's needs a material of its own.
    std::uint32_t material_for(const std::optional<declared::Surface>& given) {
        const declared::Surface surface = given.value_or(declared::Surface{BodyDef3{}.friction, BodyDef3{}.bounce});
        const std::string name = fmt::format("friction {}, bounce {}", surface.friction, surface.bounce);
        Level3& level = draft_.level;
        const auto [entry, is_new] =
            materials_.try_emplace(name, static_cast<std::uint32_t>(level.material_names.size()));
        if (is_new) {
            level.material_names.push_back(name);
            level.materials.push_back({entry->second, {surface.friction, surface.bounce}});
        }
        return entry->second;
    }

    void give_movement(const declared::Movement& movement, const Affine<3>& to_model, const Frame<3>& frame,
                       BodyDef3& def) const {
        const double scale = widen(draft_.options.scale);
        const auto checked = [&](const DVec3& vector) {
            if (!(length(vector) <= unlimited)) draft_.fail("the motion of a node is not finite");
            return narrow(vector);
        };
        if (def.motion == Motion::fixed) def.motion = movement.motion;
        def.mass = movement.mass.value_or(def.mass);
        def.gravity_scale = movement.gravity_scale;
        def.velocity = checked(frame.basis.to_world(widen(movement.velocity)) * scale);
        def.angular_velocity = checked(frame.basis.to_world(widen(movement.angular_velocity)));
        if (movement.center_of_mass)
            def.center_of_mass = checked(frame.to_local(to_model.to_world(widen(*movement.center_of_mass))));
        if (!movement.inertia) return;
        const DVec3 moments = widen(*movement.inertia) * (scale * scale);
        def.lock_rotation = is_zero(moments);
        constexpr double as_good_as_infinite = 1e6;
        if (!def.lock_rotation)
            def.inertia = checked(per_axis<3>(
                [&](int i) { return moments[i] > 0 ? moments[i] : largest_component(moments) * as_good_as_infinite; }));
    }

    using Key = std::tuple<std::uint32_t, Role, int, std::string_view>;

    const ImportedModel& model_;
    const std::vector<ModelNode>& nodes_;
    MeshShapes& shapes_;
    Draft<3>& draft_;
    std::map<Key, std::vector<Member>> bodies_;
    std::map<std::string, std::uint32_t> materials_;
};

}  // namespace

void add_declared_bodies(const ImportedModel& model, const std::vector<ModelNode>& nodes, MeshShapes& shapes,
                         Draft<3>& draft) {
    BodyMaker(model, nodes, shapes, draft).add_all();
}

}  // namespace graze::io
