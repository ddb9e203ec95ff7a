import graze

world = graze.World3(gravity=(0, -9.81, 0))
world.add(graze.box(20, 1, 20))
coin = world.add(graze.sphere(0.3), position=(3, 1, 0), trigger=True)
world.add(graze.capsule3(0.4, 1.8), position=(0, 1.4, 0), motion=graze.Motion.CHARACTER, walk=(4, 0, 0))

for _ in range(60):
    for event in world.step(1 / 60):
        if event.kind == graze.EventKind.TRIGGER_ENTER and event.a == coin:
            print("Took the coin")
if hit := world.raycast(graze.Ray((-5, 1, 0), (1, 0, 0))):
    print(f"Shot the hero from {hit.distance:.1f} m")
