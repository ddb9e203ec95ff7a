"""graze and pymunk, each on one thread and as a game would call it. Times are the best of three."""

import time
from collections.abc import Callable

import numpy as np
import pymunk
import pymunk.batch

import graze

WALLS = [((0, 0), (60, 0)), ((0, 0), (0, 200)), ((60, 0), (60, 200))]
PLACES = [(1.5 + i % 50 * 1.15 + i // 50 % 2 * 0.3, 1 + i // 50 * 1.1) for i in range(2000)]
SHOTS = [((x, 80.0), (60 - x, -20.0)) for x in np.linspace(1, 59, 10_000).tolist()]
STEPS = 240


class Graze:
    def __init__(self) -> None:
        self.world, ball = graze.World2(gravity=(0, -10), threads=1), graze.circle(0.5)
        for a, b in WALLS:
            self.world.add(graze.capsule_between2(a, b, 0.4))
        self.bodies = [self.world.add(ball, position=place, motion=graze.Motion.DYNAMIC) for place in PLACES]

    def heap(self) -> float:
        bodies = np.array(self.bodies, np.uint64)
        for _ in range(STEPS):
            self.world.step(1 / 60)
            positions = self.world.positions(bodies)
        return float(positions[:, 1].mean())

    def position(self) -> float:
        return sum(self.world.position(body).y for body in self.bodies)

    def ray(self) -> float:
        return sum(self.world.raycast(graze.Ray(a, (b[0] - a[0], b[1] - a[1]))) is not None for a, b in SHOTS)

    def rays(self) -> float:
        starts, ends = SHOT_ARRAY
        return float(self.world.raycast_batch(graze.Rays(starts, ends - starts)).hit.sum())


class Pymunk:
    def __init__(self) -> None:
        self.space = pymunk.Space()
        self.space.gravity = (0, -10)
        shapes: list[pymunk.Shape] = [pymunk.Segment(self.space.static_body, a, b, 0.4) for a, b in WALLS]
        self.bodies = [pymunk.Body(1, pymunk.moment_for_circle(1, 0, 0.5)) for _ in PLACES]
        for body, place in zip(self.bodies, PLACES, strict=True):
            body.position = place
            shapes.append(pymunk.Circle(body, 0.5))
        for shape in shapes:
            shape.friction = 0.5**0.5  # two are multiplied
        self.space.add(*self.bodies, *shapes)

    def heap(self) -> float:
        buffer = pymunk.batch.Buffer()
        for _ in range(STEPS):
            self.space.step(1 / 60)
            buffer.clear()
            pymunk.batch.get_space_bodies(self.space, pymunk.batch.BodyFields.POSITION, buffer)
        return float(np.frombuffer(buffer.float_buf())[1::2].mean())

    def position(self) -> float:
        return sum(body.position.y for body in self.bodies)

    def ray(self) -> float:
        every = pymunk.ShapeFilter()
        return sum(self.space.segment_query_first(a, b, 0, every) is not None for a, b in SHOTS)

    rays = ray  # it has no batch of them


def measure(make: Callable[[], object]) -> dict[str, tuple[float, float]]:
    engine, results = make(), {}
    for name, count in (("heap", STEPS), ("position", len(PLACES)), ("ray", len(SHOTS)), ("rays", len(SHOTS))):
        start = time.perf_counter()
        answer = getattr(engine, name)()
        results[name] = (time.perf_counter() - start) * 1e6 / count, answer
    return results


SHOT_ARRAY = np.array(SHOTS).transpose(1, 0, 2)
rounds = [(measure(Graze), measure(Pymunk)) for _ in range(3)]
print(f"| workload | graze | pymunk {pymunk.version} |\n|---|--:|--:|")
for workload in rounds[0][0]:
    (ours, answer), (theirs, other) = (min(each[side][workload] for each in rounds) for side in (0, 1))
    assert abs(answer - other) <= 0.15 * answer, f"{workload}: {answer} against {other}"
    print(f"| `{workload}` | {ours:,.2f} µs | {theirs:,.2f} µs |")
