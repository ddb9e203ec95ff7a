import type { Page } from "./page.ts";

export interface Entry {
  id: string;
  title: string;
  /** Begins a new group in the list. */
  group?: string;
  load(): Promise<{ page: Page }>;
}

export const contents: Entry[] = [
  { id: "circles", title: "Two circles", group: "Shapes", load: () => import("./pages/circles.ts") },
  { id: "boxes", title: "Boxes, axis by axis", load: () => import("./pages/boxes.ts") },
  { id: "shapes", title: "Any two shapes", load: () => import("./pages/shapes.ts") },
  { id: "triggers", title: "Solid or trigger", group: "Worlds", load: () => import("./pages/triggers.ts") },
  { id: "layers", title: "Layers", load: () => import("./pages/layers.ts") },
  { id: "bullet", title: "Bullet and paper", load: () => import("./pages/bullet.ts") },
  { id: "heap", title: "Heap", group: "Solids", load: () => import("./pages/heap.ts") },
  { id: "drum", title: "Drum", load: () => import("./pages/drum.ts") },
  { id: "pool", title: "Pool break", load: () => import("./pages/pool.ts") },
  { id: "sniper", title: "Sniper", group: "Games", load: () => import("./pages/sniper.ts") },
  { id: "walker", title: "Stairs and ramps", load: () => import("./pages/walker.ts") },
  { id: "door", title: "Crowd at a door", load: () => import("./pages/door.ts") },
  { id: "swarm", title: "Swarm", load: () => import("./pages/swarm.ts") },
  { id: "scene", title: "Scene player", group: "Your own", load: () => import("./pages/scene.ts") },
];
