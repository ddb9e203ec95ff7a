import gc
import math

import numpy as np
import pytest
from pytest import approx

import graze


def run(world, steps):
    return [event for _ in range(steps) for event in world.step(1 / 60)]


def test_a_ball_lands_and_says_so(space):
    world = space.world()
    ball = space.drop(world, 0, 5.5, user=2**63 + 1, name="bälle")
    impact = next(event for event in run(world, 90) if event.kind == graze.EventKind.IMPACT)
    assert impact.speed == approx(10, abs=0.2) and {impact.user_a, impact.user_b} == {0, 2**63 + 1}
    assert world.position(ball) == approx(space.vec(0, 0.5), abs=0.01)
    assert world.find("bälle") == ball and world.name(ball) == "bälle" and world.find("other") is None
    assert [contact.b for contact in world.contacts(ball)] == [world.find("floor")]
    world.remove(ball)
    assert ball not in world and world.find("floor") in world


def test_a_definition_reads_back(space):
    world = space.world()
    numbers = {"mass": 2, "gravity_scale": 3, "bounce": 0.25, "friction": 0.75, "linear_damping": 4}
    others = {"center_of_mass": space.vec(0.25, 0), "angular_velocity": space.turn(2), "velocity": space.vec(1, 2)}
    body = space.drop(world, 0, 5, **numbers, **others, layer=world.layer("balls"))
    for name, value in (numbers | others).items():
        assert getattr(world, name)(body) == value
    assert world.layer_name(world.layer_of(body)) == "balls"
    world.set_center_of_mass(body, None)
    assert world.center_of_mass(body) == space.vec(0, 0)
    world.set_material(3, friction=0.5)
    assert world.material(3) == (0.5, None)


def test_a_character_climbs_only_what_it_may(space):
    for step_height, end in ((0.5, 6), (0.2, 2.5)):
        world = space.world()
        world.add(space.block(10, 0.8), position=space.vec(8, 0))
        fields = {"motion": graze.Motion.CHARACTER, "character": {"step_height": step_height}}
        hero = world.add(space.block(1, 2), position=space.vec(0, 1), walk=space.vec(3, 0), **fields)
        run(world, 120)
        assert world.character(hero).grounded and world.position(hero).x == approx(end, abs=0.1)


def test_filters_and_the_past(space):
    world = space.world()
    floor, balls = world.find("floor"), world.layer("balls")
    ball = space.drop(world, 0, 3, layer=balls, gravity_scale=0, velocity=space.vec(4, 0))
    assert world.raycast(space.down()).body == world.raycast(space.down(), layers=balls).body == ball
    for only in (
        {"ignore": ball},
        {"ignore": [ball]},
        {"layers": graze.ALL_LAYERS - {balls}},
        {"accept": floor.__eq__},
    ):
        assert world.raycast(space.down(), **only).body == floor
    world.keep_history(balls, 8)
    for tick in range(4):
        world.record(tick)
        world.step(1)
    assert world.raycast(space.down(6), tick=1.5).body == ball and world.raycast(space.down(6)).body == floor
    assert world.recorded_ticks() == (0, 3) and world.placed_at(1.5, ball)[0].position == approx(space.vec(6, 3))


def test_rollback_and_snapshots_keep_every_bit(space):
    world = space.world()
    for i in range(20):
        space.drop(world, i / 16, 1 + i)
    saved, copy, level = world.save(), graze.World(space.d), [world.shape(world.find("floor"))]
    copy.load(bytearray(world.snapshot(level)), level)
    events, end = run(world, 100), world.hash()
    world.restore(saved)
    assert run(world, 100) == run(copy, 100) == events and world.hash() == copy.hash() == end


