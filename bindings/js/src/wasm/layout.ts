// Where the fields of the C structs lie, in bytes. test/layout.test.ts has the compiler check every number.
export const Vec = { bytes: 12, x: 0, y: 4, z: 8 } as const;
export const Rotation = { bytes: 20, quat: 0, angle: 16 } as const;
export const Pose = { bytes: 32, position: 0, rotation: 12 } as const;
export const Aabb = { bytes: 24, min: 0, max: 12 } as const;
export const Ray = { bytes: 28, origin: 0, direction: 12, maxDistance: 24 } as const;
export const Move = { bytes: 24, translation: 0, turn: 12 } as const;
export const Ball = { bytes: 16, center: 0, radius: 12 } as const;
export const Placed = { bytes: 36, shape: 0, position: 4, rotation: 16 } as const;
export const Tile = { bytes: 24, outline: 0, pointCount: 4, material: 8, oneWay: 12 } as const;
export const Piece = { bytes: 12, part: 0, element: 4, material: 8 } as const;
export const Contact = {
  bytes: 112,
  a: 0,
  b: 8,
  distance: 16,
  normal: 20,
  pointA: 32,
  pointB: 44,
  pieceA: 56,
  pieceB: 68,
  user: 80,
  impulse: 88,
} as const;
export const ManifoldPoint = { bytes: 40, id: 0, pointA: 8, pointB: 20, distance: 32 } as const;
export const Manifold = { bytes: 216, points: 0, count: 160, normal: 164, pieceA: 176, pieceB: 188 } as const;
export const ClosestPoint = { bytes: 72, body: 0, user: 8, distance: 16, point: 20, normal: 32, piece: 44 } as const;
export const RayHit = {
  bytes: 96,
  body: 0,
  user: 8,
  distance: 16,
  point: 20,
  normal: 32,
  piece: 44,
  exitDistance: 56,
  exitNormal: 60,
  inside: 72,
} as const;
export const SweepHit = {
  bytes: 88,
  body: 0,
  user: 8,
  fraction: 16,
  point: 20,
  normal: 32,
  piece: 44,
  movingPiece: 56,
  inside: 68,
} as const;
export const WorldEvent = {
  bytes: 104,
  kind: 0,
  fraction: 4,
  a: 8,
  b: 16,
  userA: 24,
  userB: 32,
  point: 40,
  normal: 52,
  speed: 64,
  pieceA: 68,
  pieceB: 80,
  impulse: 92,
} as const;
export const WorldDef = {
  bytes: 68,
  dimension: 4,
  gravity: 8,
  up: 20,
  unit: 32,
  impactSpeed: 36,
  sleep: 40,
  threads: 44,
  allowContact: 52,
  frictionRule: 60,
  bounceRule: 64,
} as const;
export const CharacterDef = {
  bytes: 52,
  stepHeight: 4,
  maxSlopeDegrees: 8,
  snap: 12,
  strength: 16,
  up: 20,
  keepGroundVelocity: 32,
  braking: 36,
  cornerCorrection: 40,
  floating: 44,
  immovable: 48,
} as const;
export const BodyDef = {
  bytes: 168,
  motion: 4,
  user: 8,
  position: 16,
  rotation: 28,
  velocity: 48,
  angularVelocity: 60,
  walk: 72,
  layer: 84,
  mass: 88,
  gravityScale: 92,
  bounce: 96,
  friction: 100,
  trigger: 104,
  oneWay: 105,
  enabled: 106,
  vetoes: 107,
  shape: 112,
  character: 116,
  name: 120,
  lockRotation: 128,
  lockAxes: 129,
  linearDamping: 132,
  angularDamping: 136,
  rollingResistance: 140,
  surfaceVelocity: 144,
  centerOfMass: 156,
  inertia: 160,
} as const;
export const Surface = { bytes: 64, body: 0, point: 8, normal: 20, velocity: 32, piece: 44 } as const;
export const CharacterState = {
  bytes: 240,
  ground: 0,
  wall: 64,
  ceiling: 128,
  position: 192,
  velocity: 204,
  stepped: 216,
  grounded: 220,
  landed: 221,
  crushed: 222,
  turned: 224,
} as const;
export const CharacterTouches = { bytes: 320, beside: 0, steep: 64, pushed: 128 } as const;
export const WorldStats = { bytes: 64, bodies: 0, asleep: 4, pairsTested: 8 } as const;
export const Filter = {
  bytes: 48,
  triggers: 4,
  rewind: 5,
  tick: 8,
  layers: 16,
  ignore: 24,
  ignoreCount: 28,
  accept: 32,
} as const;
export const Line = { bytes: 48, body: 0, from: 8, to: 20, color: 32, kind: 36 } as const;
export const DrawOptions = {
  bytes: 40,
  solids: 4,
  triggers: 5,
  seams: 6,
  contacts: 7,
  bounds: 8,
  velocities: 9,
  disabled: 10,
  segments: 12,
  layers: 16,
  markSize: 24,
  planeSize: 28,
  region: 32,
} as const;
