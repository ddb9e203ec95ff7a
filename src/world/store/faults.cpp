#include "world/store/faults.hpp"

#include "collide/collide.hpp"

namespace graze::detail {

namespace {

bool is_size(const std::optional<float>& number) {
    return !number || (is_finite(*number) && *number >= 0);
}

bool is_positive(float number) {
    return is_finite(number) && number > 0;
}
bool is_positive(const Vec3& numbers) {
    return is_positive(numbers.x) && is_positive(numbers.y) && is_positive(numbers.z);
}

const char* first_fault(std::initializer_list<const char*> faults) {
    for (const char* fault : faults)
        if (fault) return fault;
    return nullptr;
}

// Of a BodyDef or of Dynamics.
const char* fault_of_numbers(const auto& body) {
    return first_fault({fault_of_mass(body.mass), fault_of_gravity_scale(body.gravity_scale),
                        fault_of_bounce(body.bounce), fault_of_friction(body.friction),
                        fault_of_linear_damping(body.linear_damping), fault_of_angular_damping(body.angular_damping),
                        fault_of_rolling_resistance(body.rolling_resistance),
                        fault_of_surface_velocity(body.surface_velocity)});
}

}  // namespace

const char* fault_of_mass(float mass) {
    return is_positive(mass) ? nullptr : "the mass must be finite and above 0";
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

const char* fault_of_linear_damping(float damping) {
    return is_size(damping) ? nullptr : "the linear damping must be finite and not negative";
}

const char* fault_of_angular_damping(float damping) {
    return is_size(damping) ? nullptr : "the angular damping must be finite and not negative";
}

const char* fault_of_rolling_resistance(float resistance) {
    return is_size(resistance) ? nullptr : "the rolling resistance must be finite and not negative";
}

const char* fault_of_rules(Combine friction_rule, Combine bounce_rule) {
    if (friction_rule > Combine::product)
        return "the friction rule is none of geometric_mean, mean, least, greatest and product";
    if (bounce_rule > Combine::product)
        return "the bounce rule is none of geometric_mean, mean, least, greatest and product";
    return nullptr;
}

const char* fault_of(const MaterialDef& def) {
    return first_fault({fault_of_friction(def.friction.value_or(0.0f)), fault_of_bounce(def.bounce.value_or(0.0f))});
}

template <int D>
const char* fault_of_locked_axes(std::uint8_t bits) {
    if (D == 2 && bits != 0) return "only a 3D body has axes to lock: use lock_rotation";
    return bits > 7 ? "a locked axis is none of x, y and z" : nullptr;
}

template <int D>
const char* fault_of_surface_velocity(const Vec<D>& velocity) {
    return is_finite(velocity) ? nullptr : "the surface velocity is not finite";
}

template <int D>
const char* fault_of_center(const std::optional<Vec<D>>& center) {
    return !center || is_finite(*center) ? nullptr : "the centre of mass is not finite";
}

template <int D>
const char* fault_of_inertia(const std::optional<Turn<D>>& inertia) {
    return !inertia || is_positive(*inertia) ? nullptr : "the inertia must be finite and above 0";
}

template <int D>
const char* fault_of_turner(const Shape<D>& shape, bool inertia_is_given) {
    return inertia_is_given && shape && has_plane(shape) ? "a plane cannot spin, so it takes no inertia" : nullptr;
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
    if (const char* fault = fault_of_rules(def.friction_rule, def.bounce_rule)) return fault;
    return def.threads < 0 ? "the number of threads is negative" : nullptr;
}

template <int D>
const char* fault_of(const CharacterDef<D>& def) {
    if (!is_size(def.step_height)) return "the step height must be finite and not negative";
    if (!is_size(def.snap)) return "the snap distance must be finite and not negative";
    if (!is_size(def.strength)) return "the strength must be finite and not negative";
    if (!is_size(def.braking)) return "the braking must be finite and not negative";
    if (!is_size(def.corner_correction)) return "the corner correction must be finite and not negative";
    if (!(def.max_slope_degrees >= 0 && def.max_slope_degrees <= 90))
        return "the steepest slope must be from 0 to 90 degrees";
    return is_finite(def.up) ? nullptr : "the character's up is not finite";
}

template <int D>
const char* fault_of(const BodyDef<D>& def) {
    if (const char* fault =
            first_fault({fault_of_mover(def.shape, def.motion, def.velocity, def.angular_velocity),
                         fault_of_pose<D>({def.position, def.rotation}), fault_of_numbers(def),
                         fault_of_locked_axes<D>(bits_of(def.lock_axes)), fault_of_center<D>(def.center_of_mass),
                         fault_of_inertia<D>(def.inertia), fault_of_turner(def.shape, def.inertia.has_value())}))
        return fault;
    if (!is_finite(def.walk)) return "the walk is not finite";
    if (const char* cause = fault_of(def.character)) return cause;
    return def.motion != Motion::character && !is_zero(widen(def.walk)) ? "only a character can walk" : nullptr;
}

template <int D>
const char* fault_of(const Dynamics<D>& dynamics) {
    constexpr std::size_t moments = D == 2 ? 1 : 3;  // products of inertia follow
    for (std::size_t i = 0; i < dynamics.inertia.size(); ++i) {
        const float value = dynamics.inertia[i];
        if (i < moments ? value < 0 || (dynamics.inertia_is_given && value == 0)
                        : dynamics.inertia_is_given && value != 0)
            return "an inertia is out of range";
    }
    return first_fault({fault_of_numbers(dynamics), fault_of_locked_axes<D>(dynamics.locked_axes)});
}

#define GRAZE_INSTANTIATE(D)                                                                     \
    template const char* fault_of(const CharacterDef<D>&);                                       \
    template const char* fault_of_mover(const Shape<D>&, Motion, const Vec<D>&, const Turn<D>&); \
    template const char* fault_of_locked_axes<D>(std::uint8_t);                                  \
    template const char* fault_of_surface_velocity(const Vec<D>&);                               \
    template const char* fault_of_center<D>(const std::optional<Vec<D>>&);                       \
    template const char* fault_of_inertia<D>(const std::optional<Turn<D>>&);                     \
    template const char* fault_of_turner(const Shape<D>&, bool);                                 \
    template const char* fault_of(const Dynamics<D>&);                                           \
    template const char* fault_of(const WorldDef<D>&);                                           \
    template const char* fault_of(const BodyDef<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
