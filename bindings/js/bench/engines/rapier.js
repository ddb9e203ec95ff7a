import { dt, sizes } from "../workloads.js";
import { copyQuat, copyVector } from "./vectors.js";

let Rapier;
const vector = { x: 0, y: 0, z: 0 };
const quat = { x: 0, y: 0, z: 0, w: 1 };

function newWorld(gravity = 0) {
  const world = new Rapier.World({ x: 0, y: gravity, z: 0 });
  world.timestep = dt;
  return world;
}

const cuboid = (size) => Rapier.ColliderDesc.cuboid(...size.map((side) => side / 2));

function shapeOf(i) {
  const { radius, height } = sizes.capsule;
  if (i % 3 === 0) return Rapier.ColliderDesc.ball(sizes.radius);
  return i % 3 === 1 ? cuboid(sizes.box) : Rapier.ColliderDesc.capsule(height / 2 - radius, radius);
}

function place(desc, { positions, rotations }, i) {
  return desc.setTranslation(...positions.subarray(3 * i, 3 * i + 3)).setRotation(copyQuat({}, rotations, i));
}

function rays(input) {
  const world = newWorld();
  if (input.mesh) world.createCollider(Rapier.ColliderDesc.trimesh(input.mesh.vertices, input.mesh.indices));
  else for (let i = 0; i < input.bodies.count; ++i) world.createCollider(place(shapeOf(i), input.bodies, i));
  world.step();
  const { count, origins, directions, maxDistance } = input.rays;
  const ray = new Rapier.Ray({ ...vector }, { ...vector });
  return {
    cast(distances) {
      for (let i = 0; i < count; ++i) {
        copyVector(ray.origin, origins, i);
        copyVector(ray.dir, directions, i);
        distances[i] = world.castRay(ray, maxDistance, true)?.timeOfImpact ?? Infinity;
      }
    },
  };
}

// Sensors with no rigid body: neither contact points nor the solver cost anything.
function swarm(input) {
  const world = newWorld();
  const events = new Rapier.EventQueue(true);
  const colliders = Array.from({ length: input.bodies.count }, (_, i) =>
    world.createCollider(
      place(shapeOf(i), input.bodies, i)
        .setSensor(true)
        .setActiveCollisionTypes(Rapier.ActiveCollisionTypes.ALL | Rapier.ActiveCollisionTypes.FIXED_FIXED)
        .setActiveEvents(Rapier.ActiveEvents.COLLISION_EVENTS),
    ),
  );
  return {
    step({ positions, rotations }) {
      for (let i = 0; i < colliders.length; ++i) {
        colliders[i].setTranslation(copyVector(vector, positions, i));
        colliders[i].setRotation(copyQuat(quat, rotations, i));
      }
      world.step(events);
      let entered = 0;
      events.drainCollisionEvents((_a, _b, started) => (entered += started ? 1 : 0));
      return entered;
    },
    free() {
      events.free();
      world.free();
    },
  };
}

function pile(input) {
  const world = newWorld(-9.81);
  for (const { size, position } of input.walls) world.createCollider(cuboid(size).setTranslation(...position));
  const bodies = Array.from({ length: input.bodies.count }, (_, i) => {
    const body = world.createRigidBody(place(Rapier.RigidBodyDesc.dynamic(), input.bodies, i).lockRotations());
    world.createCollider(shapeOf(i).setMass(1).setFriction(0.5), body);
    return body;
  });
  return {
    step(positions) {
      world.step();
      for (let i = 0; i < bodies.length; ++i) {
        const { x, y, z } = bodies[i].translation(vector);
        positions[3 * i] = x;
        positions[3 * i + 1] = y;
        positions[3 * i + 2] = z;
      }
    },
    free: () => world.free(),
  };
}

export async function load(name) {
  Rapier = (await import(name)).default;
  await Rapier.init();
  return { rays, swarm, pile };
}
