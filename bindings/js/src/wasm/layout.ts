// Made from the C headers by `./dev bindings`. Change those, not this.
// The constants, the enums, and where the fields of the structs lie, in bytes.

/** A distance with no limit. */
export const UNLIMITED = 3.4028234663852886e+38;
/** For a length or a force: the usual one, scaled by the world's `unit`. */
export const DEFAULT = -1.0;
/** In place of an object's number: none, or the level itself. */
export const NO_OBJECT = 4294967295;
/** As the layer of a part: that of its body. */
export const BODY_LAYER = 4294967295;
/** The set of every layer. */
export const ALL_LAYERS = 18446744073709551615n;

/** How a call went. A negative one is a refusal: nothing has changed, and graze_error() says why. */
export const Status = {
  ok: 0,
  /** There is no answer, as for a ray that hits nothing. */
  none: 1,
  /** A list has more items than your array holds; the count says how many. */
  truncated: 2,
  /** A null pointer, an unknown constant, or a struct with a wrong `size`. */
  errorArgument: -1,
  /** 2D and 3D were mixed. */
  errorDimension: -2,
  /** An invalid shape was given. */
  errorShape: -3,
  /** A handle is stale, or of no body. */
  errorBody: -4,
  /** A snapshot is cut, damaged, newer, or does not suit the world. */
  errorSnapshot: -5,
  /** Anything else: a NaN, a negative mass, a tick that is not recorded. */
  errorValue: -6,
  /** A baked level is cut, damaged or newer. */
  errorLevel: -7,
  /** Another thread is in a world that checks for that. */
  errorBusy: -8,
} as const;

/** What a shape is. */
export const ShapeKind = {
  invalid: 0,
  /** A circle or a sphere. */
  ball: 1,
  box: 2,
  capsule: 3,
  cylinder: 4,
  convex: 5,
  plane: 6,
  polygon: 7,
  chain: 8,
  tiles: 9,
  mesh: 10,
  heightfield: 11,
  compound: 12,
  taperedCapsule: 13,
  /** Also a cone. */
  taperedCylinder: 14,
} as const;

/** How two shapes lie. */
export const Relation = {
  separate: 0,
  touching: 1,
  overlapping: 2,
} as const;

/** What moves a body. */
export const Motion = {
  /** Static: level geometry. It moves only when teleported. */
  fixed: 0,
  /** Its velocity, or the game. It pushes others and is never pushed. */
  kinematic: 1,
  /** Velocity, gravity and solid contacts, which move it and turn it. */
  dynamic: 2,
  /** Its walk, gravity and the ground under it. */
  character: 3,
} as const;

/** Some of the world's axes: these bits, joined with `|`. */
export const Axes = {
  /** The world's x. */
  x: 1,
  /** The world's y. */
  y: 2,
  /** The world's z. */
  z: 4,
} as const;

/** How the values of two surfaces make the one that their contact uses. */
export const Combine = {
  /** The geometric mean for friction, and the greatest for bounce. */
  default: 0,
  /** The square root of their product. */
  geometricMean: 1,
  /** Half their sum. */
  mean: 2,
  /** The smaller. */
  least: 3,
  /** The larger. */
  greatest: 4,
  /** One times the other. */
  product: 5,
} as const;

/** Events are per pair of bodies, and every enter gets exactly one exit. Skip any kind that you do not know. */
export const EventKind = {
  /** `b` entered the trigger `a`. */
  triggerEnter: 0,
  /** `b` left the trigger `a`. */
  triggerExit: 1,
  /** Two solids began to touch. */
  collisionEnter: 2,
  /** Two solids parted. */
  collisionExit: 3,
  /** Two solids hit faster than the world's `impact_speed`. */
  impact: 4,
  /** The kinematic body `b` began to press `a` into static geometry. */
  crushed: 5,
} as const;

/** Whether a character has no ground and no fall, and walks in every direction. */
export const Floating = {
  /** In a world that has neither gravity nor an `up`. */
  default: 0,
  never: 1,
  always: 2,
} as const;