def test_batches_give_what_single_calls_do(space):
    world, random = space.world(), np.random.default_rng(1)
    fields = [{"position": space.vec(i / 8 - 20, 1 + i % 9), "motion": graze.Motion.DYNAMIC} for i in range(300)]
    bodies = world.add_chunk(graze.BodyChunk(space.d, [(space.block(0.5, 0.3), each) for each in fields]))
    run(world, 50)
    assert world.bodies()[1:] == bodies
    for many, one in (
        ("positions", "position"),
        ("rotations", "rotation"),
        ("velocities", "velocity"),
        ("angular_velocities", "angular_velocity"),
    ):
        assert np.array_equal(getattr(world, many)(bodies), [getattr(world, one)(body) for body in bodies])

    directions = random.normal(size=(500, space.d))
    hits = world.raycast_batch(graze.Rays(space.vec(0, 12), directions))
    assert hits.hit.any() and not hits.hit.all()
    for i, direction in enumerate(directions):
        hit = world.raycast(graze.Ray(space.vec(0, 12), direction))
        assert (hits.body[i], hits.distance[i]) == ((hit.body, hit.distance) if hit else (0, math.inf))
        assert not hit or (tuple(hits.point[i]), tuple(hits.piece[i])) == (hit.point, hit.piece)

    probes = [graze.Placed(space.ball(size), space.vec(0, 12)) for size in (0.5, 1, 40)]
    assert [list(found) for found in world.overlap_batch(probes)] == [world.overlap(probe) for probe in probes]
    moves = [space.vec(0, 1), space.vec(0, -20)]
    assert list(world.sweep_batch(probes[:2], moves).fraction) == [1, world.sweep(probes[1], moves[1]).fraction]

    positions, rotations = world.poses(bodies)
    world.set_poses(bodies, positions + 1, rotations)
    assert world.positions(bodies, out=positions) is positions and tuple(positions[7]) == world.position(bodies[7])
    assert world.positions([]).shape == (0, space.d)


def test_callbacks(space):
    world, zones = space.world(allow_contact=lambda contact: world.mass(contact.a) > 1), []
    light, heavy = (space.drop(world, 3 * mass, 1, mass=mass, vetoes=True) for mass in (1, 2))
    world.set_profiler(True, zones.append)
    gc.collect()
    run(world, 60)
    assert world.position(light).y < -1 < 0 < world.position(heavy).y
    assert zones and world.stats().times.total > 0
    assert {line.body for line in graze.draw(world, contacts=False)} == set(world.bodies())


def test_shapes_and_queries_with_no_world():
    a, b = graze.Placed(graze.circle(2)), graze.Placed(graze.box(2, 2), (5, 0))
    assert graze.contact(a, b).distance == 2 and graze.contact(a, b, 1) is None
    assert graze.contains(a, (1, 0)) == (0, 0, 0) and graze.contains(a, (3, 0)) is None
    assert len(graze.manifold(b, graze.Placed(b.shape, (5, 1.9))).points) == 2
    assert [part.pose.position for part in graze.compound([a, b]).parts()] == [(0, 0), (5, 0)]
    grid = graze.tiles([[0, 1, 2]], (1, 2), [graze.Tile(), graze.Tile(((0, 0), (1, 0), (1, 1)), material=4)])
    assert grid.grid() == (3, 1, (1, 2)) and grid.tile_at(2, 0) == 2 and grid.tile(2).material == 4
    assert graze.tiles_from_text(["#."], (1, 1)).kind == graze.ShapeKind.TILES
    down = graze.Ray((1.5, 5, 0.25), (0, -1, 0))
    field = graze.heightfield(np.ones((2, 3)), (1, 1), materials=[[7, 8]])
    sheet = graze.mesh([(0, 0, 0), (0, 0, 9), (9, 0, 0)], [(0, 1, 2)], materials=[5])
    assert [graze.raycast(down, graze.Placed(shape)).piece.material for shape in (field, sheet)] == [8, 5]
    assert graze.convex(np.eye(3)).dimension == 3 and len(graze.polygon([(0, 0), (1, 0), (0, 1)]).points()) == 3
    assert graze.chain([(0, 0), (2, 1)]).bounds() == ((0, 0), (2, 1))
    assert graze.rotate3(graze.axis_angle((0, 0, 1), math.pi / 2), (1, 0, 0)) == approx((0, 1, 0), abs=1e-6)


@pytest.mark.parametrize("version", [1, 2])
def test_a_baked_level_opens_whole(space, root, version):
    level = graze.load_level(root / f"tests/level/baked/version{version}-{space.d}d.graze")
    assert level.properties == {"dark": True, "far": 1e300, "music": "cave", "wind": (1, -2)}
    assert level.material_names == ["", "ice", "gravier concassé"]
    (spawn,) = level.find_all("Point")
    assert level.find("7") is spawn and spawn.parent.is_layer and spawn.points[1].y == 4
    world = graze.World(space.d, up=level.up, unit=level.unit)
    crate = level.add_to(world, space.vec(100, 0), "east ")[9]
    assert level.body_of(spawn, world, "east ") == crate and level.object_of(crate, world, "east ") is spawn
    assert world.position(crate).x == 99
