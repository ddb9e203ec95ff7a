// The C API as WebAssembly has it: a struct is passed by its address, and returned through a first argument.
export type Address = number;
export type Status = number;

export interface Exports {
  memory: { buffer: ArrayBuffer };
  _initialize: () => void;
  malloc: (bytes: number) => Address;
  free: (block: Address) => void;

  graze_js_accept: () => Address;
  graze_js_allow_contact: () => Address;
  graze_js_line_sink: () => Address;
  graze_js_bytes_in_use: () => number;

  graze_error: () => Address;
  graze_version: () => Address;
  graze_instruction_set: () => Address;
  graze_axis_angle: (result: Address, axis: Address, radians: number) => void;
  graze_rotate2: (result: Address, radians: number, v: Address) => void;
  graze_rotate3: (result: Address, rotation: Address, v: Address) => void;

  graze_circle: (radius: number) => Address;
  graze_sphere: (radius: number) => Address;
  graze_box2: (width: number, height: number) => Address;
  graze_box3: (width: number, height: number, depth: number) => Address;
  graze_capsule2: (radius: number, height: number) => Address;
  graze_capsule3: (radius: number, height: number) => Address;
  graze_cylinder: (radius: number, height: number) => Address;
  graze_capsule_between2: (a: Address, b: Address, radius: number) => Address;
  graze_capsule_between3: (a: Address, b: Address, radius: number) => Address;
  graze_convex2: (points: Address, count: number, radius: number) => Address;
  graze_convex3: (points: Address, count: number, radius: number) => Address;
  graze_plane2: (normal: Address) => Address;
  graze_plane3: (normal: Address) => Address;
  graze_polygon: (points: Address, count: number) => Address;
  graze_chain: (points: Address, count: number, loop: boolean, materials: Address) => Address;
  graze_tiles: (
    columns: number,
    cells: Address,
    cellCount: number,
    cellSize: Address,
    kinds: Address,
    kindCount: number,
  ) => Address;
  graze_tiles_from_text: (rows: Address, rowCount: number, cellSize: Address, yDown: boolean) => Address;
  graze_mesh: (
    vertices: Address,
    vertexCount: number,
    indices: Address,
    triangleCount: number,
    solid: boolean,
    materials: Address,
  ) => Address;
  graze_heightfield: (
    columns: number,
    heights: Address,
    heightCount: number,
    cellSize: Address,
    materials: Address,
  ) => Address;
  graze_compound: (parts: Address, count: number) => Address;
  graze_shape_copy: (shape: Address) => Address;
  graze_shape_with_material: (shape: Address, material: number) => Address;
  graze_shape_scaled: (shape: Address, scale: Address) => Address;
  graze_shape_destroy: (shape: Address) => void;
  graze_shape_error: (shape: Address) => Address;
  graze_shape_kind: (shape: Address) => number;
  graze_shape_dimension: (shape: Address) => number;
  graze_shape_bounds: (shape: Address, pose: Address, bounds: Address) => Status;
  graze_grid_of: (grid: Address, columns: Address, rows: Address, cellSize: Address) => Status;
  graze_cell_of: (grid: Address, element: number, column: Address, row: Address) => Status;
  graze_set_tile: (tiles: Address, column: number, row: number, kind: number) => Status;
  graze_tile_at: (tiles: Address, column: number, row: number, kind: Address) => Status;
  graze_set_height: (heightfield: Address, column: number, row: number, height: number) => Status;
  graze_height_at: (heightfield: Address, column: number, row: number, height: Address) => Status;
  graze_set_part_poses: (compound: Address, poses: Address, count: number) => Status;

