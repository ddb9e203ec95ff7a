import { box, capsule, mesh, sphere, World3 } from "../../dist/index.js";
import { dt, sizes } from "../workloads.js";
import { copyVector } from "./vectors.js";

function addBodies(world, { count, positions, rotations }, motion) {
  const shapes = [sphere(sizes.radius), box(sizes.box), capsule(sizes.capsule.radius, sizes.capsule.height)];
  return Array.from({ length: count }, (_, i) =>
    world.add({
      shape: shapes[i % 3],
      position: positions.subarray(3 * i, 3 * i + 3),
      rotation: rotations.subarray(4 * i, 4 * i + 4),
      motion,
      lockRotation: motion === "dynamic",
    }),
  );
}

function rays(input, isBatch) {
  const world = new World3();
  if (input.mesh) world.add({ shape: mesh(input.mesh.vertices, input.mesh.indices) });
  else addBodies(world, input.bodies, "fixed");
  world.step(dt);
  const { count, origins, directions, maxDistance } = input.rays;
  const ray = { origin: { x: 0, y: 0, z: 0 }, direction: { x: 0, y: 0, z: 0 }, maxDistance };
  let hits;
  return {
    cast(distances) {
      if (isBatch) {
        hits = world.raycastBatch(input.rays, undefined, hits);
        distances.set(hits.distances);
        return;
      }
      for (let i = 0; i < count; ++i) {
        copyVector(ray.origin, origins, i);
        copyVector(ray.direction, directions, i);
        distances[i] = world.raycast(ray)?.distance ?? Infinity;
      }
    },
  };
}

function swarm(input) {
  const world = new World3();
  const bodies = addBodies(world, input.bodies, "kinematic");
  return {
    step({ positions, rotations }) {
      world.setPoses(bodies, positions, rotations);
      let entered = 0;
      for (const event of world.step(dt)) if (event.kind === "collisionEnter") ++entered;
      return entered;
    },
    free: () => world.dispose(),
  };
}

function pile(input) {
  const world = new World3({ gravity: [0, -9.81, 0] });
  for (const { size, position } of input.walls) world.add({ shape: box(size), position });
  const bodies = addBodies(world, input.bodies, "dynamic");
  return {
    step(positions) {
      world.step(dt);
      world.positions(bodies, positions);
    },
    free: () => world.dispose(),
  };
}

export const load = () => ({ rays, swarm, pile });