/** What a line shows. */
export const LineKind = {
  solid: 0,
  oneWay: 1,
  trigger: 2,
  /** Between flush pieces of one shape. */
  seam: 3,
  bounds: 4,
  contact: 5,
  velocity: 6,
} as const;

/** Which of a property's fields holds its value. */
export const PropertyKind = {
  flag: 0,
  number: 1,
  text: 2,
  point: 3,
} as const;

/** A point or a direction. In 2D, z is not read and comes back as 0. */
export const Vec = {
  bytes: 12,
  x: 0,
  y: 4,
  z: 8,
} as const;

/** A quaternion of any length. */
export const Quat = {
  bytes: 16,
  x: 0,
  y: 4,
  z: 8,
  w: 12,
} as const;

/** All zeros is no rotation. One that is given only for the other dimension is refused. */
export const Rotation = {
  bytes: 20,
  /** In 3D. */
  quat: 0,
  /** In 2D: radians from +x towards +y. */
  angle: 16,
} as const;

/** Where something stands and how it is turned. */
export const Pose = {
  bytes: 32,
  position: 0,
  rotation: 12,
} as const;

/** An axis-aligned box, faces included. */
export const Aabb = {
  bytes: 24,
  min: 0,
  max: 12,
} as const;

/** `direction` may have any length but zero. `max_distance` is a length, and at 0 the ray reaches nothing. */
export const Ray = {
  bytes: 28,
  origin: 0,
  direction: 12,
  maxDistance: 24,
} as const;

/** A shape at a pose. */
export const Placed = {
  bytes: 36,
  shape: 0,
  position: 4,
  rotation: 16,
} as const;

/** A kind of tile. */
export const Tile = {
  bytes: 24,
  /** Convex, with the cell running from (0, 0) to (1, 1). */
  outline: 0,
  /** 0 for the whole cell. */
  pointCount: 4,
  material: 8,
  /** In a world, solid only from above. */
  oneWay: 12,
} as const;

/** Which piece of a shape an answer is about. */
export const Piece = {
  bytes: 12,
  /** The part of a compound. */
  part: 0,
  /** The triangle, the segment or the cell. */
  element: 4,
  material: 8,
} as const;

/** Where two shapes are closest, or overlap most: `point_b = point_a + distance * normal`. */
export const Contact = {
  bytes: 112,
  /** Each is 0 where the shape is no body. */
  a: 0,
  /** Each is 0 where the shape is no body. */
  b: 8,
  /** Negative in an overlap: the depth. */
  distance: 16,
  normal: 20,
  pointA: 32,
  pointB: 44,
  pieceA: 56,
  pieceB: 68,
  /** Of `b`, from a world's query; otherwise 0. */
  user: 80,
  /** With which two bodies pressed on each other in the last step; 0 from a query. */
  impulse: 88,
} as const;

/** One point of a manifold. */
export const ManifoldPoint = {
  bytes: 40,
  /** Names the two features that meet, and stays the same while they do. */
  id: 0,
  pointA: 8,
  pointB: 20,
  distance: 32,
} as const;

/** The patch over which two convex pieces meet, for a solver of your own. */
export const Manifold = {
  bytes: 216,
  points: 0,
  count: 160,
  /** From a towards b. */
  normal: 164,
  pieceA: 176,
  pieceB: 188,
} as const;

/** The point of a shape that is closest to another point. */
export const ClosestPoint = {
  bytes: 72,
  /** 0 where there is no world. */
  body: 0,
  user: 8,
  /** Negative inside a solid. */
  distance: 16,
  point: 20,
  normal: 32,
  piece: 44,
} as const;

/** Where a ray meets a shape. */
export const RayHit = {
  bytes: 96,
  /** 0 where there is no world, and for a miss in a batch. */
  body: 0,
  user: 8,
  distance: 16,
  point: 20,
  normal: 32,
  piece: 44,
  /** Where the ray leaves again. Only the `raycast_all` calls set this and the next. */
  exitDistance: 56,
  /** Out of the shape there; zero if the ray ends inside. */
  exitNormal: 60,
  /** The ray starts strictly inside a solid; the distance is 0. */
  inside: 72,
} as const;

