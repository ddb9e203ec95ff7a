from pathlib import Path

import pytest

import graze


class Space:
    """What a test needs to be written once for both dimensions. Everything lies in the plane z = 0."""

    def __init__(self, d):
        self.d = d

    def vec(self, x, y):
        return (x, y, 0)[: self.d]

    def ball(self, radius):
        return graze.circle(radius) if self.d == 2 else graze.sphere(radius)

    def block(self, width, height):
        return graze.box(*(width, height, 4)[: self.d])

    def turn(self, radians):
        return radians if self.d == 2 else (0, 0, radians)

    def down(self, x=0):
        return graze.Ray(self.vec(x, 10), self.vec(0, -1))

    def world(self, **fields):
        """With gravity, and a floor whose top is at y = 0."""
        world = graze.World(self.d, gravity=self.vec(0, -10), **fields)
        world.add(self.block(100, 1), position=self.vec(0, -0.5), name="floor")
        return world

    def drop(self, world, x, y, **fields):
        return world.add(self.ball(0.5), position=self.vec(x, y), motion=graze.Motion.DYNAMIC, **fields)


@pytest.fixture(params=[2, 3], ids=["2D", "3D"])
def space(request):
    return Space(request.param)


@pytest.fixture
def root():
    return Path(__file__).resolve().parents[3]
