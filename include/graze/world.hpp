// A world of bodies: it moves them, keeps solids apart, reports what happened and answers queries.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "graze/checkpoint.hpp"
#include "graze/chunk.hpp"
#include "graze/event.hpp"
#include "graze/profile.hpp"
#include "graze/world_view.hpp"

namespace graze {

/// One share of a parallel stage, by number.
using Job = Callback<void(int)>;

/// Writes "graze: <message>" to standard error.
void print_error(const char* message);

/// How the values of two surfaces make the one that their contact uses.
enum class Combine : std::uint8_t {
    geometric_mean,  ///< The square root of their product.
    mean,            ///< Half their sum.
    least,           ///< The smaller.
    greatest,        ///< The larger.
    product,         ///< One times the other.
};

/// How the pieces of one material behave in contacts. What is left out is their body's.
struct MaterialDef {
    std::optional<float> friction{};
    std::optional<float> bounce{};
};

/// What a World is made from. Every member has a default.
template <int D>
struct WorldDef {
    Vec<D> gravity{};
    Vec<D> up{};     ///< If zero, the axis that `gravity` most opposes; with no gravity, +y.
    float unit = 1;  ///< Length units per metre. It scales the skin and every default length and speed.
    std::optional<float> impact_speed{};              ///< Hits faster than this give an impact event (1 m/s).
    bool sleep = true;                                ///< Whether resting bodies sleep.
    Combine friction_rule = Combine::geometric_mean;  ///< For the friction of a contact.
    Combine bounce_rule = Combine::greatest;          ///< For the bounce of a contact.

    /// How many threads a step may use, of a pool that all worlds share; 0 is one for each core that the process may
    /// use. Results do not depend on it.
    int threads = 0;
    /// Your own job system, in place of the built-in pool. It must call `job(0)` to `job(count - 1)`, on any threads
    /// and in any order, and return when all have finished.
    Callback<void(int count, const Job& job)> run_jobs{};

    /// Asked about solid contacts of bodies with `vetoes` set; false lets the two pass, unreported. It runs on the
    /// thread that steps, perhaps several times for one contact, and may read bodies, but not query or change the
    /// world.
    Callback<bool(const BodyContact<D>&)> allow_contact{};

    /// Hears every refusal, on the thread that made the call. Set it to `{}` for silence.
    Callback<void(const char* message)> on_error = print_error;

    Profiler profiler{};  ///< The times of stages, and zones for a profiler.
};
using WorldDef2 = WorldDef<2>;
using WorldDef3 = WorldDef<3>;

/// A body that a step moved.
template <int D>
struct MovedBody {
    Body body{};
    std::uint64_t user = 0;
    Pose<D> previous{}, pose{};  ///< As the step began, and as it ended.
};
using MovedBody2 = MovedBody<2>;
using MovedBody3 = MovedBody<3>;

/// A refused call (a stale handle, a NaN, an invalid shape) changes nothing, tells `on_error` why, and returns a false
/// result or a default value. Const members may run on many threads at once, while no other member does.
/// None of its callbacks may destroy it. The queries are in WorldView.
template <int D>
class World : public WorldView<D> {
public:
    /// If `def` is refused, `error()` says why and the world refuses to add bodies or to step.
    explicit World(const WorldDef<D>& def = {});
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    /// Why the last refused change was refused, or null if none has been.
    const char* error() const;

    // Stepping

    /// Advances by `dt` seconds and returns the events in order of time. They stay valid until the next step, whatever
    /// is changed meanwhile. A `dt` of 0 moves nothing by its velocity and only detects.
    std::span<const WorldEvent<D>> step(float dt);

    /// What the last `step` returned, or would have, had a callback not thrown.
    std::span<const WorldEvent<D>> events() const;
    /// The bodies that the last step moved or turned, and the dynamic ones that an edit may have moved before it. The
    /// list stays valid until the next step.
    std::span<const MovedBody<D>> moved() const;

    /// How many steps it has taken.
    std::uint32_t step_count() const;
    /// Counts for a profiler or an overlay.
    WorldStats stats() const;
    /// Changes what is measured from now on.
    Result<> set_profiler(const Profiler& profiler);

    /// A hash of the state, for spotting a desync. The cost follows the bodies that move or changed. User data and
    /// names are left out. Compare only hashes from one release of graze.
    std::uint64_t hash() const;

    /// As in the world's definition, or in what it was restored from; `up` has a length of 1.
    Vec<D> up() const;
    float unit() const;

    /// The acceleration of dynamic bodies and characters. Changing it leaves `up` as it is.
    Vec<D> gravity() const;
    Result<> set_gravity(Vec<D> gravity);
    /// Makes `origin` the new origin: it is taken from every position. Nothing wakes and no event follows.
    Result<> shift_origin(Vec<D> origin);