/** The first touch of a moving shape. */
export const SweepHit = {
  bytes: 88,
  /** 0 where there is no world. */
  body: 0,
  user: 8,
  /** Of the move, from 0 to 1. */
  fraction: 16,
  /** The normal points towards the moving shape. */
  point: 20,
  /** The normal points towards the moving shape. */
  normal: 32,
  piece: 44,
  movingPiece: 56,
  /** The shapes overlap from the start; the fraction is 0. */
  inside: 68,
  /** Of that overlap. */
  depth: 72,
} as const;

/** A move at constant speed and a turn at a constant rate, about the shape's origin. */
export const Move = {
  bytes: 24,
  translation: 0,
  turn: 12,
} as const;

/** A circle or a sphere, for the textbook tests. */
export const Ball = {
  bytes: 16,
  center: 0,
  radius: 12,
} as const;

/** Something that happened in a step. */
export const WorldEvent = {
  bytes: 104,
  kind: 0,
  /** When it happened, as a share of the step. */
  fraction: 4,
  /** Stale if the body has been removed; the user data is still right. */
  a: 8,
  /** Stale if the body has been removed; the user data is still right. */
  b: 16,
  userA: 24,
  userB: 32,
  /** For the enters and impact, as are the rest. The normal is from a towards b. */
  point: 40,
  /** For the enters and impact, as are the rest. The normal is from a towards b. */
  normal: 52,
  /** Of approach, along the normal. */
  speed: 64,
  pieceA: 68,
  pieceB: 80,
  /** Along the normal. It is 0 unless one of the two is dynamic. */
  impulse: 92,
} as const;

/** What graze_world_create takes. */
export const WorldDef = {
  bytes: 76,
  size: 0,
  /** 2 or 3. */
  dimension: 4,
  gravity: 8,
  /** If zero, the axis that `gravity` most opposes; with no gravity, +y. */
  up: 20,
  /** Length units per metre. It scales the skin and every default length and speed. */
  unit: 32,
  /** Faster hits give an impact event. GRAZE_DEFAULT is 1 m/s. */
  impactSpeed: 36,
  /** Whether resting bodies sleep. */
  sleep: 40,
  /** 0 is one for each core that it may use. Results do not depend on it. */
  threads: 44,
  /** Your own job system, or null. */
  runJobs: 48,
  /** Null, or asked about solid contacts of bodies with `vetoes` set. */
  allowContact: 52,
  /** Passed to both. */
  context: 56,
  /** For the friction of a contact. */
  frictionRule: 60,
  /** For the bounce of a contact. */
  bounceRule: 64,
  /** Refuses a call that would race with another thread's, at a small cost to each call. */
  checkThreads: 68,
} as const;

/** How a character walks. */
export const CharacterDef = {
  bytes: 52,
  size: 0,
  /** The highest step that it climbs. GRAZE_DEFAULT is 0.3 m. */
  stepHeight: 4,
  /** The steepest ground that it stands on. */
  maxSlopeDegrees: 8,
  /** How far down it follows the ground. GRAZE_DEFAULT is 0.3 m. */
  snap: 12,
  /** The most force with which it pushes dynamic bodies. GRAZE_DEFAULT is 500 N. */
  strength: 16,
  /** Zero for the world's. */
  up: 20,
  /** Leaving a moving ground adds that ground's velocity to its own. */
  keepGroundVelocity: 32,
  /** The speed that a knock-back loses in a second. GRAZE_DEFAULT is 30 m/s. */
  braking: 36,
  /** How far it is moved aside to get past a corner that it only clips. */
  cornerCorrection: 40,
  floating: 44,
  /** Dynamic bodies and characters cannot push it, and it has no weight. */
  immovable: 48,
} as const;