  graze_touches: (a: Address, b: Address, touches: Address) => Status;
  graze_relation: (a: Address, b: Address, relation: Address) => Status;
  graze_contact: (a: Address, b: Address, maxDistance: number, contact: Address) => Status;
  graze_manifold: (a: Address, b: Address, margin: number, manifold: Address) => Status;
  graze_manifolds: (
    a: Address,
    b: Address,
    margin: number,
    manifolds: Address,
    capacity: number,
    count: Address,
  ) => Status;
  graze_contains: (shape: Address, point: Address, contains: Address, piece: Address) => Status;
  graze_closest_point: (shape: Address, point: Address, closest: Address) => Status;
  graze_raycast: (ray: Address, target: Address, hit: Address) => Status;
  graze_raycast_all: (ray: Address, target: Address, hits: Address, capacity: number, count: Address) => Status;
  graze_sweep: (a: Address, translation: Address, b: Address, hit: Address) => Status;
  graze_time_of_impact: (a: Address, moveA: Address, b: Address, moveB: Address, hit: Address) => Status;
  graze_aabb_relation2: (a: Address, b: Address) => number;
  graze_aabb_relation3: (a: Address, b: Address) => number;
  graze_ball_relation: (a: Address, b: Address) => number;
  graze_collision_point: (result: Address, a: Address, b: Address) => void;
  graze_octant: (a: Address, b: Address) => number;

