/** @file
 * A world of bodies: it moves them, keeps solids apart and reports what happened.
 */
#ifndef GRAZE_C_WORLD_H
#define GRAZE_C_WORLD_H

#include "graze/c/query.h"

GRAZE_BEGIN_C
/* NOLINTBEGIN(modernize-use-using) */

/** Calls that take it as const may run on many threads at once, while no other call on it does. */
typedef struct GrazeWorld GrazeWorld;

/** A set of layers, with bit n for layer n. */
typedef uint64_t GrazeLayers;
/** The set of just this layer. */
#define GRAZE_LAYER_BIT(layer) ((GrazeLayers)1 << (layer))
/** The set of every layer. */
#define GRAZE_ALL_LAYERS UINT64_MAX

/** What moves a body. */
typedef int32_t GrazeMotion;
enum {
    GRAZE_MOTION_FIXED,     /**< Static: level geometry. It moves only when teleported. */
    GRAZE_MOTION_KINEMATIC, /**< Its velocity, or the game. It pushes others and is never pushed. */
    GRAZE_MOTION_DYNAMIC,   /**< Velocity, gravity and solid contacts, which move it and turn it. */
    GRAZE_MOTION_CHARACTER  /**< Its walk, gravity and the ground under it. */
};

/** Some of the world's axes: these bits, joined with `|`. */
typedef uint8_t GrazeAxes;
enum {
    GRAZE_AXIS_X = 1, /**< The world's x. */
    GRAZE_AXIS_Y = 2, /**< The world's y. */
    GRAZE_AXIS_Z = 4  /**< The world's z. */
};

/** How the values of two surfaces make the one that their contact uses. */
typedef int32_t GrazeCombine;
enum {
    GRAZE_COMBINE_DEFAULT,        /**< The geometric mean for friction, and the greatest for bounce. */
    GRAZE_COMBINE_GEOMETRIC_MEAN, /**< The square root of their product. */
    GRAZE_COMBINE_MEAN,           /**< Half their sum. */
    GRAZE_COMBINE_LEAST,          /**< The smaller. */
    GRAZE_COMBINE_GREATEST,       /**< The larger. */
    GRAZE_COMBINE_PRODUCT         /**< One times the other. */
};

/** Events are per pair of bodies, and every enter gets exactly one exit. Skip any kind that you do not know. */
typedef int32_t GrazeEventKind;
enum {
    GRAZE_EVENT_TRIGGER_ENTER,   /**< `b` entered the trigger `a`. */
    GRAZE_EVENT_TRIGGER_EXIT,    /**< `b` left the trigger `a`. */
    GRAZE_EVENT_COLLISION_ENTER, /**< Two solids began to touch. */
    GRAZE_EVENT_COLLISION_EXIT,  /**< Two solids parted. */
    GRAZE_EVENT_IMPACT,          /**< Two solids hit faster than the world's `impact_speed`. */
    GRAZE_EVENT_CRUSHED          /**< The kinematic body `b` began to press `a` into static geometry. */
};

/** Something that happened in a step. */
typedef struct GrazeWorldEvent {
    GrazeEventKind kind;
    float fraction; /**< When it happened, as a share of the step. */
    GrazeBody a, b; /**< Stale if the body has been removed; the user data is still right. */
    uint64_t user_a, user_b;
    GrazeVec point, normal; /**< For the enters and impact, as are the rest. The normal is from a towards b. */
    float speed;            /**< Of approach, along the normal. */
    GrazePiece piece_a, piece_b;
    float impulse; /**< Along the normal. It is 0 unless one of the two is dynamic. */
    uint32_t reserved[2];
} GrazeWorldEvent;

/** One share of a parallel stage. */
typedef void GrazeJob(int32_t index, void* stage);
/** Calls `job(i, stage)` for each i below `count`, and waits for them all. */
typedef void GrazeRunJobs(int32_t count, GrazeJob* job, void* stage, void* context);
/** Says whether two solids meet; false lets them pass. It may only read bodies. */
typedef bool GrazeAllowContact(const GrazeContact* contact, void* context);