/** What graze_world_add takes. Only the shape is required. */
export const BodyDef = {
  bytes: 168,
  size: 0,
  motion: 4,
  /** Yours: an entity id or a pointer. Hits and events carry it. */
  user: 8,
  position: 16,
  rotation: 28,
  velocity: 48,
  angularVelocity: 60,
  /** The velocity at which a character wants to walk. */
  walk: 72,
  layer: 84,
  mass: 88,
  gravityScale: 92,
  /** The share of closing speed that a hit gives back, 0 to 1. See the world's `bounce_rule`. */
  bounce: 96,
  /** Coulomb's coefficient. See the world's `friction_rule`. */
  friction: 100,
  /** It only reports: it pushes nothing and nothing pushes it. */
  trigger: 104,
  /** Solid only from its upper side. */
  oneWay: 105,
  /** A disabled body stays where it is and meets nothing. */
  enabled: 106,
  /** Its solid contacts are put to the world's `allow_contact` first. */
  vetoes: 107,
  shape: 112,
  /** Null for the defaults. */
  character: 116,
  /** Null, or unique in the world. It is copied. */
  name: 120,
  /** Contacts and impulses never turn it. */
  lockRotation: 128,
  /** In 3D, the world's axes about which they never turn it. */
  lockAxes: 129,
  /** The rate at which its velocity fades: at 1, to about a third in a second. */
  linearDamping: 132,
  /** The same for its angular velocity. */
  angularDamping: 136,
  /** The force that resists rolling, as a share of the load. */
  rollingResistance: 140,
  /** In its own frame: it drags along what touches it, as a belt does. */
  surfaceVelocity: 144,
  /** In its own frame. Null for that of its shape. */
  centerOfMass: 156,
  /** About each of its own axes; in 2D, z. Null for that of its shape. */
  inertia: 160,
} as const;

/** Something that a character stands on or ran into. */
export const Surface = {
  bytes: 64,
  /** 0 when there was nothing. */
  body: 0,
  /** The normal points towards the character. */
  point: 8,
  /** The normal points towards the character. */
  normal: 20,
  /** Of the body, at the point. */
  velocity: 32,
  piece: 44,
} as const;

/** Where a character's last move left it, and what it met on the way. */
export const CharacterState = {
  bytes: 240,
  ground: 0,
  wall: 64,
  ceiling: 128,
  position: 192,
  /** Its own: falling, a jump, a knock-back. The walk comes on top. */
  velocity: 204,
  /** The height that it stepped up (or down, if negative), for smoothing the camera. */
  stepped: 216,
  grounded: 220,
  /** It became grounded in this move. */
  landed: 221,
  /** A kinematic body has left it no room, and is passing through it. */
  crushed: 222,
  /** In 3D, the radians by which its ground took it round its up in the last step. */
  turned: 224,
} as const;

/** What else a character touches. */
export const CharacterTouches = {
  bytes: 320,
  /** The nearest wall, whether or not it presses into it. */
  beside: 0,
  /** Ground that is too steep to stand on. */
  steep: 64,
  /** The dynamic body or the character that it pushed hardest in the last step. */
  pushed: 128,
} as const;

/** The seconds that each stage of a step took. */
export const StepTimes = {
  bytes: 36,
  plan: 0,
  characters: 4,
  solve: 8,
  pair: 12,
  trace: 16,
  collide: 20,
  report: 24,
  finish: 28,
  total: 32,
} as const;

/** How much work a world has. */
export const WorldStats = {
  bytes: 64,
  bodies: 0,
  asleep: 4,
  /** The pairs that the last step looked at closely. For profiling only. */
  pairsTested: 8,
  /** What it holds, but for checkpoints and the shapes that it was given. */
  memoryKib: 12,
  /** Of the last step; all zero unless its profiler has `times` set. */
  times: 16,
} as const;

/** One line of a drawing. */
export const Line = {
  bytes: 48,
  /** 0 where there is no world. For a contact, its `a`. */
  body: 0,
  from: 8,
  to: 20,
  /** A suggestion, as 0xRRGGBBAA. */
  color: 32,
  kind: 36,
} as const;

/** What to draw. */
export const DrawOptions = {
  bytes: 40,
  size: 0,
  solids: 4,
  triggers: 5,
  seams: 6,
  contacts: 7,
  bounds: 8,
  velocities: 9,
  /** Whether disabled bodies are drawn too. */
  disabled: 10,
  /** In a full circle, 4 to 4096. */
  segments: 12,
  layers: 16,
  /** The length of a contact's normal. GRAZE_DEFAULT is 0.25 m. */
  markSize: 24,
  /** The width of the patch that stands for a plane. GRAZE_DEFAULT is 40 m. */
  planeSize: 28,
  /** Null, or the box to which lines are cut. */
  region: 32,
} as const;