  graze_world_def_init: (def: Address, size: number) => void;
  graze_body_def_init: (def: Address, size: number) => void;
  graze_character_def_init: (def: Address, size: number) => void;
  graze_world_create: (def: Address, world: Address) => Status;
  graze_world_destroy: (world: Address) => void;
  graze_world_step: (world: Address, dt: number, events: Address, count: Address) => Status;
  graze_world_step_count: (world: Address, steps: Address) => Status;
  graze_world_stats: (world: Address, stats: Address) => Status;
  graze_world_up: (world: Address, up: Address) => Status;
  graze_world_unit: (world: Address, unit: Address) => Status;
  graze_world_gravity: (world: Address, gravity: Address) => Status;
  graze_world_set_gravity: (world: Address, gravity: Address) => Status;
  graze_world_shift_origin: (world: Address, origin: Address) => Status;
  graze_world_set_material: (world: Address, id: number, friction: number, bounce: number) => Status;
  graze_world_material: (world: Address, id: number, friction: Address, bounce: Address) => Status;
  graze_world_layer: (world: Address, name: Address, layer: Address) => Status;
  graze_world_layer_name: (world: Address, layer: number, name: Address, length: Address) => Status;
  graze_world_ignore_layers: (world: Address, a: number, b: number, ignored: boolean) => Status;
  graze_world_ignore_bodies: (world: Address, a: bigint, b: bigint, ignored: boolean) => Status;
  graze_world_ignores_bodies: (world: Address, a: bigint, b: bigint, ignored: Address) => Status;
  graze_world_ignores_layers: (world: Address, a: number, b: number, ignored: Address) => Status;
  graze_world_add: (world: Address, def: Address, body: Address) => Status;
  graze_world_remove: (world: Address, body: bigint) => Status;
  graze_world_contains: (world: Address, body: bigint) => number;
  graze_world_find: (world: Address, name: Address, body: Address) => Status;
  graze_world_body_count: (world: Address, count: Address) => Status;
  graze_world_bodies: (world: Address, bodies: Address, capacity: number, count: Address) => Status;
  graze_world_position: (world: Address, body: bigint, position: Address) => Status;
  graze_world_rotation: (world: Address, body: bigint, rotation: Address) => Status;
  graze_world_velocity: (world: Address, body: bigint, velocity: Address) => Status;
  graze_world_angular_velocity: (world: Address, body: bigint, velocity: Address) => Status;
  graze_world_shape: (world: Address, body: bigint, shape: Address) => Status;
  graze_world_bounds: (world: Address, body: bigint, bounds: Address) => Status;
  graze_world_motion: (world: Address, body: bigint, motion: Address) => Status;
  graze_world_layer_of: (world: Address, body: bigint, layer: Address) => Status;
  graze_world_mass: (world: Address, body: bigint, mass: Address) => Status;
  graze_world_gravity_scale: (world: Address, body: bigint, gravityScale: Address) => Status;
  graze_world_bounce: (world: Address, body: bigint, bounce: Address) => Status;
  graze_world_friction: (world: Address, body: bigint, friction: Address) => Status;
  graze_world_is_rotation_locked: (world: Address, body: bigint, locked: Address) => Status;
  graze_world_locked_axes: (world: Address, body: bigint, axes: Address) => Status;
  graze_world_center_of_mass: (world: Address, body: bigint, center: Address) => Status;
  graze_world_inertia: (world: Address, body: bigint, inertia: Address) => Status;
  graze_world_linear_damping: (world: Address, body: bigint, damping: Address) => Status;
  graze_world_angular_damping: (world: Address, body: bigint, damping: Address) => Status;
  graze_world_rolling_resistance: (world: Address, body: bigint, resistance: Address) => Status;
  graze_world_surface_velocity: (world: Address, body: bigint, velocity: Address) => Status;
  graze_world_user: (world: Address, body: bigint, user: Address) => Status;
  graze_world_name: (world: Address, body: bigint, name: Address, length: Address) => Status;
  graze_world_is_trigger: (world: Address, body: bigint, trigger: Address) => Status;
  graze_world_is_one_way: (world: Address, body: bigint, oneWay: Address) => Status;
  graze_world_is_enabled: (world: Address, body: bigint, enabled: Address) => Status;
  graze_world_is_asleep: (world: Address, body: bigint, asleep: Address) => Status;
  graze_world_vetoes: (world: Address, body: bigint, vetoes: Address) => Status;
  graze_world_set_position: (world: Address, body: bigint, position: Address) => Status;
  graze_world_set_rotation: (world: Address, body: bigint, rotation: Address) => Status;
  graze_world_set_pose: (world: Address, body: bigint, pose: Address) => Status;
  graze_world_positions: (world: Address, bodies: Address, count: number, positions: Address) => Status;
  graze_world_set_positions: (world: Address, bodies: Address, count: number, positions: Address) => Status;
  graze_world_set_poses: (
    world: Address,
    bodies: Address,
    count: number,
    positions: Address,
    rotations: Address,
  ) => Status;
  graze_world_move_to: (world: Address, body: bigint, position: Address) => Status;
  graze_world_move_to_pose: (world: Address, body: bigint, pose: Address) => Status;
  graze_world_set_velocity: (world: Address, body: bigint, velocity: Address) => Status;
  graze_world_set_angular_velocity: (world: Address, body: bigint, velocity: Address) => Status;
  graze_world_set_shape: (world: Address, body: bigint, shape: Address) => Status;
  graze_world_set_motion: (world: Address, body: bigint, motion: number) => Status;
  graze_world_set_layer: (world: Address, body: bigint, layer: number) => Status;
  graze_world_set_trigger: (world: Address, body: bigint, trigger: boolean) => Status;
  graze_world_set_one_way: (world: Address, body: bigint, oneWay: boolean) => Status;
  graze_world_set_enabled: (world: Address, body: bigint, enabled: boolean) => Status;
  graze_world_set_vetoes: (world: Address, body: bigint, vetoes: boolean) => Status;
  graze_world_set_mass: (world: Address, body: bigint, mass: number) => Status;
  graze_world_set_gravity_scale: (world: Address, body: bigint, gravityScale: number) => Status;
  graze_world_set_bounce: (world: Address, body: bigint, bounce: number) => Status;
  graze_world_set_friction: (world: Address, body: bigint, friction: number) => Status;
  graze_world_set_lock_rotation: (world: Address, body: bigint, locked: boolean) => Status;
  graze_world_set_lock_axes: (world: Address, body: bigint, axes: number) => Status;
  graze_world_set_center_of_mass: (world: Address, body: bigint, center: Address) => Status;
  graze_world_set_inertia: (world: Address, body: bigint, inertia: Address) => Status;
  graze_world_set_linear_damping: (world: Address, body: bigint, damping: number) => Status;
  graze_world_set_angular_damping: (world: Address, body: bigint, damping: number) => Status;
  graze_world_set_rolling_resistance: (world: Address, body: bigint, resistance: number) => Status;
  graze_world_set_surface_velocity: (world: Address, body: bigint, velocity: Address) => Status;
  graze_world_apply_impulse: (world: Address, body: bigint, impulse: Address) => Status;
  graze_world_apply_impulse_at: (world: Address, body: bigint, impulse: Address, point: Address) => Status;
  graze_world_apply_angular_impulse: (world: Address, body: bigint, impulse: Address) => Status;
  graze_world_apply_force: (world: Address, body: bigint, force: Address) => Status;
  graze_world_apply_force_at: (world: Address, body: bigint, force: Address, point: Address) => Status;
  graze_world_apply_torque: (world: Address, body: bigint, torque: Address) => Status;
  graze_world_set_user: (world: Address, body: bigint, user: bigint) => Status;
  graze_world_wake: (world: Address, body: bigint) => Status;
  graze_world_set_tile: (world: Address, body: bigint, column: number, row: number, kind: number) => Status;
  graze_world_set_height: (world: Address, body: bigint, column: number, row: number, height: number) => Status;
  graze_world_set_part_poses: (world: Address, body: bigint, poses: Address, count: number) => Status;
  graze_world_set_walk: (world: Address, character: bigint, walk: Address) => Status;
  graze_world_walk: (world: Address, character: bigint, walk: Address) => Status;
  graze_world_move: (world: Address, character: bigint, walk: Address, dt: number, state: Address) => Status;
  graze_world_character: (world: Address, character: bigint, state: Address) => Status;
  graze_world_character_touches: (world: Address, character: bigint, touches: Address) => Status;
  graze_world_set_character: (world: Address, character: bigint, def: Address) => Status;
  graze_world_resize: (world: Address, character: bigint, shape: Address, resized: Address) => Status;
  graze_world_drop_through: (world: Address, character: bigint) => Status;
  graze_world_inside: (world: Address, trigger: bigint, bodies: Address, capacity: number, count: Address) => Status;
  graze_world_contacts: (world: Address, body: bigint, contacts: Address, capacity: number, count: Address) => Status;
  graze_world_all_contacts: (world: Address, contacts: Address, capacity: number, count: Address) => Status;

