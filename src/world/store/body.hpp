// What a world keeps of one body.
#pragma once

#include "base/shared.hpp"
#include "collide/collide.hpp"
#include "graze/body.hpp"
#include "math/frame.hpp"
#include "shape/views.hpp"

namespace graze::detail {

inline constexpr std::uint32_t no_index = ~0u;
inline constexpr std::size_t most_slots = 1 << 26;
inline constexpr std::uint32_t worn_out = no_index - 1;  // a generation after which old handles would revive

// Which tree a body is in. Only movers cost anything in a step.
enum class Set : std::uint8_t {
    absent,  // removed or disabled
    fixed,
    idle,  // a sleeping dynamic body, or a kinematic one that has stood still for a while
    moving,
};

// Bits of Collider::flags. Snapshots store them as they are here.
namespace flag {
inline constexpr std::uint8_t trigger = 1, one_way = 2, vetoes = 4;
inline constexpr std::uint8_t propelled = 8;      // it may have a velocity or a target
inline constexpr std::uint8_t surplus = 16;       // only within a step: see Bodies::make_surplus
inline constexpr std::uint8_t immovable = 32;     // see CharacterDef
inline constexpr std::uint8_t ignores_some = 64;  // it is in the list of ignored pairs
inline constexpr std::uint8_t listed = 128;       // it is in the list of movers, which is tidied only now and then

// These only repeat what the lists say, so neither the hash nor a snapshot has them.
inline constexpr std::uint8_t derived = ignores_some | listed;
inline constexpr std::uint8_t stored = trigger | one_way | vetoes | propelled | immovable;
}  // namespace flag

// What detection needs of a body, in one cache line.
template <int D>
struct Collider {
    Shape<D> shape;
    Vec<D> position;
    Rotation<D> rotation{};
    std::uint8_t layer = 0;
    Motion motion = Motion::fixed;
    Set set = Set::absent;
    std::uint8_t flags = 0;

    GRAZE_INLINE bool has(std::uint8_t any_of) const { return (flags & any_of) != 0; }
    void put(std::uint8_t bits, bool value) { flags = static_cast<std::uint8_t>(value ? flags | bits : flags & ~bits); }

    GRAZE_INLINE bool is_trigger() const { return has(flag::trigger); }
    bool is_dynamic_solid() const { return motion == Motion::dynamic && !is_trigger(); }
    // Whether solid contacts hold it back.
    bool yields() const { return motion >= Motion::dynamic && !is_trigger(); }
    bool is_asleep() const { return set == Set::idle && motion == Motion::dynamic; }
    bool is_propelled() const { return motion == Motion::kinematic && has(flag::propelled); }
    // As a mover: whether a step may move it, rather than only the game.
    bool moves_itself() const { return motion != Motion::kinematic || has(flag::propelled); }

    GRAZE_INLINE Basis<D> basis() const {
        return shape.kind() == ShapeKind::ball ? Basis<D>::identity() : basis_of(rotation);
    }
    GRAZE_INLINE Frame<D> frame() const { return {widen(position), basis()}; }
    GRAZE_INLINE Frame<D> frame_at(const Pose<D>& pose) const {
        return {widen(pose.position), shape.kind() == ShapeKind::ball ? Basis<D>::identity() : basis_of(pose.rotation)};
    }
};

template <int D>
GRAZE_INLINE Bounds<D> bounds_of(const Collider<D>& collider) {
    return bounds_of(collider.shape, collider.frame());
}

// The layers that a body is on, with those of its parts.
struct BodyLayers {
    Layers solid, sensing;

    Layers all() const { return solid | sensing; }
};

template <int D>
BodyLayers layers_of(const Shape<D>& shape, std::uint8_t layer, bool is_trigger) {
    BodyLayers layers;
    const auto add = [&](const PartRole& role) {
        Layers& set = is_trigger || role.trigger ? layers.sensing : layers.solid;
        set = set | role.layer.value_or(Layer{layer});
    };
    if (!has_roles(shape))
        add({});
    else
        for (const PartRole& role : rig_of(shape).roles) add(role);
    return layers;
}

template <int D>
BodyLayers layers_of(const Collider<D>& collider) {
    return layers_of(collider.shape, collider.layer, collider.is_trigger());
}

template <int D>
bool suits_its_set(const Collider<D>& collider, bool is_alive, bool is_edited) {
    switch (collider.set) {
        case Set::absent: return true;
        case Set::fixed: return is_alive && collider.motion == Motion::fixed;
        case Set::idle:
            return is_alive && !is_edited &&
                   (collider.motion == Motion::kinematic || collider.motion == Motion::dynamic);
        case Set::moving: return is_alive && collider.motion != Motion::fixed;
    }
    return false;
}

template <int D>
bool takes_forces(const Collider<D>& collider) {
    return collider.motion == Motion::dynamic && collider.set != Set::absent;
}

// Of a dynamic body, the velocity is that of the point that it turns about: see pivot_of.
template <int D>
struct Dynamics {
    Vec<D> velocity;
    Turn<D> angular_velocity{};
    float mass = 1, gravity_scale = 1, bounce = 0, friction = 0.5f;
    float linear_damping = 0, angular_damping = 0, rolling_resistance = 0;
    bool lock_rotation = false;
    std::uint8_t locked_axes = 0;  // a bit for each of x, y and z
    // What the game has not given follows from the shape, and is worked out only while the body is dynamic.
    bool center_is_given = false, inertia_is_given = false;
    Vec<D> center_of_mass;
    std::array<float, D == 2 ? 1 : 6> inertia{};  // for a mass of 1, in its own frame; in 3D xx, yy, zz, yz, zx, xy
    Vec<D> surface_velocity;
    Vec<D> force;  // for the next step
    Turn<D> torque{};
    Vec<D> residue;        // what rounding took off its last free move, so that slow bodies get somewhere far out
    Vec<D> rest_position;  // it has stayed close to here for `rest_time`
    Turn<D> rest_turn{};   // and has turned by this much meanwhile
    float rest_time = 0;
    bool in_large_pile = false;  // when it was last awake