/** A body that a step moved. */
export const MovedBody = {
  bytes: 96,
  body: 0,
  user: 8,
  /** As the step began, and as it ended. */
  previous: 16,
  /** As the step began, and as it ended. */
  pose: 48,
} as const;

/** The numbers of a shape. Those that its kind does not have are 0. */
export const ShapeInfo = {
  bytes: 80,
  /** Of all that it holds: a key for your own caches, within one release of graze. */
  hash: 0,
  kind: 8,
  material: 12,
  /** Of what is round: at the bottom if it tapers. Of a hull, its rounding. */
  radius: 16,
  /** Of a capsule or a cylinder, tapered or not. */
  topRadius: 20,
  /** Of a capsule or a cylinder, tapered or not. */
  height: 24,
  /** The full extents of a box. */
  size: 28,
  /** Of a plane. */
  normal: 40,
  /** Whether it is a solid mesh. */
  solid: 52,
  oneSided: 53,
} as const;

/** One part of a compound, in the compound's frame. */
export const CompoundPart = {
  bytes: 60,
  /** A copy, for you to destroy. */
  shape: 0,
  pose: 4,
  /** Its own, or GRAZE_BODY_LAYER. */
  layer: 36,
  trigger: 40,
} as const;

/** A triangle of a shape's surface in 3D, or of its area in 2D. */
export const Face = {
  bytes: 80,
  /** 0 where there is no world. */
  body: 0,
  user: 8,
  /** Anticlockwise: in 3D as seen from outside, or from the front. */
  corners: 16,
  piece: 52,
  /** It is of a one-way tile. */
  oneWay: 64,
} as const;

/** UTF-8 that lives as long as its level. A zero follows it. */
export const Text = {
  bytes: 8,
  data: 0,
  length: 4,
} as const;

/** What a world needs to know of a level. */
export const LevelInfo = {
  bytes: 48,
  /** 2 or 3. */
  dimension: 0,
  /** For the world's `up`: -y in a map from Tiled or LDtk. */
  up: 4,
  /** For the world's `unit`: what the file says, or the height of a tile. */
  unit: 16,
  bodyCount: 20,
} as const;

/**
 * Something that the designer placed, whether or not it is a body. Its number is its place in the level's list.
 */
export const LevelObject = {
  bytes: 104,
  name: 0,
  /** A Tiled class, or the kind of an LDtk entity. */
  type: 8,
  /** The editor's, as properties that refer to the object give it. */
  id: 16,
  /** The number of the layer or node that holds it, or GRAZE_NO_OBJECT. */
  parent: 24,
  /** A layer, a group of layers, or one level of an LDtk world. */
  isLayer: 28,
  /** Of its pivot. */
  pose: 32,
  bounds: 64,
} as const;

/**
 * A value that the designer set. A member of a nested value is named "stats.health", and an item of a list
 * "path[0]". /
 */
export const Property = {
  bytes: 56,
  name: 0,
  /** Also a colour, a file or a reference to an object. */
  text: 8,
  number: 16,
  /** It is 2D in any level. */
  point: 24,
  kind: 36,
  flag: 40,
} as const;

/** Which bodies a query may find, and when. */
export const Filter = {
  bytes: 48,
  size: 0,
  /** Whether triggers count too. */
  triggers: 4,
  /** Asks the world as it was at `tick`; see graze_world_keep_history. */
  rewind: 5,
  /** It may be fractional. */
  tick: 8,
  layers: 16,
  ignore: 24,
  ignoreCount: 28,
  /** Null, or asked about candidates; false skips the body. */
  accept: 32,
  context: 36,
  /** Takes every hollow mesh, heightfield and chain to be one-sided. */
  skipBackFaces: 40,
  /** A ray or a sweep goes on through what it starts in, to the next hit. */
  skipInside: 41,
} as const;