/** What graze_world_create takes. */
typedef struct GrazeWorldDef {
    uint32_t size;
    int32_t dimension; /**< 2 or 3. */
    GrazeVec gravity;
    GrazeVec up;            /**< If zero, the axis that `gravity` most opposes; with no gravity, +y. */
    float unit;             /**< Length units per metre. It scales the skin and every default length and speed. */
    float impact_speed;     /**< Faster hits give an impact event. GRAZE_DEFAULT is 1 m/s. */
    bool sleep;             /**< Whether resting bodies sleep. */
    int32_t threads;        /**< 0 is one for each core that it may use. Results do not depend on it. */
    GrazeRunJobs* run_jobs; /**< Your own job system, or null. */
    GrazeAllowContact* allow_contact; /**< Null, or asked about solid contacts of bodies with `vetoes` set. */
    void* context;                    /**< Passed to both. */
    GrazeCombine friction_rule;       /**< For the friction of a contact. */
    GrazeCombine bounce_rule;         /**< For the bounce of a contact. */
    bool check_threads;  /**< Refuses a call that would race with another thread's, at a small cost to each call. */
    uint8_t reserved[7]; /**< Leave these zero. */
} GrazeWorldDef;

/** Whether a character has no ground and no fall, and walks in every direction. */
typedef int32_t GrazeFloating;
enum {
    GRAZE_FLOATING_DEFAULT, /**< In a world that has neither gravity nor an `up`. */
    GRAZE_FLOATING_NEVER,
    GRAZE_FLOATING_ALWAYS
};

/** How a character walks. */
typedef struct GrazeCharacterDef {
    uint32_t size;
    float step_height;         /**< The highest step that it climbs. GRAZE_DEFAULT is 0.3 m. */
    float max_slope_degrees;   /**< The steepest ground that it stands on. */
    float snap;                /**< How far down it follows the ground. GRAZE_DEFAULT is 0.3 m. */
    float strength;            /**< The most force with which it pushes dynamic bodies. GRAZE_DEFAULT is 500 N. */
    GrazeVec up;               /**< Zero for the world's. */
    bool keep_ground_velocity; /**< Leaving a moving ground adds that ground's velocity to its own. */
    uint8_t reserved[3];       /**< Leave these zero. */
    float braking;             /**< The speed that a knock-back loses in a second. GRAZE_DEFAULT is 30 m/s. */
    float corner_correction;   /**< How far it is moved aside to get past a corner that it only clips. */
    GrazeFloating floating;
    bool immovable; /**< Dynamic bodies and characters cannot push it, and it has no weight. */
    uint8_t unused[3];
} GrazeCharacterDef;

/** What graze_world_add takes. Only the shape is required. */
typedef struct GrazeBodyDef {
    uint32_t size;
    GrazeMotion motion;
    uint64_t user; /**< Yours: an entity id or a pointer. Hits and events carry it. */
    GrazeVec position;
    GrazeRotation rotation;
    GrazeVec velocity;
    GrazeTurn angular_velocity;
    GrazeVec walk; /**< The velocity at which a character wants to walk. */
    GrazeLayer layer;
    float mass, gravity_scale;
    float bounce;   /**< The share of closing speed that a hit gives back, 0 to 1. See the world's `bounce_rule`. */
    float friction; /**< Coulomb's coefficient. See the world's `friction_rule`. */
    bool trigger;   /**< It only reports: it pushes nothing and nothing pushes it. */
    bool one_way;   /**< Solid only from its upper side. */
    bool enabled;   /**< A disabled body stays where it is and meets nothing. */
    bool vetoes;    /**< Its solid contacts are put to the world's `allow_contact` first. */
    uint32_t reserved[1]; /**< Leave this zero. */
    const GrazeShape* shape;
    const GrazeCharacterDef* character; /**< Null for the defaults. */
    const char* name;                   /**< Null, or unique in the world. It is copied. */
    uint32_t unused;                    /**< Not read: programs built for 0.1 may have padding here. */
    bool lock_rotation;                 /**< Contacts and impulses never turn it. */
    GrazeAxes lock_axes;                /**< In 3D, the world's axes about which they never turn it. */
    float linear_damping;           /**< The rate at which its velocity fades: at 1, to about a third in a second. */
    float angular_damping;          /**< The same for its angular velocity. */
    float rolling_resistance;       /**< The force that resists rolling, as a share of the load. */
    GrazeVec surface_velocity;      /**< In its own frame: it drags along what touches it, as a belt does. */
    const GrazeVec* center_of_mass; /**< In its own frame. Null for that of its shape. */
    const GrazeTurn* inertia;       /**< About each of its own axes; in 2D, z. Null for that of its shape. */
} GrazeBodyDef;

