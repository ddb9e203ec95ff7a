"""A platformer in pygame, on a Tiled map. The arrows run, Space jumps, and Down drops through a plank.

usage: python platformer.py examples/games/platformer/level.tmx
"""

import math
import sys

import pygame

import graze

DT, GRAVITY, RUN_SPEED, JUMP_SPEED = 1 / 60, 900, 110, 315  # in pixels, with y running down as in Tiled
SCREEN = (480, 272)


class Game:
    def __init__(self, file: str) -> None:
        self.level = level = graze.load_level(
            file,
            solid="layer:ground",
            one_way=["plank", "lift"],
            kinematic="lift",
            trigger=["coin", "spikes", "checkpoint", "goal"],
            layers={name: name for name in ("coin", "spikes", "checkpoint", "goal")},
        )
        self.world = graze.World2(gravity=(0, GRAVITY), up=level.up, unit=level.unit)
        level.add_to(self.world)
        self.respawn = level.find_all("start")[0].center
        self.hero = self.world.add(graze.box(10, 14), position=self.respawn, motion=graze.Motion.CHARACTER)
        lifts = [(level.body_of(lift, self.world), lift.properties) for lift in level.find_all("lift")]
        self.lifts = [(body, pygame.Vector2(self.world.position(body)), route) for body, route in lifts if body]
        self.coins = self.deaths = 0
        self.won = False

    def advance(self, run: float, jump: bool = False, drop: bool = False) -> None:
        world, hero = self.world, self.hero
        world.set_walk(hero, (run * RUN_SPEED, 0))
        if jump and world.character(hero).grounded:
            world.set_velocity(hero, (0, -JUMP_SPEED))
        if drop:
            world.drop_through(hero)
        for lift, home, route in self.lifts:
            share = (1 - math.cos(math.tau * world.step_count() * DT / route["period"])) / 2
            world.move_to(lift, home + share * pygame.Vector2(route.get("dx", 0), route.get("dy", 0)))
        for event in world.step(DT):
            if event.kind == graze.EventKind.TRIGGER_ENTER and event.b == hero:
                self.enter(event.a)

    def enter(self, trigger: graze.Body) -> None:
        match self.world.layer_name(self.world.layer_of(trigger)):
            case "coin":
                self.coins += 1
                self.world.remove(trigger)
            case "checkpoint":
                self.respawn = self.world.position(trigger)
            case "spikes":
                self.deaths += 1
                self.world.set_position(self.hero, self.respawn)
                self.world.set_velocity(self.hero, (0, 0))
            case "goal":
                self.won = True

    def draw(self, screen: pygame.Surface) -> None:
        world = self.world
        left = max(0, world.position(self.hero).x - SCREEN[0] / 2)
        colors = {world.layer("coin"): "gold", world.layer("spikes"): "red3", world.layer("default"): "tan4"}
        screen.fill("skyblue")
        for face in world.triangles(graze.Aabb((left, 0), (left + SCREEN[0], SCREEN[1])), triggers=True):
            color = "navy" if face.body == self.hero else colors.get(world.layer_of(face.body), "green4")
            pygame.draw.polygon(screen, color, [(x - left, y) for x, y in face.corners])


def play(game: Game) -> None:
    screen, clock = pygame.display.set_mode(SCREEN, pygame.SCALED), pygame.time.Clock()
    while not game.won:
        keys = pygame.key.get_pressed()
        game.advance(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_SPACE], keys[pygame.K_DOWN])
        game.draw(screen)
        pygame.display.set_caption(f"{game.coins} coins")
        pygame.display.flip()
        clock.tick(1 / DT)
        if any(event.type == pygame.QUIT for event in pygame.event.get()):
            return


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    play(Game(sys.argv[1]))