    bool is_locked(int axis) const { return (locked_axes >> axis & 1) != 0; }
    // Whether contacts turn it, as a dynamic body.
    GRAZE_INLINE bool can_turn() const { return !lock_rotation && locked_axes != 7 && inertia[0] > 0; }
    bool has_velocity() const { return !is_zero(widen(velocity)) || !is_zero(widen(angular_velocity)); }
    bool has_force() const { return !is_zero(widen(force)) || !is_zero(widen(torque)); }
};

inline std::uint8_t bits_of(Axes axes) {
    return static_cast<std::uint8_t>((axes.x ? 1 : 0) | (axes.y ? 2 : 0) | (axes.z ? 4 : 0));
}

// These two leave what is not given to spread_mass.
template <int D>
void give_center(Dynamics<D>& dynamics, const std::optional<Vec<D>>& center) {
    dynamics.center_is_given = center.has_value();
    dynamics.center_of_mass = center.value_or(Vec<D>{});
}
template <int D>
void give_inertia(Dynamics<D>& dynamics, const std::optional<Turn<D>>& inertia) {
    // Never rounded to 0, which would lock the body.
    const auto per_mass = [&](float moment) {
        return max_of(narrow(widen(moment) / widen(dynamics.mass)), std::numeric_limits<float>::min());
    };
    dynamics.inertia_is_given = inertia.has_value();
    dynamics.inertia = {};
    if (!inertia) return;
    if constexpr (D == 2)
        dynamics.inertia = {per_mass(*inertia)};
    else
        dynamics.inertia = {per_mass(inertia->x), per_mass(inertia->y), per_mass(inertia->z)};
}

template <int D>
Dynamics<D> dynamics_of(const BodyDef<D>& def) {
    Dynamics<D> dynamics;
    dynamics.velocity = def.velocity;
    dynamics.angular_velocity = def.angular_velocity;
    dynamics.mass = def.mass;
    dynamics.gravity_scale = def.gravity_scale;
    dynamics.bounce = def.bounce;
    dynamics.friction = def.friction;
    dynamics.linear_damping = def.linear_damping;
    dynamics.angular_damping = def.angular_damping;
    dynamics.rolling_resistance = def.rolling_resistance;
    dynamics.lock_rotation = def.lock_rotation;
    dynamics.locked_axes = bits_of(def.lock_axes);
    give_center<D>(dynamics, def.center_of_mass);
    give_inertia<D>(dynamics, def.inertia);
    dynamics.surface_velocity = def.surface_velocity;
    if (def.motion == Motion::dynamic) dynamics.rest_position = def.position;
    return dynamics;
}

struct Name : Counted {
    String text;
};
Shared<Name> name_of(std::string_view text);

struct Label {
    std::uint64_t user = 0;
    Shared<Name> name;
    std::uint32_t added_at = 1;   // the number of the first step that it is part of
    std::uint32_t teleports = 0;  // counted while there is a history, which does not blend across one

    std::string_view text() const { return name.get() ? std::string_view(name->text) : std::string_view(); }
};

// All of one slot. Saves copy it whole; fields.hpp lists it for the hash and for snapshots.
template <int D>
struct BodyRecord {
    Collider<D> collider;
    Dynamics<D> dynamics;
    Label label;
    std::uint32_t edited_at = 0;   // the number of the step that follows its last teleport or change
    std::uint32_t generation = 0;  // odd while the slot is in use
};

// The same, where it lies in a world's arrays.
template <int D>
struct BodyView {
    const Collider<D>& collider;
    const Dynamics<D>& dynamics;
    const Label& label;
    std::uint32_t edited_at, generation;
};

// Where move_to sends a kinematic body.
template <int D>
struct Target {
    Body body;
    Pose<D> pose;
};

// Why the parts of a body cannot be swept, or null.
template <int D>
const char* fault_of_limbs(const Collider<D>& collider) {
    if (collider.motion != Motion::kinematic) return "only the parts of a kinematic body can be swept to poses";
    if (collider.shape.kind() != ShapeKind::compound) return "the shape is not a compound";
    if (has_plane(collider.shape)) return "the parts of a compound that has a plane cannot be swept";
    return rig_of(collider.shape).parts.size() <= most_limbs ? nullptr : "at most 65,536 parts can be swept";
}

// Where move_parts_to sends one part. Each call leaves a run of these, from part 0 to the last.
template <int D>
struct PartTarget : Target<D> {
    std::uint32_t part;
};

}  // namespace graze::detail
