// One leg of tests/languages/relay.cpp.
import { readFileSync, writeFileSync } from "node:fs";
import * as graze from "graze";

const kinds = ["triggerEnter", "triggerExit", "collisionEnter", "collisionExit", "impact", "crushed"];
const start = readFileSync(process.argv[2]);
const d = graze.snapshotDimension(start);
const vec = (...parts) => parts.slice(0, d);
const [world, ball] = [new graze.World(d), d === 2 ? graze.circle(0.25) : graze.sphere(0.25)];
world.load(start);
for (let tick = 0; tick < 800; ++tick) {
  const bodies = world.bodies();
  const [body, push] = [bodies[(tick * 7) % bodies.length], vec((tick % 5) - 2, 1, (tick % 3) - 1)];
  if (world.motion(body) === "character") world.setWalk(body, push);
  else if (world.motion(body) === "dynamic" && tick % 8) world.applyImpulse(body, push);
  else if (world.motion(body) === "dynamic") world.remove(body);
  const hit = tick % 16 === 0 && world.raycast({ origin: vec(tick % 31, 20, 16), direction: vec(0, -1, 0) });
  if (hit) world.add({ shape: ball, position: hit.point, motion: "dynamic" });
  if (tick % 50 === 0) {
    const saved = world.save();
    world.step(1 / 8);
    world.restore(saved);
  }
  console.log(`${world.step(1 / 64).reduce((sum, event) => sum + 1 + kinds.indexOf(event.kind), 0)} ${world.hash()}`);
}
writeFileSync(process.argv[3], world.snapshot());