    /// Gives every piece with this material id a friction or a bounce in place of its body's. Sleepers wake.
    Result<> set_material(std::uint32_t id, const MaterialDef& def);
    /// What `set_material` has given.
    MaterialDef material(std::uint32_t id) const;

    // Layers

    /// The layer of this name, made on first use. A new layer meets all layers.
    Layer layer(std::string_view name);
    /// The name that it was made with.
    std::string_view name(Layer layer) const;
    /// Makes two layers, or two bodies, pass through each other with no events; or, with false, meet again.
    Result<> ignore(Layer a, Layer b, bool ignored = true);
    Result<> ignore(Body a, Body b, bool ignored = true);
    /// What `ignore` has set for these two.
    bool ignores(Layer a, Layer b) const;
    bool ignores(Body a, Body b) const;

    // Bodies

    /// Returns its handle, or no body if `def` is refused.
    Body add(const BodyDef<D>& def);
    /// The exits that this causes come with the next step.
    Result<> remove(Body body);
    /// Adds every body of a chunk, or none, and fills `out` with their handles in order.
    Result<> add_chunk(const BodyChunk<D>& chunk, std::vector<Body>& out);
    /// Removes every one of these, or none.
    Result<> remove_bodies(List<Body> bodies);
    /// Makes room for this many bodies at once, so that no later `add` has to move them all.
    Result<> reserve(std::size_t bodies);
    /// Whether the handle is not stale.
    bool contains(Body body) const;
    /// The body of this name, or no body.
    Body find(std::string_view name) const;
    /// With disabled bodies.
    std::size_t body_count() const;
    /// Every body, in order of index.
    std::vector<Body> bodies() const;

    /// What a body is now; see BodyDef.
    Vec<D> position(Body body) const;
    Rotation<D> rotation(Body body) const;
    Pose<D> pose(Body body) const;
    Placed<D> placed(Body body) const;
    Vec<D> velocity(Body body) const;
    Turn<D> angular_velocity(Body body) const;
    Shape<D> shape(Body body) const;
    Aabb<D> bounds(Body body) const;
    Motion motion(Body body) const;
    Layer layer(Body body) const;
    float mass(Body body) const;
    float gravity_scale(Body body) const;
    float bounce(Body body) const;
    float friction(Body body) const;
    bool is_rotation_locked(Body body) const;
    Axes locked_axes(Body body) const;
    Vec<D> center_of_mass(Body body) const;
    Turn<D> inertia(Body body) const;
    float linear_damping(Body body) const;
    float angular_damping(Body body) const;
    float rolling_resistance(Body body) const;
    Vec<D> surface_velocity(Body body) const;
    std::uint64_t user(Body body) const;
    std::string_view name(Body body) const;
    bool is_trigger(Body body) const;
    bool is_one_way(Body body) const;
    bool is_enabled(Body body) const;
    bool is_asleep(Body body) const;
    bool vetoes(Body body) const;

    /// These teleport: nothing on the way is met.
    Result<> set_position(Body body, Vec<D> position);
    Result<> set_rotation(Body body, Rotation<D> rotation);
    Result<> set_pose(Body body, const Pose<D>& pose);
    /// Many teleports in one call. If one is refused, none is made.
    Result<> set_positions(List<Body> bodies, List<Vec<D>> positions);
    Result<> set_poses(List<Body> bodies, List<Pose<D>> poses);
    /// Has the next step sweep a kinematic body there, pushing and carrying what it meets, in place of its velocity.
    Result<> move_to(Body body, Vec<D> position);
    /// The same, turning it on the way.
    Result<> move_to_pose(Body body, const Pose<D>& pose);
    /// The same for each part of a kinematic compound, with a pose in the compound's frame: for animated limbs.
    Result<> move_parts_to(Body body, List<Pose<D>> poses);

    /// Changes to a body; see BodyDef.
    Result<> set_velocity(Body body, Vec<D> velocity);
    Result<> set_angular_velocity(Body body, Turn<D> angular_velocity);
    Result<> set_shape(Body body, const Shape<D>& shape);
    Result<> set_motion(Body body, Motion motion);
    Result<> set_layer(Body body, Layer layer);
    Result<> set_trigger(Body body, bool trigger);
    Result<> set_one_way(Body body, bool one_way);
    Result<> set_enabled(Body body, bool enabled);
    Result<> set_vetoes(Body body, bool vetoes);
    Result<> set_mass(Body body, float mass);
    Result<> set_gravity_scale(Body body, float gravity_scale);
    Result<> set_bounce(Body body, float bounce);
    Result<> set_friction(Body body, float friction);
    Result<> set_lock_rotation(Body body, bool locked);
    Result<> set_lock_axes(Body body, Axes axes);
    Result<> set_center_of_mass(Body body, std::optional<Vec<D>> center);
    Result<> set_inertia(Body body, std::optional<Turn<D>> inertia);
    Result<> set_linear_damping(Body body, float damping);
    Result<> set_angular_damping(Body body, float damping);
    Result<> set_rolling_resistance(Body body, float resistance);
    Result<> set_surface_velocity(Body body, Vec<D> velocity);
    Result<> set_user(Body body, std::uint64_t user);
    /// Ends its sleep. Every change that could move a body does so by itself.
    Result<> wake(Body body);