/** Something that a character stands on or ran into. */
typedef struct GrazeSurface {
    GrazeBody body;         /**< 0 when there was nothing. */
    GrazeVec point, normal; /**< The normal points towards the character. */
    GrazeVec velocity;      /**< Of the body, at the point. */
    GrazePiece piece;
    uint32_t reserved[2];
} GrazeSurface;

/** Where a character's last move left it, and what it met on the way. */
typedef struct GrazeCharacterState {
    GrazeSurface ground, wall, ceiling;
    GrazeVec position;
    GrazeVec velocity; /**< Its own: falling, a jump, a knock-back. The walk comes on top. */
    float stepped;     /**< The height that it stepped up (or down, if negative), for smoothing the camera. */
    bool grounded;
    bool landed;  /**< It became grounded in this move. */
    bool crushed; /**< A kinematic body has left it no room, and is passing through it. */
    float turned; /**< In 3D, the radians by which its ground took it round its up in the last step. */
    uint32_t reserved[3];
} GrazeCharacterState;

/** What else a character touches. */
typedef struct GrazeCharacterTouches {
    GrazeSurface beside; /**< The nearest wall, whether or not it presses into it. */
    GrazeSurface steep;  /**< Ground that is too steep to stand on. */
    GrazeSurface pushed; /**< The dynamic body or the character that it pushed hardest in the last step. */
    uint32_t reserved[32];
} GrazeCharacterTouches;

/** The seconds that each stage of a step took. */
typedef struct GrazeStepTimes {
    float plan, characters, solve, pair, trace, collide, report, finish, total;
} GrazeStepTimes;

/** How much work a world has. */
typedef struct GrazeWorldStats {
    uint32_t bodies, asleep;
    uint32_t pairs_tested; /**< The pairs that the last step looked at closely. For profiling only. */
    uint32_t memory_kib;   /**< What it holds, but for checkpoints and the shapes that it was given. */
    GrazeStepTimes times;  /**< Of the last step; all zero unless its profiler has `times` set. */
    uint32_t reserved[3];
} GrazeWorldStats;

/** @name Defaults
 * The definition with every field at its default. An `_init` function writes it into a struct of the given size.
 * @{ */
GRAZE_API GrazeWorldDef graze_default_world_def(int32_t dimension);
GRAZE_API GrazeBodyDef graze_default_body_def(const GrazeShape* shape);
GRAZE_API GrazeCharacterDef graze_default_character_def(void);
GRAZE_API void graze_world_def_init(GrazeWorldDef* def, size_t size);
GRAZE_API void graze_body_def_init(GrazeBodyDef* def, size_t size);
GRAZE_API void graze_character_def_init(GrazeCharacterDef* def, size_t size);
/** @} */

/** @name The world
 * @{ */
/** Makes a world, for you to destroy. */
GRAZE_API GrazeStatus graze_world_create(const GrazeWorldDef* def, GrazeWorld** world);
/** Null is allowed. It must not be called from one of the world's own callbacks. */
GRAZE_API void graze_world_destroy(GrazeWorld* world);
/** Advances by `dt` seconds. The events are in order of time, and stay valid until the next step. */
GRAZE_API GrazeStatus graze_world_step(GrazeWorld* world, float dt, const GrazeWorldEvent** events, size_t* count);
/** The events of the last step again. */
GRAZE_API GrazeStatus graze_world_events(const GrazeWorld* world, GrazeWorldEvent* events, size_t capacity,
                                         size_t* count);
