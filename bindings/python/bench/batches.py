"""The workloads of tests/languages/batches.cpp, from the files that it leaves."""

import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import graze


def nanoseconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=15)) * 1e9 / len(rays)


numbers = np.fromfile("rays", np.float32).reshape(-1, 7)
rays = graze.Rays(numbers[:, :3], numbers[:, 3:6], numbers[:, 6])
world = graze.World3(threads=1)
for name in ("mesh_rays", "world_rays"):
    world.load(Path(name).read_bytes())
    hits = world.raycast_batch(rays)
    time = nanoseconds(partial(world.raycast_batch, rays, hits))
    print(name, time, f"{hits.distance[hits.hit].sum(dtype=float):.0f}")
bodies = np.array(world.bodies(), np.uint64)
poses = world.poses(bodies)
print("poses", nanoseconds(partial(world.poses, bodies, poses)), f"{poses[0][:, 0].sum(dtype=float):.0f}")