    /// These change a dynamic body's velocities at once: at its centre of mass, at a point of the world, or only in
    /// turning.
    Result<> apply_impulse(Body body, Vec<D> impulse);
    Result<> apply_impulse(Body body, Vec<D> impulse, Vec<D> point);
    Result<> apply_angular_impulse(Body body, Turn<D> impulse);
    /// These add up, and act on a dynamic body throughout the next step that takes time.
    Result<> apply_force(Body body, Vec<D> force);
    Result<> apply_force(Body body, Vec<D> force, Vec<D> point);
    Result<> apply_torque(Body body, Turn<D> torque);

    /// Edits of a body's shape, as in shape.hpp. Only bodies near the edit wake.
    Result<> set_tile(Body body, int column, int row, std::uint16_t kind);
    Result<> set_height(Body body, int column, int row, float height);
    Result<> set_hole(Body body, int column, int row, bool hole);
    Result<> set_part_poses(Body body, List<Pose<D>> poses);
    Result<> set_part_role(Body body, std::uint32_t part, const PartRole& role);
    Result<std::uint32_t> add_part(Body body, const Placed<D>& part);
    Result<> remove_part(Body body, std::uint32_t part);

    // Characters

    /// Sets the wanted velocity, which is level unless it floats, and has the step move the character from now on.
    Result<> set_walk(Body character, Vec<D> walk);
    /// What `set_walk` or the definition last gave it.
    Vec<D> walk(Body character) const;
    /// Moves one character now, as a step of `dt` would. From then on the step carries and pushes it, and shows its
    /// path to triggers, but does not walk it.
    Result<CharacterState<D>> move(Body character, Vec<D> walk, float dt);
    /// What its last move met, by the step or by hand.
    CharacterState<D> character(Body character) const;
    /// Changes how it walks. What `def` leaves out goes back to its default.
    Result<> set_character(Body character, const CharacterDef<D>& def);
    /// Crouches or stands up: a new shape with the feet where they are. It returns false where there is no room.
    bool resize(Body character, const Shape<D>& shape);
    /// Lets the character fall through the one-way platform that it stands on.
    Result<> drop_through(Body character);

    // What touches what, as of the last step. Each list is in order of body. The forms that fill a vector allocate only
    // if it must grow.

    /// The bodies inside a trigger, or inside any trigger part of a body.
    std::vector<Body> inside(Body trigger) const;
    Result<> inside(Body trigger, std::vector<Body>& out) const;
    /// A body's solid contacts, with that body as `a`.
    std::vector<BodyContact<D>> contacts(Body body) const;
    Result<> contacts(Body body, std::vector<BodyContact<D>>& out) const;
    /// Every solid contact in the world.
    std::vector<BodyContact<D>> contacts() const;
    Result<> contacts(std::vector<BodyContact<D>>& out) const;

    // Rollback

    /// Everything but the history, the callbacks and the threads. The cost follows the bodies that move or changed.
    Checkpoint<D> save() const;
    /// The same, reusing the memory of an earlier checkpoint.
    Result<> save(Checkpoint<D>& into) const;
    /// The same calls from here on give what they gave after the save, bit for bit, handles and events included. Drop
    /// the handles of bodies that were added since: they are stale, and will be given out again.
    Result<> restore(const Checkpoint<D>& checkpoint);

    // Snapshots

    /// What `save` keeps, as bytes that open on every platform and in every later release. The geometry of `left_out`
    /// is only referred to: list there what the reader already has, such as the level.
    std::vector<std::byte> snapshot(List<Shape<D>> left_out = {}) const;
    /// Becomes the world of a snapshot, given the same `left_out`, and forgets the recorded ticks. A cut, damaged or
    /// newer snapshot is refused.
    Result<> load(List<std::byte> snapshot, List<Shape<D>> left_out = {});

    // History

    /// Starts an empty history of the bodies on `layers`, which holds the last `ticks` records; 0 keeps none.
    Result<> keep_history(Layers layers, int ticks);
    /// Records the present as `tick`, in place of any records of that tick or later.
    Result<> record(std::int64_t tick);
    /// No answer if nothing is recorded.
    Result<TickRange> recorded_ticks() const;
    /// The world at a tick, which may be fractional: `world.at(view_tick).raycast(shot)`.
    PastWorld<D> at(double tick) const;

private:
    using WorldView<D>::state_;
};
using World2 = World<2>;
using World3 = World<3>;

/// 2 or 3, or 0 if the bytes are not a whole snapshot that this release can read.
int snapshot_dimension(List<std::byte> snapshot);

}  // namespace graze
