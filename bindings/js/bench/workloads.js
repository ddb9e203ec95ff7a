// The inputs, which every engine gets as the same plain numbers.

export const dt = 1 / 60;
export const sizes = { radius: 0.5, box: [1, 0.8, 0.6], capsule: { radius: 0.3, height: 1.4 } };

function dice(seed) {
  return (low, high) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return low + ((high - low) * (seed >>> 8)) / 2 ** 24;
  };
}

function floats(count, make) {
  return new Float32Array(Array.from({ length: count }, (_, i) => make(i)).flat());
}

function unit(random, parts) {
  const vector = Array.from({ length: parts }, () => random(-1, 1));
  const length = Math.hypot(...vector);
  return vector.map((part) => part / length);
}

/** Body i is a sphere, a box or a capsule, by i % 3. */
function scatter(random, count, room) {
  const side = Math.cbrt(count * room);
  const point = () => [random(0, side), random(0, side), random(0, side)];
  return { count, point, positions: floats(count, point), rotations: floats(count, () => unit(random, 4)) };
}

function rays(random, count, origin) {
  return { count, origins: floats(count, origin), directions: floats(count, () => unit(random, 3)), maxDistance: 100 };
}

function meshRays(scale) {
  const random = dice(1);
  const side = Math.ceil(256 * Math.sqrt(scale)) + 1;
  const vertices = floats(side * side, (i) => {
    const [x, z] = [i % side, Math.floor(i / side)];
    return [x, 3 * Math.sin(x / 7) * Math.cos(z / 9) + random(0, 0.5), z];
  });
  const indices = [];
  for (let i = side; i < side * side; ++i)
    if (i % side > 0) indices.push(i, i - side, i - 1, i - side, i - side - 1, i - 1);
  const above = () => [random(0, side - 1), random(4, 8), random(0, side - 1)];
  return {
    mesh: { vertices, indices: new Uint32Array(indices) },
    rays: rays(random, Math.ceil(100_000 * scale), above),
  };
}

function bodyRays(scale) {
  const random = dice(2);
  const bodies = scatter(random, Math.ceil(20_000 * scale), 20);
  return { bodies, rays: rays(random, Math.ceil(50_000 * scale), bodies.point) };
}

/** Every body has a new position and rotation in every frame. */
function swarm(scale) {
  const random = dice(3);
  const bodies = scatter(random, Math.ceil(10_000 * scale), 10);
  const velocities = floats(bodies.count, () => unit(random, 3).map((part) => 3 * part));
  const aims = floats(bodies.count, () => unit(random, 4));
  const frames = Array.from({ length: 40 }, (_, frame) => {
    const rotations = bodies.rotations.map((part, i) => part + 0.5 * frame * dt * aims[i]);
    for (let i = 0; i < rotations.length; i += 4) {
      const length = Math.hypot(...rotations.subarray(i, i + 4));
      for (let k = i; k < i + 4; ++k) rotations[k] /= length;
    }
    return { positions: bodies.positions.map((part, i) => part + frame * dt * velocities[i]), rotations };
  });
  return { bodies, frames };
}

/** Five layers of bodies that cannot turn, dropped into a bin. */
function pile(scale) {
  const random = dice(4);
  const across = Math.ceil(20 * Math.sqrt(scale));
  const count = 5 * across * across;
  const positions = floats(count, (i) =>
    [i % across, Math.floor(i / across ** 2), Math.floor(i / across) % across].map(
      (cell) => 1.7 * cell + 1 + random(-0.1, 0.1),
    ),
  );
  const side = 1.7 * across + 0.3;
  const middle = side / 2;
  const walls = [
    { size: [side + 4, 2, side + 4], position: [middle, -1, middle] },
    ...[-1, side + 1].flatMap((edge) => [
      { size: [2, 20, side + 4], position: [edge, 10, middle] },
      { size: [side + 4, 20, 2], position: [middle, 10, edge] },
    ]),
  ];
  return { bodies: { count, positions, rotations: floats(count, () => unit(random, 4)) }, walls, side, steps: 120 };
}

export const workloads = {
  mesh_rays: { kind: "rays", make: meshRays },
  mesh_ray_batch: { kind: "rays", make: meshRays, batchOf: "mesh_rays" },
  world_rays: { kind: "rays", make: bodyRays },
  world_ray_batch: { kind: "rays", make: bodyRays, batchOf: "world_rays" },
  swarm: { kind: "swarm", make: swarm },
  pile: { kind: "pile", make: pile },
};