  graze_filter_init: (filter: Address, size: number) => void;
  graze_world_raycast: (world: Address, ray: Address, filter: Address, hit: Address) => Status;
  graze_world_raycast_batch: (world: Address, rays: Address, count: number, filter: Address, hits: Address) => Status;
  graze_world_raycast_any: (world: Address, ray: Address, filter: Address, hits: Address) => Status;
  graze_world_raycast_all: (
    world: Address,
    ray: Address,
    filter: Address,
    hits: Address,
    capacity: number,
    count: Address,
  ) => Status;
  graze_world_sweep: (world: Address, shape: Address, translation: Address, filter: Address, hit: Address) => Status;
  graze_world_time_of_impact: (world: Address, shape: Address, move: Address, filter: Address, hit: Address) => Status;
  graze_world_overlap: (
    world: Address,
    shape: Address,
    filter: Address,
    bodies: Address,
    capacity: number,
    count: Address,
  ) => Status;
  graze_world_overlap_box: (
    world: Address,
    box: Address,
    filter: Address,
    bodies: Address,
    capacity: number,
    count: Address,
  ) => Status;
  graze_world_overlap_point: (
    world: Address,
    point: Address,
    filter: Address,
    bodies: Address,
    capacity: number,
    count: Address,
  ) => Status;
  graze_world_nearest: (
    world: Address,
    shape: Address,
    maxDistance: number,
    filter: Address,
    contact: Address,
  ) => Status;
  graze_world_closest_point: (
    world: Address,
    point: Address,
    maxDistance: number,
    filter: Address,
    closest: Address,
  ) => Status;

  graze_world_hash: (world: Address, hash: Address) => Status;
  graze_checkpoint_create: () => Address;
  graze_checkpoint_destroy: (checkpoint: Address) => void;
  graze_world_save: (world: Address, into: Address) => Status;
  graze_world_restore: (world: Address, checkpoint: Address) => Status;
  graze_world_snapshot: (
    world: Address,
    leftOut: Address,
    leftOutCount: number,
    bytes: Address,
    size: Address,
  ) => Status;
  graze_world_load: (world: Address, bytes: Address, size: number, leftOut: Address, leftOutCount: number) => Status;
  graze_snapshot_dimension: (bytes: Address, size: number) => number;
  graze_free: (bytes: Address) => void;
  graze_world_keep_history: (world: Address, layers: bigint, ticks: number) => Status;
  graze_world_record: (world: Address, tick: bigint) => Status;
  graze_world_recorded_ticks: (world: Address, oldest: Address, newest: Address) => Status;
  graze_world_placed_at: (world: Address, tick: number, body: bigint, pose: Address, shape: Address) => Status;

  graze_draw_options_init: (options: Address, size: number) => void;
  graze_world_draw: (world: Address, options: Address, sink: Address, context: Address) => Status;
  graze_draw: (shape: Address, options: Address, sink: Address, context: Address) => Status;
}
