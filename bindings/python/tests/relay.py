"""One leg of tests/languages/relay.cpp."""

import sys
from pathlib import Path

import graze

start = Path(sys.argv[1]).read_bytes()
d = graze.snapshot_dimension(start)
world, ball = graze.World(d), graze.circle(0.25) if d == 2 else graze.sphere(0.25)
world.load(start)
for tick in range(800):
    bodies = world.bodies()
    body, push = bodies[tick * 7 % len(bodies)], (tick % 5 - 2, 1, tick % 3 - 1)[:d]
    if world.motion(body) == graze.Motion.CHARACTER:
        world.set_walk(body, push)
    elif world.motion(body) == graze.Motion.DYNAMIC:
        if tick % 8:
            world.apply_impulse(body, push)
        else:
            world.remove(body)
    if tick % 16 == 0 and (hit := world.raycast(graze.Ray((tick % 31, 20, 16)[:d], (0, -1, 0)[:d]))):
        world.add(ball, position=hit.point, motion=graze.Motion.DYNAMIC)
    if tick % 50 == 0:
        saved = world.save()
        world.step(1 / 8)
        world.restore(saved)
    print(sum(1 + event.kind for event in world.step(1 / 64)), world.hash())
Path(sys.argv[2]).write_bytes(world.snapshot())
