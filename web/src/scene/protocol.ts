// What the page and its worker say to each other. player/reports.cpp and player/geometry.cpp write these.

/** Two or three numbers, by the scene's dimension. */
export type Vector = number[];

/** What became of a layer of the scene's level, or of some things in it. */
export interface Ruling {
  layer: string;
  things: string[];
  /** It is also about tiles or objects that have no class. */
  alsoUnnamed: boolean;
  outcome: "solid" | "one_way" | "dynamic" | "trigger" | "none" | "undecided";
  rule: string;
}

export interface Overview {
  dim: 2 | 3;
  steps: number;
  dt: number;
  up: Vector;
  unit: number;
  /** Around every body as it starts. */
  min: Vector;
  max: Vector;
  /** How far any moving body reaches from its origin. */
  moverReach: number;
  /** The paths of the other files that were read. */
  used: string[];
  rulings: Ruling[];
  leftOut: string[];
}

/** A line of `graze run`. */
export interface SceneEvent {
  event: string;
  step: number;
  a?: string;
  b?: string;
  body?: string;
  point?: Vector;
  /** Of approach. */
  speed?: number;
  /** What a sweep or an overlap of the script found. */
  hits?: { body: string }[];
  contacts?: { body: string }[];
}

export interface ScriptRay {
  origin: Vector;
  direction: Vector;
  /** Null if it has no end. */
  length: number | null;
}

export interface StepReport {
  step: number;
  events: SceneEvent[];
  notes: string[];
  rays: ScriptRay[];
  movers: [id: number, position: Vector][];
}

export interface BodyState {
  id: number;
  name: string;
  shape: string;
  geometry: string;
  motion: "static" | "kinematic" | "dynamic" | "character";
  layer: string;
  trigger: boolean;
  oneWay: boolean;
  enabled: boolean;
  asleep: boolean;
  grounded?: boolean;
  position: Vector;
  /** Radians in 2D, a quaternion in 3D. */
  rotation: number | number[];
  velocity: Vector;
}

// Geometry is in the body's own frame, and lists of points are flat.

export interface Geometry2 {
  planes: { point: Vector; normal: Vector }[];
  areas: { oneWay: boolean; points: number[] }[];
  lines: number[];
}

export interface Geometry3 {
  planes: { point: Vector; normal: Vector }[];
  /** Everything within `radius` of one point or a segment; or a cylinder between two points. */
  rounds: { material: number; flatEnds: boolean; radius: number; core: number[] }[];
  surfaces: { material: number; triangles: number[] }[];
}

export interface Frame {
  step: number;
  hash: string;
  bodies: BodyState[];
  /** Those that the frame before did not use. */
  geometries: Record<string, Geometry2 | Geometry3>;
  contacts: { a: number; b: number; point: Vector }[];
}

export interface OpenedFile {
  bytes: Uint8Array;
  /** A part is of use only to a level, as a tileset is. */
  kind: "scene" | "level" | "part" | "other";
  /** Of the files that it seems to name. */
  names: string[];
  /** It is a world that takes the maps in its folder by their names. */
  hasPatterns: boolean;
  /** Counts the times that files were opened. */
  batch: number;
  /** Of a scene. */
  text?: string;
}

/** By path. */
export type Files = Map<string, OpenedFile>;

/** Selectors for a scene's level. */
export interface LevelRules {
  solid: string[];
  ignore?: string[];
}

export interface Source {
  files: Files;
  path: string;
  /** The scene, if it is not what that file holds. */
  text?: string;
}

export type Request = { kind: "open"; source: Source } | { kind: "seek"; step: number };

export type Reply =
  | { kind: "opened"; overview: Overview; reports: StepReport[] }
  | { kind: "scouted"; reports: StepReport[] }
  | { kind: "frame"; frame: Frame }
  | { kind: "error"; message: string };

/** Ten minutes at 60 Hz. The page keeps something of every step, so a longer scene is cut here. */
export const mostSteps = 36_000;
/** The page lists no more events than this. */
export const mostEvents = 2000;