/** 2 or 3; 0 for null. */
GRAZE_API int32_t graze_world_dimension(const GrazeWorld* world);
/** How many steps it has taken. */
GRAZE_API GrazeStatus graze_world_step_count(const GrazeWorld* world, uint32_t* steps);
/** Counts for a profiler or an overlay. */
GRAZE_API GrazeStatus graze_world_stats(const GrazeWorld* world, GrazeWorldStats* stats);
/** As in its definition, or in what it was restored from, with a length of 1. */
GRAZE_API GrazeStatus graze_world_up(const GrazeWorld* world, GrazeVec* up);
/** Length units per metre. */
GRAZE_API GrazeStatus graze_world_unit(const GrazeWorld* world, float* unit);
/** The acceleration of dynamic bodies and characters. */
GRAZE_API GrazeStatus graze_world_gravity(const GrazeWorld* world, GrazeVec* gravity);
/** It leaves `up` as it is. */
GRAZE_API GrazeStatus graze_world_set_gravity(GrazeWorld* world, GrazeVec gravity);
/** Makes `origin` the new origin: it is taken from every position. */
GRAZE_API GrazeStatus graze_world_shift_origin(GrazeWorld* world, GrazeVec origin);
/** Gives every piece with this material id a friction and a bounce. GRAZE_DEFAULT leaves one to the piece's body. */
GRAZE_API GrazeStatus graze_world_set_material(GrazeWorld* world, uint32_t id, float friction, float bounce);
/** What graze_world_set_material has given, or GRAZE_DEFAULT. */
GRAZE_API GrazeStatus graze_world_material(const GrazeWorld* world, uint32_t id, float* friction, float* bounce);
/** @} */

/** @name Layers
 * @{ */
/** The layer of this name, made on first use. A new layer meets all layers. */
GRAZE_API GrazeStatus graze_world_layer(GrazeWorld* world, const char* name, GrazeLayer* layer);
/** The text has no final zero, and lives until the world next changes. */
GRAZE_API GrazeStatus graze_world_layer_name(const GrazeWorld* world, GrazeLayer layer, const char** name,
                                             size_t* length);
/** Makes two layers pass through each other with no events; or, with false, meet again. */
GRAZE_API GrazeStatus graze_world_ignore_layers(GrazeWorld* world, GrazeLayer a, GrazeLayer b, bool ignored);
/** The same for two bodies. */
GRAZE_API GrazeStatus graze_world_ignore_bodies(GrazeWorld* world, GrazeBody a, GrazeBody b, bool ignored);
/** What has been set for two layers. */
GRAZE_API GrazeStatus graze_world_ignores_layers(const GrazeWorld* world, GrazeLayer a, GrazeLayer b, bool* ignored);
/** The same for two bodies. */
GRAZE_API GrazeStatus graze_world_ignores_bodies(const GrazeWorld* world, GrazeBody a, GrazeBody b, bool* ignored);
/** @} */

/** @name Adding, removing and finding bodies
 * @{ */
/** Adds a body, and gives its handle. */
GRAZE_API GrazeStatus graze_world_add(GrazeWorld* world, const GrazeBodyDef* def, GrazeBody* body);
/** The exits that this causes come with the next step. */
GRAZE_API GrazeStatus graze_world_remove(GrazeWorld* world, GrazeBody body);
/** Whether the handle is not stale. It cannot fail, so it returns no status. */
GRAZE_API bool graze_world_contains(const GrazeWorld* world, GrazeBody body);
/** The body of this name, or GRAZE_NONE. */
GRAZE_API GrazeStatus graze_world_find(const GrazeWorld* world, const char* name, GrazeBody* body);
/** With disabled bodies. */
GRAZE_API GrazeStatus graze_world_body_count(const GrazeWorld* world, size_t* count);
/** Every body, in order of index. */
GRAZE_API GrazeStatus graze_world_bodies(const GrazeWorld* world, GrazeBody* bodies, size_t capacity, size_t* count);
/** @} */

/** @name Reading a body
 * What it is now; see GrazeBodyDef.
 * @{ */
