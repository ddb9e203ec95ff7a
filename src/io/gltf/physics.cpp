#include "io/gltf/physics.hpp"

#include <fmt/core.h>

#include "io/text/words.hpp"

namespace graze::io::gltf {
namespace {

using namespace detail;

/// OMI has -1 for no index.
const Json* index_in(const Json& holder, std::string_view key) {
    const Json* index = holder.find(key);
    return index && index->scalar >= 0 ? index : nullptr;
}

float length_in(const Json& holder, std::string_view key, float fallback) {
    read_optional(holder, key, fallback, read_non_negative);
    return fallback;
}

const Json& extension_or_nothing(const Json& holder, Names names) {
    static const Json nothing{Json::Kind::object, 0, 0, {}, {}, {}};
    const Json* found = any_extension(holder, names);
    return found ? *found : nothing;
}

/// One that has no end along just one axis, or has two sides, is given an end far away.
Shape3 plane_of(const Json& json) {
    constexpr float far = 2e4;
    const bool is_two_sided = json.find("doubleSided") && json.at("doubleSided").boolean();
    if (!is_two_sided && !json.find("sizeX") && !json.find("sizeZ")) return plane(Vec3{0, 1, 0});
    const float x = length_in(json, "sizeX", far) / 2, z = length_in(json, "sizeZ", far) / 2;
    const Shape3 sheet = mesh({{-x, 0, -z}, {-x, 0, z}, {x, 0, z}, {x, 0, -z}}, {{0, 1, 2}, {0, 2, 3}});
    return is_two_sided ? sheet : sheet.one_sided();
}

/// A capsule's height lies between the centres of its ends; but beside one `radius`, as Godot writes, between its tips.
Placed3 round_shape_of(const Json& json, bool is_capsule, bool is_omi) {
    const float radius = length_in(json, "radius", is_omi ? 0.5f : 0.25f);
    const float bottom = length_in(json, "radiusBottom", radius), top = length_in(json, "radiusTop", radius);
    const bool is_whole_height = !is_capsule || (is_omi && json.find("radius"));
    const float height = length_in(json, "height", !is_omi ? 0.5f : is_whole_height ? 2 : 1);
    if (!is_capsule) return {tapered_cylinder(bottom, top, height)};
    const float whole = std::max(is_whole_height ? height : height + bottom + top, 2 * std::max(bottom, top));
    return {tapered_capsule(bottom, top, whole), {0, (top - bottom) / 2, 0}};
}

std::set<std::string> names_in(const Json& filter, std::string_view key) {
    std::set<std::string> names;
    for (const Json& name : optional_list(filter, key)) names.insert(name.string());
    return names;
}

}  // namespace

void PhysicsReader::leave_out(const std::string& what) {
    std::vector<std::string>& nodes = left_out_[what];
    if (nodes.empty() || nodes.back() != model_.nodes.back().name) nodes.push_back(model_.nodes.back().name);
}

void PhysicsReader::read(const Json& json) {
    const Json& body = extension_or_nothing(json, {"KHR_physics_rigid_bodies", "OMI_physics_body"});
    read_body(json, body);
    read_early_omi(json, body);
}

void PhysicsReader::read_body(const Json& json, const Json& body) {
    ImportedModel::Node& node = model_.nodes.back();
    const Json& resources = extension_or_nothing(root_, {body.key});
    if (const Json* motion = body.find("motion")) node.movement = read_movement(*motion, body.key.starts_with("OMI"));
    if (body.find("joint")) leave_out("joints");
    if (const Json* solid = body.find("collider")) {
        declared::Collider collider{.layer = layer_of(*solid, resources)};
        if (const Json* material = index_in(*solid, "physicsMaterial"))
            collider.surface = read_surface(item_of(resources, "physicsMaterials", *material));
        if (read_geometry(*solid, collider))
            node.colliders.push_back(std::move(collider));
        else if (!node.movement)  // in OMI it joins the colliders below it
            node.movement = declared::Movement{.motion = Motion::fixed};
    }
    if (const Json* trigger = body.find("trigger")) read_trigger(json, *trigger, resources);
}

void PhysicsReader::read_trigger(const Json& json, const Json& trigger, const Json& resources) {
    Holder holder = holders_[&json];
    if (holder.node == no_object) holder.node = static_cast<std::uint32_t>(model_.nodes.size() - 1);
    if (index_in(trigger, "collisionFilter")) holder.layer = layer_of(trigger, resources);
    for (const Json& part : optional_list(trigger, "nodes"))
        if (const Json& other = item_of(root_, "nodes", part); &other != &json) holders_[&other] = holder;
    declared::Collider collider{.is_trigger = true, .layer = holder.layer, .holder = holder.node};
    if (read_geometry(trigger, collider)) model_.nodes.back().colliders.push_back(std::move(collider));
}

// Up to 4.2 Godot gave a body a mere type, and its shapes an extension of their own.
void PhysicsReader::read_early_omi(const Json& json, const Json& body) {
    ImportedModel::Node& node = model_.nodes.back();
    Holder holder = holders_[&json];
    if (const Json* type = body.find("type")) {
        if (type->string() == "trigger")
            holder.node = static_cast<std::uint32_t>(model_.nodes.size() - 1);
        else
            node.movement = read_movement(body, true);
    }
    if (holder.node != no_object)
        for (const Json& child : optional_list(json, "children"))
            holders_.emplace(&item_of(root_, "nodes", child), holder);

    const Json& reference = extension_or_nothing(json, {"OMI_physics_shape", "OMI_collider"});
    const bool is_earliest = reference.key == "OMI_collider";
    const Json* index = index_in(reference, is_earliest ? "collider" : "shape");
    if (!index) return;
    const Json& shape =
        item_of(extension_or_nothing(root_, {reference.key}), is_earliest ? "colliders" : "shapes", *index);
    declared::Collider collider{.holder = holder.node};
    collider.is_trigger = holder.node != no_object || (shape.find("isTrigger") && shape.at("isTrigger").boolean());
    read_shape(shape, true, collider);
    node.colliders.push_back(std::move(collider));
}

/// False if there is none.
bool PhysicsReader::read_geometry(const Json& json, declared::Collider& collider) {
    const Json& geometry = json.find("geometry") ? json.at("geometry") : json;
    read_optional(geometry, "convexHull", collider.is_hull, read_boolean);
    if (const Json* shape = index_in(geometry, "shape")) {
        const Json& list = json.find("geometry") || !extension(root_, "OMI_physics_shape")
                               ? extension_or_nothing(root_, {"KHR_implicit_shapes", "KHR_collision_shapes"})
                               : *extension(root_, "OMI_physics_shape");
        read_shape(item_of(list, "shapes", *shape), list.key.starts_with("OMI"), collider);
        return true;
    }
    const Json *mesh = geometry.find("mesh"), *node = geometry.find("node");
    if (!mesh && !node && !json.find("geometry")) return false;
    if (mesh || node) collider.meshes = mesh ? meshes_.mesh(*mesh) : meshes_.meshes_under(*node);
    if (collider.meshes.empty()) geometry.fail("the geometry has neither a shape nor any triangles");
    return true;
}

void PhysicsReader::read_shape(const Json& shape, bool is_omi, declared::Collider& collider) {
    const std::string& type = shape.at("type").string();
    const Json& json = shape.find(type) ? shape.at(type) : shape;
    if (type == "convex" || type == "hull" || type == "trimesh" || type == "mesh") {
        collider.is_hull |= type == "convex" || type == "hull";
        read_optional(json, "convexHull", collider.is_hull, read_boolean);
        collider.meshes = meshes_.mesh(json.at("mesh"));
        if (collider.meshes.empty()) json.fail("the mesh has no triangles");
        return;
    }
    Placed3& placed = collider.placed;
    if (type == "box")
        placed.shape = box(json.find("size")      ? read_vector<3>(json.at("size"))
                           : json.find("extents") ? read_vector<3>(json.at("extents")) * 2
                                                  : Vec3{1, 1, 1});
    else if (type == "sphere")
        placed.shape = sphere(length_in(json, "radius", 0.5f));
    else if (type == "capsule" || type == "cylinder")
        placed = round_shape_of(json, type == "capsule", is_omi);
    else if (type == "plane")
        placed.shape = plane_of(json);
    else
        shape.at("type").fail(
            unknown_name("shape", type, {"box", "sphere", "capsule", "cylinder", "plane", "convex", "trimesh"}));
    if (!placed.shape) json.fail(placed.shape.error());
}

declared::Surface PhysicsReader::read_surface(const Json& material) {
    constexpr float usual_friction = 0.6f;
    const declared::Surface surface{length_in(material, "dynamicFriction", usual_friction),
                                    std::min(length_in(material, "restitution", 0), 1.0f)};
    if (length_in(material, "staticFriction", surface.friction) != surface.friction)
        leave_out("a static friction that differs from the dynamic one");
    if (material.find("frictionCombine") ||
        (material.find("restitutionCombine") && material.at("restitutionCombine").string() != "maximum"))
        leave_out("a material's own way to combine friction or restitution, as the world has one rule for each");
    return surface;
}

declared::Movement PhysicsReader::read_movement(const Json& motion, bool is_omi) {
    struct Type {
        std::string_view name;
        Motion motion;
    };
    static constexpr Type types[] = {{"static", Motion::fixed},        {"kinematic", Motion::kinematic},
                                     {"character", Motion::kinematic}, {"dynamic", Motion::dynamic},
                                     {"rigid", Motion::dynamic},       {"vehicle", Motion::dynamic}};
    declared::Movement movement;
    if (is_omi && motion.find("type")) movement.motion = motion.at("type").choose("motion", types).motion;
    if (motion.find("isKinematic") && motion.at("isKinematic").boolean()) movement.motion = Motion::kinematic;
    read_optional(motion, "mass", movement.mass, read_non_negative);
    read_optional(motion, "centerOfMass", movement.center_of_mass, read_vector<3>);
    read_optional(motion, "linearVelocity", movement.velocity, read_vector<3>);
    read_optional(motion, "angularVelocity", movement.angular_velocity, read_vector<3>);
    read_optional(motion, "gravityFactor", movement.gravity_scale, read_number);

    // To KHR a zero is infinite. To OMI it is a moment that is left to the engine.
    const Vec3 moments = motion.find("inertiaDiagonal") ? read_vector<3>(motion.at("inertiaDiagonal")) : Vec3{};
    if (std::min({moments.x, moments.y, moments.z}) < 0) motion.at("inertiaDiagonal").fail("must not be negative");
    if (motion.find("inertiaDiagonal") && (!is_omi || std::min({moments.x, moments.y, moments.z}) > 0)) {
        const Json* turn = motion.find("inertiaOrientation");
        const Basis<3> principal = turn ? basis_of(read_rotation<3>(*turn)) : Basis<3>::identity();
        Vec3& inertia = movement.inertia.emplace();
        for (int axis = 0; axis < 3; ++axis) {
            const DVec3 along = absolute(principal.to_local(unit_axis<3>(axis)));
            const int nearest = along[0] >= along[1] && along[0] >= along[2] ? 0 : along[1] >= along[2] ? 1 : 2;
            inertia[axis] = moments[nearest];
            if (along[nearest] < 0.999 && !(moments.x == moments.y && moments.y == moments.z))
                leave_out("the slant of an inertia's axes: the node's nearest axes stand for them");
        }
    }
    if (movement.mass == 0.0f) {
        movement.mass.reset();
        if (movement.motion == Motion::dynamic && !is_omi) {
            movement.motion = Motion::kinematic;
            if (moments != Vec3{}) leave_out("that contacts turn a body of infinite mass: it is kinematic");
        }
    }
    return movement;
}

/// A filter becomes a collision layer that is named for its systems.
std::string PhysicsReader::layer_of(const Json& collider, const Json& resources) {
    const Json* index = index_in(collider, "collisionFilter");
    if (!index) return {};
    const Json& json = item_of(resources, "collisionFilters", *index);
    const bool lists_what_it_meets = resources.key.starts_with("OMI") ? !names_in(json, "collideWithSystems").empty()
                                                                      : json.find("collideWithSystems") != nullptr;
    Filter filter{{},
                  names_in(json, "collisionSystems"),
                  names_in(json, lists_what_it_meets ? "collideWithSystems" : "notCollideWithSystems"),
                  lists_what_it_meets};
    budget_.spend(filter.systems.size() + filter.listed.size(), Budget::per_cell);
    for (const Filter& known : filters_)
        if (known.systems == filter.systems && known.listed == filter.listed &&
            known.lists_what_it_meets == lists_what_it_meets)
            return known.layer;
    if (filters_.size() + 1 == max_layers)
        index->fail(fmt::format("there are more than {} different collision filters", max_layers - 1));

    std::string name;
    for (const std::string& system : filter.systems) name += (name.empty() ? "" : "+") + system;
    filter.layer = name = name.empty() ? "filter" : name;
    const auto is_taken = [&] {
        return filter.layer == "default" || filter.layer == undecided_layer ||
               std::any_of(filters_.begin(), filters_.end(),
                           [&](const Filter& known) { return known.layer == filter.layer; });
    };
    for (int count = 2; is_taken(); ++count) filter.layer = fmt::format("{}#{}", name, count);
    return filters_.emplace_back(std::move(filter)).layer;
}

bool PhysicsReader::Filter::accepts(const Filter& other) const {
    return other.systems.empty() ||
           std::any_of(other.systems.begin(), other.systems.end(),
                       [&](const std::string& system) { return listed.contains(system) == lists_what_it_meets; });
}

void PhysicsReader::finish() {
    for (auto a = filters_.begin(); a != filters_.end(); ++a)
        for (auto b = a; b != filters_.end(); ++b)
            if (!a->accepts(*b) || !b->accepts(*a)) model_.ignored_layers.push_back({a->layer, b->layer});
    for (const auto& [what, nodes] : left_out_)
        model_.left_out.push_back(
            fmt::format("{} ({}{})", what, quote(nodes[0]),
                        nodes.size() == 1 ? "" : " and " + counted(nodes.size() - 1, "other node")));
}

}  // namespace graze::io::gltf
