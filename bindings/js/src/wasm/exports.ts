// Made from the C headers by `./dev bindings`. Change those, not this.
export type Address = number;
export type Status = number;

/** The C API in WebAssembly: a struct is passed by its address, and returned through a first argument. */
export interface Exports {
  /**
   * Why this thread's last refused call was refused; empty if none was. The text lives until its next refusal.
   */
  graze_error: () => Address;
  /** The library's version, as "major.minor.patch". */
  graze_version: () => Address;
  /** The SIMD instructions in use. All of them give the same bits. */
  graze_instruction_set: () => Address;
  /** A ray with no limit. */
  graze_ray: (result: Address, origin: Address, direction: Address) => void;
  /** The rotation by `radians` about `axis`, with the same bits on every platform. */
  graze_axis_angle: (result: Address, axis: Address, radians: number) => void;
  /** `v` after a rotation in 2D. */
  graze_rotate2: (result: Address, radians: number, v: Address) => void;
  /** `v` after a rotation in 3D. */
  graze_rotate3: (result: Address, rotation: Address, v: Address) => void;
  /** The rotation `b` and then `a`. */
  graze_quat_multiply: (result: Address, a: Address, b: Address) => void;
  /** The rotation that undoes this one. */
  graze_quat_inverse: (result: Address, rotation: Address) => void;
  /** The rotation a share `t` of the way from `a` to `b`, at an even rate and the short way round. */
  graze_slerp: (result: Address, a: Address, b: Address, t: number) => void;
  /** The pose a share `t` of the way from `a` to `b` in 2D: for drawing between two steps. */
  graze_blend2: (result: Address, a: Address, b: Address, t: number) => void;
  /** The same in 3D. */
  graze_blend3: (result: Address, a: Address, b: Address, t: number) => void;
  /**
   * They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
   */
  graze_circle: (radius: number) => Address;
  /**
   * They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
   */
  graze_sphere: (radius: number) => Address;
  /**
   * They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
   */
  graze_box2: (width: number, height: number) => Address;
  /**
   * They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
   */
  graze_box3: (width: number, height: number, depth: number) => Address;
  /**
   * They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
   */
  graze_capsule2: (radius: number, height: number) => Address;
  /**
   * They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
   */
  graze_capsule3: (radius: number, height: number) => Address;
  /**
   * They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
   */
  graze_cylinder: (radius: number, height: number) => Address;
  /**
   * They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
   */
  graze_cone: (radius: number, height: number) => Address;
  /**
   * They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
   */
  graze_tapered_cylinder: (bottomRadius: number, topRadius: number, height: number) => Address;
  /**
   * They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
   */
  graze_tapered_capsule2: (bottomRadius: number, topRadius: number, height: number) => Address;
  /**
   * They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
   */
  graze_tapered_capsule3: (bottomRadius: number, topRadius: number, height: number) => Address;
  /** Everything within a radius of the segment from a to b. */
  graze_capsule_between2: (a: Address, b: Address, radius: number) => Address;
  /** Everything within a radius of the segment from a to b. */
  graze_capsule_between3: (a: Address, b: Address, radius: number) => Address;
  /** The convex hull of any points, rounded by a radius. */
  graze_convex2: (points: Address, count: number, radius: number) => Address;
  /** The convex hull of any points, rounded by a radius. */
  graze_convex3: (points: Address, count: number, radius: number) => Address;
  /** The solid half-space behind a plane through the origin. */
  graze_plane2: (normal: Address) => Address;
  /** The solid half-space behind a plane through the origin. */
  graze_plane3: (normal: Address) => Address;
  /** A solid polygon, concave or not, in either winding. */
  graze_polygon: (points: Address, count: number) => Address;
  /** Two-sided segments from each point to the next. `materials` is null, or has one id for each segment. */
  graze_chain: (points: Address, count: number, loop: boolean, materials: Address) => Address;
  /**
   * `cells[row * columns + column]` is 0 for an empty cell and k for `kinds[k - 1]`. With no kinds, 1 is a full
   * cell.
   */
  graze_tiles: (columns: number, cells: Address, cellCount: number, cellSize: Address, kinds: Address, kindCount: number) => Address;
  /**
   * A grid drawn as text, top row first: '#' is full, '/' and '\\' are slopes, '-' is one-way and '.' is empty. Set
   * `y_down` if y runs down your screen. /
   */
  graze_tiles_from_text: (rows: Address, rowCount: number, cellSize: Address, yDown: boolean) => Address;
  /** Two-sided triangles, of three indices each. `materials` is null, or has one id for each triangle. */
  graze_mesh: (vertices: Address, vertexCount: number, indices: Address, triangleCount: number, solid: boolean, materials: Address) => Address;
  /** `heights[row * points_per_row + column]`, with x along a row. `materials` is null, or one a cell. */
  graze_heightfield: (pointsPerRow: number, heights: Address, heightCount: number, cellSize: Address, materials: Address) => Address;
  /** Shapes of one dimension, rigidly joined. */
  graze_compound: (parts: Address, count: number) => Address;
  /** A copy, which shares the geometry. */
  graze_shape_copy: (shape: Address) => Address;
  /** A copy with a material id, which hits report. */
  graze_shape_with_material: (shape: Address, material: number) => Address;
  /** A copy that is stretched along its own axes. What is round must stay round. */
  graze_shape_scaled: (shape: Address, scale: Address) => Address;
  /** A copy of a hollow mesh, a heightfield or a chain that is there only for what is in front of it. */
  graze_shape_one_sided: (shape: Address) => Address;
  /** Frees a shape, valid or not. Null is allowed. */
  graze_shape_destroy: (shape: Address) => void;
  /** Why the shape is invalid, or null. The text lives as long as the shape. */
  graze_shape_error: (shape: Address) => Address;
  /** What it is. */
  graze_shape_kind: (shape: Address) => number;
  /** 2 or 3; 0 for an invalid shape. */
  graze_shape_dimension: (shape: Address) => number;
  /** The box around the shape at `pose`, which may be null. */
  graze_shape_bounds: (shape: Address, pose: Address, bounds: Address) => Status;
  /** The cells of tiles or of a heightfield, which has one more point than cells each way. */
  graze_grid_of: (grid: Address, columns: Address, rows: Address, cellSize: Address) => Status;
  /** The cell that an answer's `element` names. */
  graze_cell_of: (grid: Address, element: number, column: Address, row: Address) => Status;
  /** They change only this shape: copies and bodies stay as they were. */
  graze_set_tile: (tiles: Address, column: number, row: number, kind: number) => Status;
  /** They change only this shape: copies and bodies stay as they were. */
  graze_tile_at: (tiles: Address, column: number, row: number, kind: Address) => Status;
  /** They change only this shape: copies and bodies stay as they were. */
  graze_set_height: (heightfield: Address, column: number, row: number, height: number) => Status;
  /** They change only this shape: copies and bodies stay as they were. */
  graze_height_at: (heightfield: Address, column: number, row: number, height: Address) => Status;
  /** They change only this shape: copies and bodies stay as they were. */
  graze_set_part_poses: (compound: Address, poses: Address, count: number) => Status;
  /** They change only this shape: copies and bodies stay as they were. */
  graze_set_hole: (heightfield: Address, column: number, row: number, hole: boolean) => Status;
  /** They change only this shape: copies and bodies stay as they were. */
  graze_is_hole: (heightfield: Address, column: number, row: number, hole: Address) => Status;
  /** Adds a part after the last, and gives its number. */
  graze_add_part: (compound: Address, part: Address, number: Address) => Status;
  /** The numbers of later parts go down by one. */
  graze_remove_part: (compound: Address, part: number) => Status;
  /** Gives a part a layer of its own, or GRAZE_BODY_LAYER, and makes it a trigger or a solid. */
  graze_set_part_role: (compound: Address, part: number, layer: number, trigger: boolean) => Status;
  /** Whether two shapes touch or overlap. */
  graze_touches: (a: Address, b: Address, touches: Address) => Status;
  /** Exact for circles, spheres and unrotated boxes; for other shapes, touching means within rounding error. */
  graze_relation: (a: Address, b: Address, relation: Address) => Status;
  /** The signed distance, with normal and points; GRAZE_NONE if it exceeds `max_distance`. */
  graze_contact: (a: Address, b: Address, maxDistance: number, contact: Address) => Status;
  /** The manifold of the deepest or closest pair of pieces; GRAZE_NONE unless they are within `margin`. */
  graze_manifold: (a: Address, b: Address, margin: number, manifold: Address) => Status;
  /** A manifold for each pair of pieces within `margin`. */
  graze_manifolds: (a: Address, b: Address, margin: number, manifolds: Address, capacity: number, count: Address) => Status;
  /** Whether the shape holds `point`, surface included, and which piece does. */
  graze_contains: (shape: Address, point: Address, contains: Address, piece: Address) => Status;
  /** The point of the surface that is closest to `point`. */
  graze_closest_point: (shape: Address, point: Address, closest: Address) => Status;
  /** The first hit, or GRAZE_NONE. */
  graze_raycast: (ray: Address, target: Address, hit: Address) => Status;
  /** Every crossing, nearest first. */
  graze_raycast_all: (ray: Address, target: Address, hits: Address, capacity: number, count: Address) => Status;
  /** Where a moving `a` first presses into `b`, or GRAZE_NONE. */
  graze_sweep: (a: Address, translation: Address, b: Address, hit: Address) => Status;
  /** A sweep in which both shapes move and turn. */
  graze_time_of_impact: (a: Address, moveA: Address, b: Address, moveB: Address, hit: Address) => Status;
  /** They need no shape, and are exact on their 32-bit inputs. For circles, leave z at 0. */
  graze_aabb_relation2: (a: Address, b: Address) => number;
  /** They need no shape, and are exact on their 32-bit inputs. For circles, leave z at 0. */
  graze_aabb_relation3: (a: Address, b: Address) => number;
  /** They need no shape, and are exact on their 32-bit inputs. For circles, leave z at 0. */
  graze_ball_relation: (a: Address, b: Address) => number;
  /** The point that divides the line of centres as the radii do. */
  graze_collision_point: (result: Address, a: Address, b: Address) => void;
  /** The octant of circle `a` in which `b` lies: 1 to 8 from +x towards +y, and 0 for equal centres. */
  graze_octant: (a: Address, b: Address) => number;
  /**
   * The definition with every field at its default. An `_init` function writes it into a struct of the given size.
   */
  graze_default_world_def: (result: Address, dimension: number) => void;
  /**
   * The definition with every field at its default. An `_init` function writes it into a struct of the given size.
   */
  graze_default_body_def: (result: Address, shape: Address) => void;
  /**
   * The definition with every field at its default. An `_init` function writes it into a struct of the given size.
   */
  graze_default_character_def: (result: Address) => void;
  /**
   * The definition with every field at its default. An `_init` function writes it into a struct of the given size.
   */
  graze_world_def_init: (def: Address, size: number) => void;
  /**
   * The definition with every field at its default. An `_init` function writes it into a struct of the given size.
   */
  graze_body_def_init: (def: Address, size: number) => void;
  /**
   * The definition with every field at its default. An `_init` function writes it into a struct of the given size.
   */
  graze_character_def_init: (def: Address, size: number) => void;
  /** Makes a world, for you to destroy. */
  graze_world_create: (def: Address, world: Address) => Status;
  /** Null is allowed. It must not be called from one of the world's own callbacks. */
  graze_world_destroy: (world: Address) => void;
  /** Advances by `dt` seconds. The events are in order of time, and stay valid until the next step. */
  graze_world_step: (world: Address, dt: number, events: Address, count: Address) => Status;
  /** The events of the last step again. */
  graze_world_events: (world: Address, events: Address, capacity: number, count: Address) => Status;
  /** 2 or 3; 0 for null. */
  graze_world_dimension: (world: Address) => number;
  /** How many steps it has taken. */
  graze_world_step_count: (world: Address, steps: Address) => Status;
  /** Counts for a profiler or an overlay. */
  graze_world_stats: (world: Address, stats: Address) => Status;
  /** As in its definition, or in what it was restored from, with a length of 1. */
  graze_world_up: (world: Address, up: Address) => Status;
  /** Length units per metre. */
  graze_world_unit: (world: Address, unit: Address) => Status;
  /** The acceleration of dynamic bodies and characters. */
  graze_world_gravity: (world: Address, gravity: Address) => Status;
  /** It leaves `up` as it is. */
  graze_world_set_gravity: (world: Address, gravity: Address) => Status;
  /** Makes `origin` the new origin: it is taken from every position. */
  graze_world_shift_origin: (world: Address, origin: Address) => Status;
  /**
   * Gives every piece with this material id a friction and a bounce. GRAZE_DEFAULT leaves one to the piece's body.
   */
  graze_world_set_material: (world: Address, id: number, friction: number, bounce: number) => Status;
  /** What graze_world_set_material has given, or GRAZE_DEFAULT. */
  graze_world_material: (world: Address, id: number, friction: Address, bounce: Address) => Status;
  /** The layer of this name, made on first use. A new layer meets all layers. */
  graze_world_layer: (world: Address, name: Address, layer: Address) => Status;
  /** The text has no final zero, and lives until the world next changes. */
  graze_world_layer_name: (world: Address, layer: number, name: Address, length: Address) => Status;
  /** Makes two layers pass through each other with no events; or, with false, meet again. */
  graze_world_ignore_layers: (world: Address, a: number, b: number, ignored: boolean) => Status;
  /** The same for two bodies. */
  graze_world_ignore_bodies: (world: Address, a: bigint, b: bigint, ignored: boolean) => Status;
  /** What has been set for two layers. */
  graze_world_ignores_layers: (world: Address, a: number, b: number, ignored: Address) => Status;
  /** The same for two bodies. */
  graze_world_ignores_bodies: (world: Address, a: bigint, b: bigint, ignored: Address) => Status;
  /** Adds a body, and gives its handle. */
  graze_world_add: (world: Address, def: Address, body: Address) => Status;
  /** The exits that this causes come with the next step. */
  graze_world_remove: (world: Address, body: bigint) => Status;
  /** Whether the handle is not stale. It cannot fail, so it returns no status. */
  graze_world_contains: (world: Address, body: bigint) => number;
  /** The body of this name, or GRAZE_NONE. */
  graze_world_find: (world: Address, name: Address, body: Address) => Status;
  /** With disabled bodies. */
  graze_world_body_count: (world: Address, count: Address) => Status;
  /** Every body, in order of index. */
  graze_world_bodies: (world: Address, bodies: Address, capacity: number, count: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_position: (world: Address, body: bigint, position: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_rotation: (world: Address, body: bigint, rotation: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_pose: (world: Address, body: bigint, pose: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_velocity: (world: Address, body: bigint, velocity: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_angular_velocity: (world: Address, body: bigint, velocity: Address) => Status;
  /** A copy of its shape, for you to destroy. */
  graze_world_shape: (world: Address, body: bigint, shape: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_bounds: (world: Address, body: bigint, bounds: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_motion: (world: Address, body: bigint, motion: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_layer_of: (world: Address, body: bigint, layer: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_mass: (world: Address, body: bigint, mass: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_gravity_scale: (world: Address, body: bigint, gravityScale: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_bounce: (world: Address, body: bigint, bounce: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_friction: (world: Address, body: bigint, friction: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_is_rotation_locked: (world: Address, body: bigint, locked: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_locked_axes: (world: Address, body: bigint, axes: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_center_of_mass: (world: Address, body: bigint, center: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_inertia: (world: Address, body: bigint, inertia: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_linear_damping: (world: Address, body: bigint, damping: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_angular_damping: (world: Address, body: bigint, damping: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_rolling_resistance: (world: Address, body: bigint, resistance: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_surface_velocity: (world: Address, body: bigint, velocity: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_user: (world: Address, body: bigint, user: Address) => Status;
  /** The text has no final zero, and lives until the world next changes. */
  graze_world_name: (world: Address, body: bigint, name: Address, length: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_is_trigger: (world: Address, body: bigint, trigger: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_is_one_way: (world: Address, body: bigint, oneWay: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_is_enabled: (world: Address, body: bigint, enabled: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_is_asleep: (world: Address, body: bigint, asleep: Address) => Status;
  /** What it is now; see GrazeBodyDef. */
  graze_world_vetoes: (world: Address, body: bigint, vetoes: Address) => Status;
  /** Nothing on the way is met. */
  graze_world_set_position: (world: Address, body: bigint, position: Address) => Status;
  /** Nothing on the way is met. */
  graze_world_set_rotation: (world: Address, body: bigint, rotation: Address) => Status;
  /** Nothing on the way is met. */
  graze_world_set_pose: (world: Address, body: bigint, pose: Address) => Status;
  /**
   * A vector is two floats in 2D and three in 3D, a rotation one or four, and an angular velocity one or three. If
   * one body is refused, all are.
   */
  graze_world_positions: (world: Address, bodies: Address, count: number, positions: Address) => Status;
  /**
   * A vector is two floats in 2D and three in 3D, a rotation one or four, and an angular velocity one or three. If
   * one body is refused, all are.
   */
  graze_world_rotations: (world: Address, bodies: Address, count: number, rotations: Address) => Status;
  /**
   * A vector is two floats in 2D and three in 3D, a rotation one or four, and an angular velocity one or three. If
   * one body is refused, all are.
   */
  graze_world_poses: (world: Address, bodies: Address, count: number, positions: Address, rotations: Address) => Status;
  /**
   * A vector is two floats in 2D and three in 3D, a rotation one or four, and an angular velocity one or three. If
   * one body is refused, all are.
   */
  graze_world_velocities: (world: Address, bodies: Address, count: number, velocities: Address) => Status;
  /**
   * A vector is two floats in 2D and three in 3D, a rotation one or four, and an angular velocity one or three. If
   * one body is refused, all are.
   */
  graze_world_angular_velocities: (world: Address, bodies: Address, count: number, velocities: Address) => Status;
  /**
   * A vector is two floats in 2D and three in 3D, a rotation one or four, and an angular velocity one or three. If
   * one body is refused, all are.
   */
  graze_world_set_positions: (world: Address, bodies: Address, count: number, positions: Address) => Status;
  /**
   * A vector is two floats in 2D and three in 3D, a rotation one or four, and an angular velocity one or three. If
   * one body is refused, all are.
   */
  graze_world_set_poses: (world: Address, bodies: Address, count: number, positions: Address, rotations: Address) => Status;
  /** Has the next step sweep a kinematic body there, pushing and carrying what it meets. */
  graze_world_move_to: (world: Address, body: bigint, position: Address) => Status;
  /** The same, turning it on the way. */
  graze_world_move_to_pose: (world: Address, body: bigint, pose: Address) => Status;
  /** The same for each part of a kinematic compound, with a pose in the compound's frame. */
  graze_world_move_parts_to: (world: Address, body: bigint, poses: Address, count: number) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_velocity: (world: Address, body: bigint, velocity: Address) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_angular_velocity: (world: Address, body: bigint, velocity: Address) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_shape: (world: Address, body: bigint, shape: Address) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_motion: (world: Address, body: bigint, motion: number) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_layer: (world: Address, body: bigint, layer: number) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_trigger: (world: Address, body: bigint, trigger: boolean) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_one_way: (world: Address, body: bigint, oneWay: boolean) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_enabled: (world: Address, body: bigint, enabled: boolean) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_vetoes: (world: Address, body: bigint, vetoes: boolean) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_mass: (world: Address, body: bigint, mass: number) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_gravity_scale: (world: Address, body: bigint, gravityScale: number) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_bounce: (world: Address, body: bigint, bounce: number) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_friction: (world: Address, body: bigint, friction: number) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_lock_rotation: (world: Address, body: bigint, locked: boolean) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_lock_axes: (world: Address, body: bigint, axes: number) => Status;
  /** Null goes back to that of its shape. */
  graze_world_set_center_of_mass: (world: Address, body: bigint, center: Address) => Status;
  /** Null goes back to that of its shape. */
  graze_world_set_inertia: (world: Address, body: bigint, inertia: Address) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_linear_damping: (world: Address, body: bigint, damping: number) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_angular_damping: (world: Address, body: bigint, damping: number) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_rolling_resistance: (world: Address, body: bigint, resistance: number) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_surface_velocity: (world: Address, body: bigint, velocity: Address) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_user: (world: Address, body: bigint, user: bigint) => Status;
  /** Ends its sleep. Every change that could move a body does so by itself. */
  graze_world_wake: (world: Address, body: bigint) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_tile: (world: Address, body: bigint, column: number, row: number, kind: number) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_height: (world: Address, body: bigint, column: number, row: number, height: number) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_part_poses: (world: Address, body: bigint, poses: Address, count: number) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_hole: (world: Address, body: bigint, column: number, row: number, hole: boolean) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_add_part: (world: Address, body: bigint, part: Address, number: Address) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_remove_part: (world: Address, body: bigint, part: number) => Status;
  /** See GrazeBodyDef, and the edits of shapes. */
  graze_world_set_part_role: (world: Address, body: bigint, part: number, layer: number, trigger: boolean) => Status;
  /**
   * For a dynamic body: at its centre of mass, at a point of the world, or only in turning. An impulse changes its
   * velocities at once. Forces add up, and act throughout the next step that takes time.
   */
  graze_world_apply_impulse: (world: Address, body: bigint, impulse: Address) => Status;
  /**
   * For a dynamic body: at its centre of mass, at a point of the world, or only in turning. An impulse changes its
   * velocities at once. Forces add up, and act throughout the next step that takes time.
   */
  graze_world_apply_impulse_at: (world: Address, body: bigint, impulse: Address, point: Address) => Status;
  /**
   * For a dynamic body: at its centre of mass, at a point of the world, or only in turning. An impulse changes its
   * velocities at once. Forces add up, and act throughout the next step that takes time.
   */
  graze_world_apply_angular_impulse: (world: Address, body: bigint, impulse: Address) => Status;
  /**
   * For a dynamic body: at its centre of mass, at a point of the world, or only in turning. An impulse changes its
   * velocities at once. Forces add up, and act throughout the next step that takes time.
   */
  graze_world_apply_force: (world: Address, body: bigint, force: Address) => Status;
  /**
   * For a dynamic body: at its centre of mass, at a point of the world, or only in turning. An impulse changes its
   * velocities at once. Forces add up, and act throughout the next step that takes time.
   */
  graze_world_apply_force_at: (world: Address, body: bigint, force: Address, point: Address) => Status;
  /**
   * For a dynamic body: at its centre of mass, at a point of the world, or only in turning. An impulse changes its
   * velocities at once. Forces add up, and act throughout the next step that takes time.
   */
  graze_world_apply_torque: (world: Address, body: bigint, torque: Address) => Status;
  /** Sets the velocity at which it wants to walk, and has the step move the character from now on. */
  graze_world_set_walk: (world: Address, character: bigint, walk: Address) => Status;
  /** What graze_world_set_walk or the definition last gave it. */
  graze_world_walk: (world: Address, character: bigint, walk: Address) => Status;
  /** Moves one character now, as a step of `dt` would. From then on the step leaves it alone. */
  graze_world_move: (world: Address, character: bigint, walk: Address, dt: number, state: Address) => Status;
  /** What its last move met, by the step or by hand. */
  graze_world_character: (world: Address, character: bigint, state: Address) => Status;
  /** The rest of that. */
  graze_world_character_touches: (world: Address, character: bigint, touches: Address) => Status;
  /** Changes how it walks. */
  graze_world_set_character: (world: Address, character: bigint, def: Address) => Status;
  /**
   * Crouches or stands up: a new shape with the feet where they are. `resized` is false where there is no room.
   */
  graze_world_resize: (world: Address, character: bigint, shape: Address, resized: Address) => Status;
  /** Lets the character fall through the one-way platform that it stands on. */
  graze_world_drop_through: (world: Address, character: bigint) => Status;
  /** The bodies inside a trigger, or inside any trigger part of a body. */
  graze_world_inside: (world: Address, trigger: bigint, bodies: Address, capacity: number, count: Address) => Status;
  /** A body's solid contacts, with that body as `a`. */
  graze_world_contacts: (world: Address, body: bigint, contacts: Address, capacity: number, count: Address) => Status;
  /** Every solid contact in the world. */
  graze_world_all_contacts: (world: Address, contacts: Address, capacity: number, count: Address) => Status;
  /** Writes the defaults into a struct of this size. */
  graze_draw_options_init: (options: Address, size: number) => void;
  /** Solids, triggers, seams and contacts. */
  graze_default_draw_options: (result: Address) => void;
  /** A world's bodies, then its contacts as of the last step. `options` may be null. */
  graze_world_draw: (world: Address, options: Address, sink: Address, context: Address) => Status;
  /** One shape, with no world. `options` may be null. */
  graze_draw: (shape: Address, options: Address, sink: Address, context: Address) => Status;
  /**
   * What shapes, worlds, chunks and checkpoints hold comes from here from now on; two nulls go back to the usual
   * heap. Both are called from any thread. No other thread may be in graze meanwhile. /
   */
  graze_set_allocator: (allocate: Address, release: Address, context: Address) => Status;
  /** The bytes that those hold in the whole process. */
  graze_memory_in_use: () => number;
  /**
   * Changes what is measured from now on: the `times` of GrazeWorldStats, and zones. Either function may be null.
   */
  graze_world_set_profiler: (world: Address, times: boolean, beginZone: Address, endZone: Address, context: Address) => Status;
  /** The bodies that the last step moved or turned. */
  graze_world_moved: (world: Address, moved: Address, capacity: number, count: Address) => Status;
  /** Checks the bodies, weighs them and builds the tree of the static ones. The chunk is for you to destroy. */
  graze_chunk_create: (dimension: number, defs: Address, count: number, chunk: Address) => Status;
  /** Null is allowed. The bodies that were added from it stay. */
  graze_chunk_destroy: (chunk: Address) => void;
  /** Adds every body of a chunk, or none. `bodies` is null, or has room for a handle for each. */
  graze_world_add_chunk: (world: Address, chunk: Address, bodies: Address) => Status;
  /** Removes every one of these, or none. */
  graze_world_remove_bodies: (world: Address, bodies: Address, count: number) => Status;
  /** Makes room for this many bodies at once. */
  graze_world_reserve: (world: Address, bodies: number) => Status;
  /** What a shape was made with. */
  graze_info_of: (shape: Address, info: Address) => Status;
  /** The corners of a hull, or the points of a polygon or a chain. */
  graze_points_of: (shape: Address, points: Address, capacity: number, count: Address) => Status;
  /** A compound's parts, in order. */
  graze_parts_of: (compound: Address, parts: Address, capacity: number, count: Address) => Status;
  /** One of a tile map's kinds of tile, counted from 1. */
  graze_tile_of: (tiles: Address, kind: number, oneWay: Address, material: Address, outline: Address, capacity: number, count: Address) => Status;
  /**
   * The triangles of a shape, in order of piece, with `segments` (4 to 4096) in a full circle. `region` is null, or
   * a box that they must meet; a plane needs one. /
   */
  graze_triangles: (shape: Address, region: Address, segments: number, faces: Address, capacity: number, count: Address) => Status;
  /** Reads a baked level, for you to destroy. The bytes are not needed afterwards. */
  graze_level_load: (bytes: Address, size: number, level: Address) => Status;
  /** Null is allowed. The bodies that were added from it stay. */
  graze_level_destroy: (level: Address) => void;
  /** Its dimension, `up` and `unit`. */
  graze_level_info: (level: Address, info: Address) => Status;
  /**
   * Adds every body, moved by `offset`, and sets the ignored layers and the materials; or does none of that.
   * `prefix` is null, or goes before every body's name, so that one world can hold a level twice. `bodies` is null,
   * or has room for a handle for each. /
   */
  graze_level_add_to: (level: Address, world: Address, offset: Address, prefix: Address, bodies: Address) => Status;
  /** Every object. One comes after the one that holds it. */
  graze_level_objects: (level: Address, objects: Address, capacity: number, count: Address) => Status;
  /** The corners of an object that is a polygon or a polyline. */
  graze_level_points: (level: Address, object: number, points: Address, capacity: number, count: Address) => Status;
  /** The properties of an object, or with GRAZE_NO_OBJECT those of the level. */
  graze_level_properties: (level: Address, object: number, properties: Address, capacity: number, count: Address) => Status;
  /**
   * The first object of this name; failing that, of this type, then of this id, then a layer of this name; or
   * GRAZE_NONE.
   */
  graze_level_find: (level: Address, name: Address, object: Address) => Status;
  /** The names of its materials, by the id that hits report. */
  graze_level_material_names: (level: Address, names: Address, capacity: number, count: Address) => Status;
  /** The first body that graze_level_add_to made of an object, given the same prefix, or GRAZE_NONE. */
  graze_level_body_of: (level: Address, object: number, world: Address, prefix: Address, body: Address) => Status;
  /** The object that a body was made of, or GRAZE_NONE. */
  graze_level_object_of: (level: Address, body: bigint, world: Address, prefix: Address, object: Address) => Status;
  /** A hash of the state, for spotting a desync. Compare only hashes from one release of graze. */
  graze_world_hash: (world: Address, hash: Address) => Status;
  /** An empty checkpoint. */
  graze_checkpoint_create: () => Address;
  /** Null is allowed. */
  graze_checkpoint_destroy: (checkpoint: Address) => void;
  /** Saves everything but the history, the callbacks and the threads, reusing the checkpoint's memory. */
  graze_world_save: (world: Address, into: Address) => Status;
  /** The same calls from here on give what they gave after the save. Drop the handles of bodies added since. */
  graze_world_restore: (world: Address, checkpoint: Address) => Status;
  /** Give the bytes to graze_free when you are done with them. */
  graze_world_snapshot: (world: Address, leftOut: Address, leftOutCount: number, bytes: Address, size: Address) => Status;
  /** Becomes the world of a snapshot, and forgets the recorded ticks. */
  graze_world_load: (world: Address, bytes: Address, size: number, leftOut: Address, leftOutCount: number) => Status;
  /** 2 or 3, or 0 if the bytes are not a whole snapshot that this release can read. */
  graze_snapshot_dimension: (bytes: Address, size: number) => number;
  /** Frees a snapshot's bytes. Null is allowed. */
  graze_free: (bytes: Address) => void;
  /** Starts an empty history of the bodies on `layers`, which holds the last `ticks` records; 0 keeps none. */
  graze_world_keep_history: (world: Address, layers: bigint, ticks: number) => Status;
  /** Records the present as `tick`, in place of any records of that tick or later. */
  graze_world_record: (world: Address, tick: bigint) => Status;
  /** The ticks that can be asked about, both included, or GRAZE_NONE. */
  graze_world_recorded_ticks: (world: Address, oldest: Address, newest: Address) => Status;
  /**
   * A body as queries at `tick` see it, or GRAZE_NONE if they cannot. The shape is a copy, for you to destroy.
   */
  graze_world_placed_at: (world: Address, tick: number, body: bigint, pose: Address, shape: Address) => Status;
  /** Writes the defaults into a struct of this size. */
  graze_filter_init: (filter: Address, size: number) => void;
  /** Every solid body of the present. */
  graze_default_filter: (result: Address) => void;
  /** The closest hit, or GRAZE_NONE. */
  graze_world_raycast: (world: Address, ray: Address, filter: Address, hit: Address) => Status;
  /** The closest hit of each ray, on the world's threads. A miss is all zeros. If one ray is refused, all are. */
  graze_world_raycast_batch: (world: Address, rays: Address, count: number, filter: Address, hits: Address) => Status;
  /** Whether the ray hits anything: the quickest test of a line of sight. */
  graze_world_raycast_any: (world: Address, ray: Address, filter: Address, hits: Address) => Status;
  /** Every crossing, nearest first. */
  graze_world_raycast_all: (world: Address, ray: Address, filter: Address, hits: Address, capacity: number, count: Address) => Status;
  /** The first body that a moving shape presses into, or GRAZE_NONE. */
  graze_world_sweep: (world: Address, shape: Address, translation: Address, filter: Address, hit: Address) => Status;
  /**
   * The same for each shape and its translation, on the world's threads. A miss is all zeros. If one is refused,
   * all are.
   */
  graze_world_sweep_batch: (world: Address, shapes: Address, translations: Address, count: number, filter: Address, hits: Address) => Status;
  /** A sweep in which the shape also turns. */
  graze_world_time_of_impact: (world: Address, shape: Address, move: Address, filter: Address, hit: Address) => Status;
  /** The first hit on each body, and on each part of a compound, in order. */
  graze_world_sweep_all: (world: Address, shape: Address, move: Address, filter: Address, hits: Address, capacity: number, count: Address) => Status;
  /** A contact for each piece within `margin` of a shape, in order of body and piece. The shape is `a`. */
  graze_world_overlap_contacts: (world: Address, shape: Address, margin: number, filter: Address, contacts: Address, capacity: number, count: Address) => Status;
  /** The triangles that meet a box, in order of body and piece. `segments` is as for graze_triangles. */
  graze_world_triangles: (world: Address, box: Address, segments: number, filter: Address, faces: Address, capacity: number, count: Address) => Status;
  /** The bodies that touch or overlap something, in order of index. */
  graze_world_overlap: (world: Address, shape: Address, filter: Address, bodies: Address, capacity: number, count: Address) => Status;
  /** The bodies that touch or overlap something, in order of index. */
  graze_world_overlap_box: (world: Address, box: Address, filter: Address, bodies: Address, capacity: number, count: Address) => Status;
  /** The bodies that touch or overlap something, in order of index. */
  graze_world_overlap_point: (world: Address, point: Address, filter: Address, bodies: Address, capacity: number, count: Address) => Status;
  /**
   * graze_world_overlap for each shape, on the world's threads. The lists follow each other in `bodies`, and that
   * of shape i ends at `ends[i]`. With GRAZE_TRUNCATED the ends are still those of the whole lists.
   */
  graze_world_overlap_batch: (world: Address, shapes: Address, count: number, filter: Address, bodies: Address, capacity: number, ends: Address) => Status;
  /** The nearest body to a shape, or GRAZE_NONE. In the contact the shape is `a`, and the body `b`. */
  graze_world_nearest: (world: Address, shape: Address, maxDistance: number, filter: Address, contact: Address) => Status;
  /** The nearest body to a point, or GRAZE_NONE. */
  graze_world_closest_point: (world: Address, point: Address, maxDistance: number, filter: Address, closest: Address) => Status;
}