GRAZE_API GrazeStatus graze_world_position(const GrazeWorld* world, GrazeBody body, GrazeVec* position);
GRAZE_API GrazeStatus graze_world_rotation(const GrazeWorld* world, GrazeBody body, GrazeRotation* rotation);
GRAZE_API GrazeStatus graze_world_pose(const GrazeWorld* world, GrazeBody body, GrazePose* pose);
GRAZE_API GrazeStatus graze_world_velocity(const GrazeWorld* world, GrazeBody body, GrazeVec* velocity);
GRAZE_API GrazeStatus graze_world_angular_velocity(const GrazeWorld* world, GrazeBody body, GrazeTurn* velocity);
/** A copy of its shape, for you to destroy. */
GRAZE_API GrazeStatus graze_world_shape(const GrazeWorld* world, GrazeBody body, GrazeShape** shape);
GRAZE_API GrazeStatus graze_world_bounds(const GrazeWorld* world, GrazeBody body, GrazeAabb* bounds);
GRAZE_API GrazeStatus graze_world_motion(const GrazeWorld* world, GrazeBody body, GrazeMotion* motion);
GRAZE_API GrazeStatus graze_world_layer_of(const GrazeWorld* world, GrazeBody body, GrazeLayer* layer);
GRAZE_API GrazeStatus graze_world_mass(const GrazeWorld* world, GrazeBody body, float* mass);
GRAZE_API GrazeStatus graze_world_gravity_scale(const GrazeWorld* world, GrazeBody body, float* gravity_scale);
GRAZE_API GrazeStatus graze_world_bounce(const GrazeWorld* world, GrazeBody body, float* bounce);
GRAZE_API GrazeStatus graze_world_friction(const GrazeWorld* world, GrazeBody body, float* friction);
GRAZE_API GrazeStatus graze_world_is_rotation_locked(const GrazeWorld* world, GrazeBody body, bool* locked);
GRAZE_API GrazeStatus graze_world_locked_axes(const GrazeWorld* world, GrazeBody body, GrazeAxes* axes);
GRAZE_API GrazeStatus graze_world_center_of_mass(const GrazeWorld* world, GrazeBody body, GrazeVec* center);
GRAZE_API GrazeStatus graze_world_inertia(const GrazeWorld* world, GrazeBody body, GrazeTurn* inertia);
GRAZE_API GrazeStatus graze_world_linear_damping(const GrazeWorld* world, GrazeBody body, float* damping);
GRAZE_API GrazeStatus graze_world_angular_damping(const GrazeWorld* world, GrazeBody body, float* damping);
GRAZE_API GrazeStatus graze_world_rolling_resistance(const GrazeWorld* world, GrazeBody body, float* resistance);
GRAZE_API GrazeStatus graze_world_surface_velocity(const GrazeWorld* world, GrazeBody body, GrazeVec* velocity);
GRAZE_API GrazeStatus graze_world_user(const GrazeWorld* world, GrazeBody body, uint64_t* user);
/** The text has no final zero, and lives until the world next changes. */
GRAZE_API GrazeStatus graze_world_name(const GrazeWorld* world, GrazeBody body, const char** name, size_t* length);
GRAZE_API GrazeStatus graze_world_is_trigger(const GrazeWorld* world, GrazeBody body, bool* trigger);
GRAZE_API GrazeStatus graze_world_is_one_way(const GrazeWorld* world, GrazeBody body, bool* one_way);
GRAZE_API GrazeStatus graze_world_is_enabled(const GrazeWorld* world, GrazeBody body, bool* enabled);
GRAZE_API GrazeStatus graze_world_is_asleep(const GrazeWorld* world, GrazeBody body, bool* asleep);
GRAZE_API GrazeStatus graze_world_vetoes(const GrazeWorld* world, GrazeBody body, bool* vetoes);
/** @} */

/** @name Teleports
 * Nothing on the way is met.
 * @{ */
GRAZE_API GrazeStatus graze_world_set_position(GrazeWorld* world, GrazeBody body, GrazeVec position);
GRAZE_API GrazeStatus graze_world_set_rotation(GrazeWorld* world, GrazeBody body, GrazeRotation rotation);
GRAZE_API GrazeStatus graze_world_set_pose(GrazeWorld* world, GrazeBody body, const GrazePose* pose);
/** @} */

/** @name Many bodies in one call
 * A vector is two floats in 2D and three in 3D, a rotation one or four, and an angular velocity one or three. If one
 * body is refused, all are.
 * @{ */
GRAZE_API GrazeStatus graze_world_positions(const GrazeWorld* world, const GrazeBody* bodies, size_t count,
                                            float* positions);
GRAZE_API GrazeStatus graze_world_rotations(const GrazeWorld* world, const GrazeBody* bodies, size_t count,
                                            float* rotations);
GRAZE_API GrazeStatus graze_world_poses(const GrazeWorld* world, const GrazeBody* bodies, size_t count,
                                        float* positions, float* rotations);
GRAZE_API GrazeStatus graze_world_velocities(const GrazeWorld* world, const GrazeBody* bodies, size_t count,
                                             float* velocities);
GRAZE_API GrazeStatus graze_world_angular_velocities(const GrazeWorld* world, const GrazeBody* bodies, size_t count,
                                                     float* velocities);
GRAZE_API GrazeStatus graze_world_set_positions(GrazeWorld* world, const GrazeBody* bodies, size_t count,
                                                const float* positions);
