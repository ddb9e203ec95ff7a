import contextlib
import copy
import inspect
import math
import random
import threading

import numpy as np
import pytest

import graze


def test_a_mistake_names_its_cause_and_changes_nothing(space):
    world = space.world()
    ball, gone = space.drop(world, 0, 1), space.drop(world, 3, 1)
    world.remove(gone)
    before = world.hash()
    for kind, words, mistake in [
        (graze.GrazeError, "set_mass: the mass must be finite", lambda: world.set_mass(ball, -1)),
        (graze.GrazeError, "stale", lambda: world.position(gone)),
        (graze.GrazeError, "finite", lambda: world.set_position(ball, space.vec(math.nan, 0))),
        (graze.GrazeError, "shape was given in", lambda: world.add(graze.box(*[1] * (5 - space.d)))),
        (graze.GrazeError, "radius", lambda: space.ball(-1)),
        (graze.GrazeError, "must be from 0", lambda: world.set_user(ball, -1)),
        (
            graze.GrazeError,
            "step",
            lambda: world.add(space.ball(1), motion=graze.Motion.CHARACTER, character={"step_height": -1}),
        ),
        (graze.GrazeError, "shape", lambda: world.set_positions([ball], np.zeros((2, space.d)))),
        (graze.GrazeError, "snapshot", lambda: world.load(world.snapshot()[:-1])),
        (graze.GrazeError, "baked", lambda: graze.Level(b"nonsense")),
        (TypeError, f"position must be {space.d} numbers", lambda: world.set_position(ball, (1, 2, 3, 4))),
        (TypeError, "'postion' is none of", lambda: world.add(space.ball(1), postion=space.vec(0, 0))),
        (TypeError, "a whole number", lambda: world.remove(float(ball))),
        (TypeError, "must be a Shape", lambda: world.add(world.save())),
        (TypeError, "out must be", lambda: world.positions([ball], out=np.zeros((1, space.d)))),
        (TypeError, "cannot be copied", lambda: copy.copy(world)),
    ]:
        with pytest.raises(kind, match=words):
            mistake()
    assert world.hash() == before


def test_what_a_callback_raises_comes_out_of_the_call(space):
    world = space.world(allow_contact=lambda _: 1 / 0)
    ball = space.drop(world, 0, 0.5, vetoes=True)
    with pytest.raises(ZeroDivisionError):
        world.step(1 / 60)
    with pytest.raises(graze.GrazeError, match="own callback"):
        world.raycast(space.down(), accept=world.remove)
    assert world.raycast(space.down()).body == ball


def test_other_threads_run_during_a_step_but_not_in_its_world(space):
    world, outcomes = space.world(), set()
    ball = [space.drop(world, i / 50 - 20, 1 + i % 40) for i in range(2000)][0]

    def step():
        while "refused" not in outcomes and world.step_count() < 2000:
            world.step(1 / 60)

    stepper = threading.Thread(target=step)
    stepper.start()
    while stepper.is_alive():
        try:
            world.position(ball)
        except graze.GrazeError as error:
            outcomes.add("refused" if error.status == graze.Status.ERROR_BUSY else str(error))
    assert outcomes == {"refused"}  # with the GIL held, this thread could never have seen a step


def test_any_arguments_give_an_answer_or_an_exception(space, root):
    dice, world, answered = random.Random(space.d), space.world(threads=1), set()
    level = graze.load_level(root / f"tests/level/baked/version2-{space.d}d.graze")
    shapes = [space.ball(1), graze.tiles([[1, 0]], (1, 1)), graze.heightfield(np.eye(2), (1, 1))]
    shapes.append(graze.compound([graze.Placed(space.ball(1))] * 2))
    vectors = [space.vec(1, 2), space.vec(math.inf, 0), (0, 0, 0, 1), (), np.ones((3, space.d)), [[0, 1, 7]]]
    records = [space.down(), graze.Pose(vectors[0]), graze.Aabb(space.vec(0, 0), vectors[0]), graze.Move(vectors[0])]
    objects = [world, world.save(), graze.Rays(vectors[0], vectors[4]), *shapes, *map(graze.Placed, shapes)]
    pool = [None, True, 0, 1, -1, 2**70, 0.5, math.nan, "a", b"a", {}, *vectors, *records, *objects, level.objects[1]]
    unasked = ("load_level", "picture")  # they run a program
    calls = [
        call
        for owner in (graze, world, level, *shapes)
        for name, call in inspect.getmembers(owner, inspect.isroutine)
        if not name.startswith("_") and name not in unasked
    ]
    for call in calls:
        count = sum(p.kind is p.POSITIONAL_OR_KEYWORD for p in inspect.signature(call).parameters.values())
        for _ in range(150):
            bodies = world.bodies()[:9] or [space.drop(world, 0, 1)]
            arguments = [dice.choice(dice.choice([pool, pool, bodies])) for _ in range(count - dice.randrange(2))]
            with contextlib.suppress(TypeError, ValueError):
                call(*arguments)
                answered.add(call.__name__)
    assert len(answered) > 80
