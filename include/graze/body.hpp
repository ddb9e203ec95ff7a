// Bodies: what a world holds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "graze/layer.hpp"
#include "graze/query.hpp"

namespace graze {

/// A handle to a body. It goes stale when the body is removed; a default one is no body.
struct Body {
    std::uint32_t index = 0;  ///< Small, and reused after a removal: good for indexing your own arrays.
    std::uint32_t generation = 0;

    explicit constexpr operator bool() const { return generation != 0; }
    friend constexpr auto operator<=>(Body, Body) = default;
};

/// What moves a body.
enum class Motion : std::uint8_t {
    fixed,      ///< Static: level geometry. It moves only when teleported.
    kinematic,  ///< Its velocity, or the game. It pushes others and is never pushed.
    dynamic,    ///< Velocity, gravity and solid contacts, which move it and turn it.
    character,  ///< Its walk, gravity, the ground under it and whatever pushes it.
};

/// How a character walks. Lengths that are left out are scaled by the world's `unit`.
template <int D>
struct CharacterDef {
    std::optional<float> step_height{};  ///< The highest step that it climbs (0.3). A hard limit; may be 0.
    float max_slope_degrees = 45;        ///< The steepest ground that it stands on.
    std::optional<float> snap{};         ///< How far down it follows the ground (0.3).
    std::optional<float> strength{};     ///< The most force with which it pushes dynamic bodies (500).
    Vec<D> up{};                         ///< If zero, the world's `up`.
    bool keep_ground_velocity = true;    ///< Leaving a moving ground adds that ground's velocity to its own.
    std::optional<float> braking{};      ///< The speed that a knock-back loses in a second, unless it is falling (30).
    float corner_correction = 0;         ///< How far it is moved aside to get past a corner that it only clips.
    /// It has no ground and no fall, and walks in every direction: for a view from above, swimming and flying. If left
    /// out, it floats in a world that has neither gravity nor an `up`.
    std::optional<bool> floating{};
    bool immovable = false;  ///< Dynamic bodies and characters cannot push it, and it has no weight.
};
using CharacterDef2 = CharacterDef<2>;
using CharacterDef3 = CharacterDef<3>;

/// Some of the world's axes.
struct Axes {
    bool x = false, y = false, z = false;
    friend constexpr bool operator==(Axes, Axes) = default;
};

/// What World::add takes. Only the shape is required.
template <int D>
struct BodyDef {
    Shape<D> shape{};
    Vec<D> position{};
    Rotation<D> rotation{};
    Motion motion = Motion::fixed;
    Vec<D> velocity{};
    Turn<D> angular_velocity{};
    Vec<D> walk{};  ///< A character's wanted velocity, which is level unless it floats.
    Layer layer{};
    bool trigger = false;  ///< It only reports: it pushes nothing and nothing pushes it.
    bool one_way = false;  ///< Solid only from its upper side: the world's `up`, turned with the body.
    float mass = 1;
    float gravity_scale = 1;
    float bounce = 0;       ///< The share of closing speed that a hit gives back, 0 to 1. See WorldDef::bounce_rule.
    float friction = 0.5f;  ///< Coulomb's coefficient. See WorldDef::friction_rule.
    bool lock_rotation = false;  ///< Contacts and impulses never turn it.
    Axes lock_axes{};            ///< In 3D, the world's axes about which they never turn it.
    /// In the body's own frame. If left out, that of its shape at an even density.
    std::optional<Vec<D>> center_of_mass{};
    /// The moment of inertia about the centre of mass; in 3D one for each of the body's own axes. If left out, that of
    /// its shape. A later change of mass scales it.
    std::optional<Turn<D>> inertia{};
    float linear_damping = 0;   ///< The rate at which its velocity fades: at 1, to about a third in a second.
    float angular_damping = 0;  ///< The same for its angular velocity.
    /// The force that resists rolling, as a share of the load; 0.02 suits a ball on felt. A pair uses the larger.
    float rolling_resistance = 0;
    /// In the body's own frame: its surface drags along what touches it, as a conveyor belt does.
    Vec<D> surface_velocity{};
    CharacterDef<D> character{};
    bool enabled = true;     ///< A disabled body stays where it is and meets nothing.
    bool vetoes = false;     ///< Its solid contacts are put to the world's `allow_contact` first.
    std::uint64_t user = 0;  ///< Yours: an entity id or a pointer. Hits and events carry it.
    std::string name{};      ///< Optional. It must be unique in the world.
};
using BodyDef2 = BodyDef<2>;
using BodyDef3 = BodyDef<3>;

/// A place where two bodies touch.
template <int D>
struct BodyContact : Contact<D> {
    Body a{}, b{};
    float impulse = 0;  ///< With which the two pressed on each other in the last step, along the normal.
};
using BodyContact2 = BodyContact<2>;
using BodyContact3 = BodyContact<3>;

/// A query's answer together with the body that it is about.
template <class Answer>
struct OnBody : Answer {
    Body body{};
    std::uint64_t user = 0;
};

/// What a world's `raycast` gives.
using BodyRayHit2 = OnBody<RayHit2>;
using BodyRayHit3 = OnBody<RayHit3>;
/// What a world's `raycast_all` gives.
using BodyRayCrossing2 = OnBody<RayCrossing2>;
using BodyRayCrossing3 = OnBody<RayCrossing3>;
/// What a world's `sweep` gives.
using BodySweepHit2 = OnBody<SweepHit2>;
using BodySweepHit3 = OnBody<SweepHit3>;
/// What a world's `nearest` gives.
using NearestBody2 = OnBody<Contact2>;
using NearestBody3 = OnBody<Contact3>;
/// What a world's `closest_point` gives.
using BodyClosestPoint2 = OnBody<ClosestPoint2>;
using BodyClosestPoint3 = OnBody<ClosestPoint3>;

/// Something that a character stands on or ran into. It is false when there was nothing.
template <int D>
struct Surface : Piece {
    Body body{};
    Vec<D> point{};
    Vec<D> normal{};    ///< Towards the character.
    Vec<D> velocity{};  ///< Of the body, at the point.

    explicit operator bool() const { return static_cast<bool>(body); }
};
using Surface2 = Surface<2>;
using Surface3 = Surface<3>;

/// Where a character's last move left it, and what it met on the way.
template <int D>
struct CharacterState {
    Vec<D> position{};
    Vec<D> velocity{};  ///< Its own: falling, a jump, a knock-back. The walk and the ground's velocity come on top.
    bool grounded = false;
    bool landed = false;   ///< It became grounded in this move.
    bool crushed = false;  ///< A kinematic body has left it no room, and is passing through it.
    float stepped = 0;     ///< The height that it stepped up (or down, if negative), for smoothing the camera.
    Surface<D> ground{}, wall{}, ceiling{};
    Surface<D> beside{};  ///< The nearest wall that it touches, whether or not it presses into it.
    Surface<D> steep{};   ///< Ground that it touches, and that is too steep to stand on.
    Surface<D> pushed{};  ///< The dynamic body or the character that it pushed hardest in the last step.
    float turned = 0;     ///< In 3D, the radians by which its ground took it round its up in the last step.
};
using CharacterState2 = CharacterState<2>;
using CharacterState3 = CharacterState<3>;

}  // namespace graze