GRAZE_API GrazeStatus graze_world_set_poses(GrazeWorld* world, const GrazeBody* bodies, size_t count,
                                            const float* positions, const float* rotations);
/** @} */

/** @name Changing a body
 * See GrazeBodyDef, and the edits of shapes.
 * @{ */
/** Has the next step sweep a kinematic body there, pushing and carrying what it meets. */
GRAZE_API GrazeStatus graze_world_move_to(GrazeWorld* world, GrazeBody body, GrazeVec position);
/** The same, turning it on the way. */
GRAZE_API GrazeStatus graze_world_move_to_pose(GrazeWorld* world, GrazeBody body, const GrazePose* pose);
/** The same for each part of a kinematic compound, with a pose in the compound's frame. */
GRAZE_API GrazeStatus graze_world_move_parts_to(GrazeWorld* world, GrazeBody body, const GrazePose* poses,
                                                size_t count);
GRAZE_API GrazeStatus graze_world_set_velocity(GrazeWorld* world, GrazeBody body, GrazeVec velocity);
GRAZE_API GrazeStatus graze_world_set_angular_velocity(GrazeWorld* world, GrazeBody body, GrazeTurn velocity);
GRAZE_API GrazeStatus graze_world_set_shape(GrazeWorld* world, GrazeBody body, const GrazeShape* shape);
GRAZE_API GrazeStatus graze_world_set_motion(GrazeWorld* world, GrazeBody body, GrazeMotion motion);
GRAZE_API GrazeStatus graze_world_set_layer(GrazeWorld* world, GrazeBody body, GrazeLayer layer);
GRAZE_API GrazeStatus graze_world_set_trigger(GrazeWorld* world, GrazeBody body, bool trigger);
GRAZE_API GrazeStatus graze_world_set_one_way(GrazeWorld* world, GrazeBody body, bool one_way);
GRAZE_API GrazeStatus graze_world_set_enabled(GrazeWorld* world, GrazeBody body, bool enabled);
GRAZE_API GrazeStatus graze_world_set_vetoes(GrazeWorld* world, GrazeBody body, bool vetoes);
GRAZE_API GrazeStatus graze_world_set_mass(GrazeWorld* world, GrazeBody body, float mass);
GRAZE_API GrazeStatus graze_world_set_gravity_scale(GrazeWorld* world, GrazeBody body, float gravity_scale);
GRAZE_API GrazeStatus graze_world_set_bounce(GrazeWorld* world, GrazeBody body, float bounce);
GRAZE_API GrazeStatus graze_world_set_friction(GrazeWorld* world, GrazeBody body, float friction);
GRAZE_API GrazeStatus graze_world_set_lock_rotation(GrazeWorld* world, GrazeBody body, bool locked);
GRAZE_API GrazeStatus graze_world_set_lock_axes(GrazeWorld* world, GrazeBody body, GrazeAxes axes);
/** Null goes back to that of its shape. */
GRAZE_API GrazeStatus graze_world_set_center_of_mass(GrazeWorld* world, GrazeBody body, const GrazeVec* center);
/** Null goes back to that of its shape. */
GRAZE_API GrazeStatus graze_world_set_inertia(GrazeWorld* world, GrazeBody body, const GrazeTurn* inertia);
GRAZE_API GrazeStatus graze_world_set_linear_damping(GrazeWorld* world, GrazeBody body, float damping);
GRAZE_API GrazeStatus graze_world_set_angular_damping(GrazeWorld* world, GrazeBody body, float damping);
GRAZE_API GrazeStatus graze_world_set_rolling_resistance(GrazeWorld* world, GrazeBody body, float resistance);
GRAZE_API GrazeStatus graze_world_set_surface_velocity(GrazeWorld* world, GrazeBody body, GrazeVec velocity);
GRAZE_API GrazeStatus graze_world_set_user(GrazeWorld* world, GrazeBody body, uint64_t user);
/** Ends its sleep. Every change that could move a body does so by itself. */
GRAZE_API GrazeStatus graze_world_wake(GrazeWorld* world, GrazeBody body);
GRAZE_API GrazeStatus graze_world_set_tile(GrazeWorld* world, GrazeBody body, int32_t column, int32_t row,
                                           uint16_t kind);
GRAZE_API GrazeStatus graze_world_set_height(GrazeWorld* world, GrazeBody body, int32_t column, int32_t row,
                                             float height);
