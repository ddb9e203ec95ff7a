#include "world/store/faults.hpp"

#include "collide/collide.hpp"

namespace graze::detail {

namespace {

bool is_size(const std::optional<float>& number) {
    return !number || (is_finite(*number) && *number >= 0);
}

}  // namespace

const char* fault_of_mass(float mass) {
    return is_finite(mass) && mass > 0 ? nullptr : "the mass must be finite and above 0";
}

const char* fault_of_gravity_scale(float scale) {
    return is_finite(scale) ? nullptr : "the gravity scale is not finite";
}

const char* fault_of_bounce(float bounce) {
    return bounce >= 0 && bounce <= 1 ? nullptr : "the bounce must be from 0 to 1";
}

const char* fault_of_friction(float friction) {
    return is_finite(friction) && friction >= 0 ? nullptr : "the friction must be finite and not negative";
}

template <int D>
const char* fault_of_mover(const Shape<D>& shape, Motion motion, const Vec<D>& velocity,
                           const Turn<D>& angular_velocity) {
    if (!shape) return shape.error();
    if (motion > Motion::character) return "the motion is none of fixed, kinematic, dynamic and character";
    if (!is_finite(velocity)) return "the velocity is not finite";
    if (!is_finite(angular_velocity)) return "the angular velocity is not finite";
    const bool turns = !is_zero(widen(angular_velocity));
    if (motion == Motion::fixed && (turns || !is_zero(widen(velocity))))
        return "a static body cannot have a velocity: make it kinematic or dynamic";
    if (turns && has_plane(shape)) return "a plane cannot spin";
    if (motion == Motion::character && turns) return "a character cannot spin: set its rotation instead";
    if (motion == Motion::character && (!is_one_piece(shape) || has_plane(shape)))
        return "a character must be one convex shape, such as a capsule, a box or a cylinder";
    return nullptr;
}

template <int D>
const char* fault_of(const WorldDef<D>& def) {
    if (!is_finite(def.gravity)) return "the gravity is not finite";
    if (!is_finite(def.up)) return "up is not finite";
    if (!is_finite(def.unit) || def.unit <= 0) return "the unit must be finite and above 0";
    if (def.impact_speed && !(*def.impact_speed >= 0)) return "the impact speed must not be negative";
    return def.threads < 0 ? "the number of threads is negative" : nullptr;
}

template <int D>
const char* fault_of(const CharacterDef<D>& def) {
    if (!is_size(def.step_height)) return "the step height must be finite and not negative";
    if (!is_size(def.snap)) return "the snap distance must be finite and not negative";
    if (!is_size(def.strength)) return "the strength must be finite and not negative";
    if (!(def.max_slope_degrees >= 0 && def.max_slope_degrees <= 90))
        return "the steepest slope must be from 0 to 90 degrees";
    return is_finite(def.up) ? nullptr : "the character's up is not finite";
}

template <int D>
const char* fault_of(const BodyDef<D>& def) {
    for (const char* fault :
         {fault_of_mover(def.shape, def.motion, def.velocity, def.angular_velocity),
          fault_of_pose<D>({def.position, def.rotation}), fault_of_mass(def.mass),
          fault_of_gravity_scale(def.gravity_scale), fault_of_bounce(def.bounce), fault_of_friction(def.friction)})
        if (fault) return fault;
    if (!is_finite(def.walk)) return "the walk is not finite";
    if (const char* cause = fault_of(def.character)) return cause;
    return def.motion != Motion::character && !is_zero(widen(def.walk)) ? "only a character can walk" : nullptr;
}

#define GRAZE_INSTANTIATE(D)                                                                     \
    template const char* fault_of(const CharacterDef<D>&);                                       \
    template const char* fault_of_mover(const Shape<D>&, Motion, const Vec<D>&, const Turn<D>&); \
    template const char* fault_of(const WorldDef<D>&);                                           \
    template const char* fault_of(const BodyDef<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