GRAZE_API GrazeStatus graze_world_set_part_poses(GrazeWorld* world, GrazeBody body, const GrazePose* poses,
                                                 size_t count);
GRAZE_API GrazeStatus graze_world_set_hole(GrazeWorld* world, GrazeBody body, int32_t column, int32_t row, bool hole);
GRAZE_API GrazeStatus graze_world_add_part(GrazeWorld* world, GrazeBody body, const GrazePlaced* part,
                                           uint32_t* number);
GRAZE_API GrazeStatus graze_world_remove_part(GrazeWorld* world, GrazeBody body, uint32_t part);
GRAZE_API GrazeStatus graze_world_set_part_role(GrazeWorld* world, GrazeBody body, uint32_t part, GrazeLayer layer,
                                                bool trigger);
/** @} */

/** @name Impulses and forces
 * For a dynamic body: at its centre of mass, at a point of the world, or only in turning. An impulse changes its
 * velocities at once. Forces add up, and act throughout the next step that takes time.
 * @{ */
GRAZE_API GrazeStatus graze_world_apply_impulse(GrazeWorld* world, GrazeBody body, GrazeVec impulse);
GRAZE_API GrazeStatus graze_world_apply_impulse_at(GrazeWorld* world, GrazeBody body, GrazeVec impulse, GrazeVec point);
GRAZE_API GrazeStatus graze_world_apply_angular_impulse(GrazeWorld* world, GrazeBody body, GrazeTurn impulse);
GRAZE_API GrazeStatus graze_world_apply_force(GrazeWorld* world, GrazeBody body, GrazeVec force);
GRAZE_API GrazeStatus graze_world_apply_force_at(GrazeWorld* world, GrazeBody body, GrazeVec force, GrazeVec point);
GRAZE_API GrazeStatus graze_world_apply_torque(GrazeWorld* world, GrazeBody body, GrazeTurn torque);
/** @} */

/** @name Characters
 * @{ */
/** Sets the velocity at which it wants to walk, and has the step move the character from now on. */
GRAZE_API GrazeStatus graze_world_set_walk(GrazeWorld* world, GrazeBody character, GrazeVec walk);
/** What graze_world_set_walk or the definition last gave it. */
GRAZE_API GrazeStatus graze_world_walk(const GrazeWorld* world, GrazeBody character, GrazeVec* walk);
/** Moves one character now, as a step of `dt` would. From then on the step leaves it alone. */
GRAZE_API GrazeStatus graze_world_move(GrazeWorld* world, GrazeBody character, GrazeVec walk, float dt,
                                       GrazeCharacterState* state);
/** What its last move met, by the step or by hand. */
GRAZE_API GrazeStatus graze_world_character(const GrazeWorld* world, GrazeBody character, GrazeCharacterState* state);
/** The rest of that. */
GRAZE_API GrazeStatus graze_world_character_touches(const GrazeWorld* world, GrazeBody character,
                                                    GrazeCharacterTouches* touches);
/** Changes how it walks. */
GRAZE_API GrazeStatus graze_world_set_character(GrazeWorld* world, GrazeBody character, const GrazeCharacterDef* def);
/** Crouches or stands up: a new shape with the feet where they are. `resized` is false where there is no room. */
GRAZE_API GrazeStatus graze_world_resize(GrazeWorld* world, GrazeBody character, const GrazeShape* shape,
                                         bool* resized);
/** Lets the character fall through the one-way platform that it stands on. */
GRAZE_API GrazeStatus graze_world_drop_through(GrazeWorld* world, GrazeBody character);
/** @} */

/** @name What touches what, as of the last step
 * @{ */
/** The bodies inside a trigger, or inside any trigger part of a body. */
GRAZE_API GrazeStatus graze_world_inside(const GrazeWorld* world, GrazeBody trigger, GrazeBody* bodies, size_t capacity,
                                         size_t* count);
/** A body's solid contacts, with that body as `a`. */
GRAZE_API GrazeStatus graze_world_contacts(const GrazeWorld* world, GrazeBody body, GrazeContact* contacts,
                                           size_t capacity, size_t* count);
/** Every solid contact in the world. */
GRAZE_API GrazeStatus graze_world_all_contacts(const GrazeWorld* world, GrazeContact* contacts, size_t capacity,
                                               size_t* count);
/** @} */

/* NOLINTEND(modernize-use-using) */
GRAZE_END_C

#endif
